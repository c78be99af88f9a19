//===- axis_reduce.h - Reduce the rows or columns of a matrix -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sources are never changed, so `IsReuseSource` has no effect.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_AXIS_REDUCE_H
#define ASC_ASCENDC_LAYER_ADV_AXIS_REDUCE_H

#include "vector_call.h"

namespace AscendC {

/// A letter for each axis: R is reduced, and A stays.
namespace Pattern::Reduce {
struct AR {};
struct RA {};
} // namespace Pattern::Reduce

/// `outter` rows of `n` elements, which start `inner` apart.
struct SumParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

struct MeanParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

namespace detail {

enum class Fold : uint8_t { Sum, Max, Min, Product };

struct Rows {
  int64_t count, length, pitch;
};

/// One result for each repeat under MASK.
template <Fold How, class T>
void foldRepeats(const asc::LocalTensor<T> &dst, const asc::LocalTensor<T> &src,
                 int64_t times, int64_t stride) {
  constexpr auto kOrder = asc::ReduceOrder::ORDER_ONLY_VALUE;
  if constexpr (How == Fold::Sum)
    asc::whole_reduce_sum(dst, src, 0, times, 1, 1, stride, false);
  else if constexpr (How == Fold::Max)
    asc::whole_reduce_max(dst, src, 0, times, 1, 1, stride, kOrder, false);
  else
    asc::whole_reduce_min(dst, src, 0, times, 1, 1, stride, kOrder, false);
}

/// Folds each row as a tree: its repeats, then their results, and so on.
template <Fold How, class T>
void foldRows(const asc::LocalTensor<T> &dst, const asc::LocalTensor<T> &src,
              const Rows &rows, const OptionalScratch &given) {
  constexpr int64_t kLanes = DEFAULT_BLK_NUM * kPerBlock<T>;
  if (rows.length <= kLanes) {
    asc::set_vector_mask<T>(rows.length);
    for (int64_t row = 0; row < rows.count; row += MAX_REPEAT_TIMES)
      foldRepeats<How>(dst[row], src[row * rows.pitch],
                       Std::min(rows.count - row, MAX_REPEAT_TIMES),
                       rows.pitch / kPerBlock<T>);
    return;
  }

  // Three levels reach further than UB does.
  const int64_t second = (rows.length + kLanes - 1) / kLanes;
  const int64_t third = second > kLanes ? (second + kLanes - 1) / kLanes : 0;
  const int64_t thirdAt = inWholeBlocks<T>(second);
  const int64_t bytes =
      asc::detail::bytesOf<T>(thirdAt + inWholeBlocks<T>(third));
  const auto scratch = given.leniently().get(bytes);
  asc::detail::require(scratch.get_length() >= bytes,
                       "too little scratch for the reduction");
  const auto partial = scratch[(scratch.get_length() - bytes) & -32]
                           .template reinterpret_as<T>();
  const auto fold = [](const auto &to, const auto &from, int64_t count) {
    asc::set_vector_mask<T>(count, MaskMode::COUNTER);
    foldRepeats<How>(to, from, 1, DEFAULT_REPEAT_STRIDE);
  };
  asc::set_mask_count();
  for (int64_t row = 0; row < rows.count; ++row) {
    fold(partial, src[row * rows.pitch], rows.length);
    if (third > 0)
      fold(partial[thirdAt], partial, second);
    fold(dst[row], partial[third > 0 ? thirdAt : 0],
         third > 0 ? third : second);
  }
}

/// Folds each row in order and in `Number`, where no vector op does.
template <Fold How, class Number, class T, class Finish>
void foldRowsByScalars(const asc::LocalTensor<T> &dst,
                       const asc::LocalTensor<T> &src, const Rows &rows,
                       const Finish &finish) {
  handOver<HardEvent::V_S>();
  for (int64_t row = 0; row < rows.count; ++row) {
    auto result = static_cast<Number>(src.get_value(row * rows.pitch));
    for (int64_t i = 1; i < rows.length; ++i) {
      const auto next =
          static_cast<Number>(src.get_value((row * rows.pitch) + i));
      if constexpr (How == Fold::Sum)
        result += next;
      else if constexpr (How == Fold::Product)
        result *= next;
      else
        result =
            How == Fold::Max ? Std::max(result, next) : Std::min(result, next);
    }
    dst.set_value(row, static_cast<T>(finish(result)));
  }
}

/// Folds each column in order. Bytes go through `half`, and `half` through
/// `float`.
template <Fold How, class T>
void foldColumns(const asc::LocalTensor<T> &dst, const asc::LocalTensor<T> &src,
                 const Rows &rows, const OptionalScratch &scratch) {
  using namespace asc::detail;
  using Number = std::conditional_t<sizeof(T) == 1, half, float>;
  constexpr bool isDirect = std::is_same_v<T, Number>;
  forEachChunk<isDirect ? 0 : 2>(
      rows.length, scratch.leniently(), [&](const Chunk &chunk) {
        const int64_t n = chunk.count;
        const auto result = isDirect ? dst.template reinterpret_as<Number>()
                                     : chunk.slot<Number>(0);
        asc::detail::convert(result, src[chunk.first], RoundMode::CAST_NONE, n);
        for (int64_t row = 1; row < rows.count; ++row) {
          const auto next = readAs<Number>(src[row * rows.pitch], chunk, 1);
          if constexpr (How == Fold::Sum)
            asc::add(result, result, next, n);
          else if constexpr (How == Fold::Product)
            asc::mul(result, result, next, n);
          else if constexpr (How == Fold::Max)
            asc::max(result, result, next, n);
          else
            asc::min(result, result, next, n);
        }
        if constexpr (!isDirect)
          asc::cast(dst[chunk.first], result, RoundMode::CAST_NONE, n);
      });
}

template <class T>
void requireRows(const Rows &rows) {
  asc::detail::require(
      (rows.length > 0) & (rows.length <= rows.pitch) &
          (rows.pitch % kPerBlock<T> == 0),
      "the rows to reduce must have an element, and start whole blocks apart");
}

/// Divides as the vendor does, by way of the reciprocal.
template <class T>
void divideBy(const asc::LocalTensor<T> &values, int64_t divisor,
              int64_t count) {
  asc::muls(values, values, static_cast<T>(1 / static_cast<float>(divisor)),
            count);
}

template <Fold How, class Axes, bool IsMean, class T>
void foldAxis(const asc::LocalTensor<T> &dst, const asc::LocalTensor<T> &src,
              const OptionalScratch &scratch, const uint32_t *shape,
              bool isPadded) {
  constexpr bool isRowwise = std::is_same_v<Axes, Pattern::Reduce::AR>;
  static_assert(isRowwise || std::is_same_v<Axes, Pattern::Reduce::RA>,
                "the 910B reduces only AR and RA");
  const Rows rows = {shape[0], shape[1], inWholeBlocks<T>(shape[1])};
  asc::detail::require(isPadded | (rows.length == rows.pitch),
                       "the 910B needs 'srcInnerPad'");
  asc::detail::require(isRowwise || rows.count > 0,
                       "the columns to reduce must have an element");
  requireRows<T>(rows);
  asVectorOp([&] {
    if constexpr (!isRowwise)
      foldColumns<How>(dst, src, rows, scratch);
    else if constexpr (How == Fold::Product || sizeof(T) == 1)
      foldRowsByScalars<How, T>(dst, src, rows, [](T x) { return x; });
    else
      foldRows<How>(dst, src, rows, scratch);
    if constexpr (IsMean)
      divideBy(dst, isRowwise ? rows.length : rows.count,
               isRowwise ? rows.count : rows.length);
  });
}

} // namespace detail

/// The last arguments are the element types that it takes.
#define ASC_AXIS_CALL(NAME, HOW, IS_MEAN, ...)                                 \
  template <class T, class Axes, bool IsReuseSource = false>                   \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        const detail::OptionalScratch &sharedTmpBuffer,        \
                        const uint32_t *srcShape, bool srcInnerPad) {          \
    static_assert(SupportType<PrimT<T>, __VA_ARGS__>(),                        \
                  "'" #NAME "' takes only " #__VA_ARGS__);                     \
    detail::foldAxis<detail::Fold::HOW, Axes, IS_MEAN>(                        \
        dst, src, sharedTmpBuffer, srcShape, srcInnerPad);                     \
  }                                                                            \
  template <class T, class Axes, bool IsReuseSource = false>                   \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        const uint32_t *srcShape, bool srcInnerPad) {          \
    AscendC::NAME<T, Axes>(dst, src, detail::OptionalScratch(), srcShape,      \
                           srcInnerPad);                                       \
  }

ASC_AXIS_CALL(ReduceSum, Sum, false, half, float)
ASC_AXIS_CALL(ReduceMean, Sum, true, half, float)
ASC_AXIS_CALL(ReduceMax, Max, false, half, float)
ASC_AXIS_CALL(ReduceMin, Min, false, half, float)
ASC_AXIS_CALL(ReduceProd, Product, false, float)
ASC_AXIS_CALL(ReduceAny, Max, false, uint8_t, float)
ASC_AXIS_CALL(ReduceAll, Min, false, uint8_t, float)

#undef ASC_AXIS_CALL

template <class T, int32_t ReduceDim = -1, bool IsReuseSource = false,
          bool IsBasicBlock = false>
ASC_BUILTIN void Sum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const detail::OptionalScratch &sharedTmpBuffer,
                     const SumParams &params) {
  const detail::Rows rows = {params.outter, params.n, params.inner};
  detail::requireRows<PrimT<T>>(rows);
  detail::asVectorOp([&] {
    detail::foldRows<detail::Fold::Sum>(dst, src, rows, sharedTmpBuffer);
  });
}

template <class T, int32_t ReduceDim = -1, bool IsReuseSource = false,
          bool IsBasicBlock = false>
ASC_BUILTIN void Sum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const SumParams &params) {
  AscendC::Sum(dst, src, detail::OptionalScratch(), params);
}

template <class T, class Accumulator = T, bool IsReuseSource = false,
          bool IsBasicBlock = false, int32_t ReduceDim = -1>
ASC_BUILTIN void Mean(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const detail::OptionalScratch &sharedTmpBuffer,
                      const MeanParams &params) {
  static_assert(SupportType<Accumulator, T, float>(),
                "'Mean' sums in its own type or in float");
  const detail::Rows rows = {params.outter, params.n, params.inner};
  detail::requireRows<PrimT<T>>(rows);
  detail::asVectorOp([&] {
    if constexpr (std::is_same_v<Accumulator, T>) {
      detail::foldRows<detail::Fold::Sum>(dst, src, rows, sharedTmpBuffer);
      detail::divideBy(dst, rows.length, rows.count);
    } else {
      const float reciprocal = 1 / static_cast<float>(rows.length);
      detail::foldRowsByScalars<detail::Fold::Sum, float>(
          dst, src, rows, [&](float sum) { return sum * reciprocal; });
    }
  });
}

template <class T, class Accumulator = T, bool IsReuseSource = false,
          bool IsBasicBlock = false, int32_t ReduceDim = -1>
ASC_BUILTIN void Mean(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const MeanParams &params) {
  AscendC::Mean<T, Accumulator>(dst, src, detail::OptionalScratch(), params);
}

/// `dst[0]` is the sum of `src0 ^ src1`, clamped to `int16_t`.
template <class T, bool IsReuseSource = false>
ASC_BUILTIN void ReduceXorSum(const LocalTensor<T> &dst,
                              const LocalTensor<T> &src0,
                              const LocalTensor<T> &src1, int64_t calCount) {
  static_assert(std::is_same_v<T, int16_t>,
                "'ReduceXorSum' takes only int16_t");
  detail::asVectorOpWithScalars([&] {
    int64_t sum = 0;
    for (int64_t i = 0; i < calCount; ++i)
      sum += src0.get_value(i) ^ src1.get_value(i);
    dst.set_value(
        0, static_cast<T>(Std::max(Std::min(sum, INT16_MAX), INT16_MIN)));
  });
}

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void ReduceXorSum(const LocalTensor<T> &dst,
                              const LocalTensor<T> &src0,
                              const LocalTensor<T> &src1,
                              const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,
                              int64_t calCount) {
  AscendC::ReduceXorSum(dst, src0, src1, calCount);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_AXIS_REDUCE_H
