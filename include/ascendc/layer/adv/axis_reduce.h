//===- axis_reduce.h - Reduce the rows or columns of a matrix -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_AXIS_REDUCE_H
#define ASC_ASCENDC_LAYER_ADV_AXIS_REDUCE_H

#include "library_call.h"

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

struct Rows {
  /// From the first element to the last.
  int64_t getSpan() const {
    return count > 0 ? ((count - 1) * pitch) + length : 0;
  }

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

/// Folds each row as a tree: its repeats, then their results, and so on. The
/// results go to `scratch`, or to the row itself.
template <Fold How, class T>
void foldRows(const asc::LocalTensor<T> &dst, const asc::LocalTensor<T> &src,
              const Rows &rows, const Scratch &scratch,
              bool reusesSource = false) {
  constexpr int64_t kLanes = DEFAULT_BLK_NUM * kPerBlock<T>;
  if (rows.length <= kLanes) {
    asc::set_vector_mask<T>(rows.length);
    for (int64_t row = 0; row < rows.count; row += MAX_REPEAT_TIMES)
      foldRepeats<How>(dst[row], src[row * rows.pitch],
                       Std::min(rows.count - row, MAX_REPEAT_TIMES),
                       rows.pitch / kPerBlock<T>);
    return;
  }

  // Returns the number of results.
  const auto fold = [](const auto &to, const auto &from, int64_t count) {
    asc::set_vector_mask<T>(count, MaskMode::COUNTER);
    foldRepeats<How>(to, from, 1, DEFAULT_REPEAT_STRIDE);
    return (count + kLanes - 1) / kLanes;
  };
  asc::set_mask_count();
  for (int64_t row = 0; row < rows.count; ++row) {
    const auto first = src[row * rows.pitch];
    const auto partial = reusesSource ? first : scratch.reinterpret_as<T>();
    // An extreme has scratch for only one repeat of results. So a long row
    // comes in pieces, each of which leaves its extreme in the first.
    int64_t done = 0, held = 0;
    if constexpr (How != Fold::Sum)
      for (; rows.length - done > (kLanes - held) * kLanes; held = 1) {
        fold(partial[held], first[done], (kLanes - held) * kLanes);
        fold(partial, partial, kLanes);
        done += (kLanes - held) * kLanes;
      }
    int64_t count = held + fold(partial[held], first[done], rows.length - done);
    // Three levels reach further than UB does.
    if (How == Fold::Sum && count > kLanes)
      count = fold(partial, partial, count);
    fold(dst[row], partial, count);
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

/// `dst = a How b`. Words hold two bytes that are each 0 or 1.
template <Fold How, class T>
void combine(const Tensor<T> &dst, const Tensor<T> &a, const Tensor<T> &b,
             int64_t count) {
  if constexpr (std::is_integral_v<T> && How == Fold::Max)
    asc::bitwise_or(dst, a, b, count);
  else if constexpr (std::is_integral_v<T>)
    asc::bitwise_and(dst, a, b, count);
  else if constexpr (How == Fold::Sum)
    asc::add(dst, a, b, count);
  else if constexpr (How == Fold::Product)
    asc::mul(dst, a, b, count);
  else if constexpr (How == Fold::Max)
    asc::max(dst, a, b, count);
  else
    asc::min(dst, a, b, count);
}

/// Folds the columns in the vendor's order: the rows past a power of two onto
/// the first, then again and again one half onto the other. That happens in
/// `work`, which may be `src`.
template <Fold How, class T>
void foldColumns(const Tensor<T> &dst, const Tensor<T> &src, const Rows &rows,
                 const Tensor<T> &work) {
  if (rows.count == 1)
    return asc::adds(dst, src, 0, rows.length);
  int64_t kept = getFoldedCount(rows.count);
  const int64_t paired = (rows.count - kept) * rows.pitch;
  combine<How>(work, src, src[kept * rows.pitch], paired);
  if (paired < kept * rows.pitch)
    asc::adds(work[paired], src[paired], 0, (kept * rows.pitch) - paired);
  for (kept /= 2; kept > 0; kept /= 2)
    combine<How>(work, work, work[kept * rows.pitch], kept * rows.pitch);
  asc::adds(dst, work, 0, rows.length);
}

/// Whether the vendor's code works in a source that it may reuse.
template <Fold How, bool IsRowwise, class T>
bool foldsInSource(const Rows &rows) {
  if (!IsRowwise)
    return rows.count > 1;
  if (sizeof(T) == 1)
    return false;
  return How == Fold::Product ||
         rows.length > (How == Fold::Sum ? DEFAULT_BLK_NUM : 1) * kPerBlock<T>;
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

template <Fold How, class Axes, bool IsMean, bool IsReuseSource, class T>
void foldAxis(const CallTexts &texts, const asc::LocalTensor<T> &dst,
              const asc::LocalTensor<T> &src, const OptionalScratch &given,
              const uint32_t *shape, bool isPadded) {
  constexpr bool isRowwise = std::is_same_v<Axes, Pattern::Reduce::AR>;
  static_assert(isRowwise || std::is_same_v<Axes, Pattern::Reduce::RA>,
                "the 910B reduces only AR and RA");
  const Rows rows = {shape[0], shape[1], inWholeBlocks<T>(shape[1])};
  asc::detail::require(isPadded | (rows.length == rows.pitch),
                       "the 910B needs 'srcInnerPad'");
  asc::detail::require(isRowwise || rows.count > 0,
                       "the columns to reduce must have an element");
  requireRows<T>(rows);

  const int64_t bytes = isRowwise
                            ? getRowFoldScratch(How, rows.count, rows.length,
                                                sizeof(T), IsReuseSource)
                            : getColumnFoldScratch(rows.count, rows.length,
                                                   sizeof(T), IsReuseSource);
  const int64_t results = isRowwise ? rows.count : rows.length;
  runCall(
      texts, given, isRowwise || rows.count > 1 ? bytes : 0,
      {result(dst, results),
       source(src, rows.count * rows.pitch, InPlace::Unsupported)
           .reusedIf(IsReuseSource && foldsInSource<How, isRowwise, T>(rows))},
      [&](const Scratch &scratch) {
        if constexpr (!isRowwise) {
          using U = std::conditional_t<sizeof(T) == 1, int16_t, T>;
          constexpr int64_t packed = sizeof(U) / sizeof(T);
          const auto from = src.template reinterpret_as<U>();
          foldColumns<How>(dst.template reinterpret_as<U>(), from,
                           {rows.count, (rows.length + packed - 1) / packed,
                            rows.pitch / packed},
                           IsReuseSource ? from : scratch.reinterpret_as<U>());
        } else if constexpr (How == Fold::Product || sizeof(T) == 1) {
          foldRowsByScalars<How, T>(dst, src, rows, [](T x) { return x; });
        } else {
          foldRows<How>(dst, src, rows, scratch, IsReuseSource);
        }
        if constexpr (IsMean)
          divideBy(dst, isRowwise ? rows.length : rows.count, results);
      });
}

/// For `Sum` and `Mean`, which take no scratch for rows of one repeat.
template <class Accumulator, class T, class Body>
void sumRows(const CallTexts &texts, const Tensor<T> &dst, const Tensor<T> &src,
             const Rows &rows, const OptionalScratch &given,
             const ScratchSize &size, const Body &body) {
  requireRows<T>(rows);
  const bool takesScratch = sizeof(Accumulator) > sizeof(T) ||
                            rows.length > DEFAULT_BLK_NUM * kPerBlock<T>;
  runCall(texts, given, takesScratch ? size : 0,
          {result(dst, rows.count),
           source(src, rows.getSpan(), InPlace::Unsupported)},
          [&](const Scratch &scratch) {
            body(scratch, !takesScratch || scratch.get_length() >= size.most);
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
    detail::foldAxis<detail::Fold::HOW, Axes, IS_MEAN, IsReuseSource>(         \
        ASC_DETAIL_TEXTS(NAME), dst, src, sharedTmpBuffer, srcShape,           \
        srcInnerPad);                                                          \
  }                                                                            \
  template <class T, class Axes, bool IsReuseSource = false>                   \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        const uint32_t *srcShape, bool srcInnerPad) {          \
    AscendC::NAME<T, Axes, IsReuseSource>(dst, src, detail::OptionalScratch(), \
                                          srcShape, srcInnerPad);              \
  }

ASC_AXIS_CALL(ReduceSum, Sum, false, float)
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
  detail::sumRows<PrimT<T>>(
      ASC_DETAIL_TEXTS(Sum), dst, src, rows, sharedTmpBuffer,
      detail::getSumScratch(rows.length, sizeof(PrimT<T>)),
      [&](const detail::Scratch &scratch, bool) {
        detail::foldRows<detail::Fold::Sum>(dst, src, rows, scratch);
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
  detail::sumRows<PrimT<Accumulator>>(
      ASC_DETAIL_TEXTS(Mean), dst, src, rows, sharedTmpBuffer,
      detail::getMeanScratch(rows.length, sizeof(PrimT<T>),
                             sizeof(PrimT<Accumulator>)),
      [&](const detail::Scratch &scratch, bool suffices) {
        asc::detail::expectIfChecked(
            suffices, "the vendor's 'Mean' writes past this scratch, though "
                      "its host function asks for no more; a repeat's sum "
                      "takes 2 or 4 bytes, not 1");
        if (std::is_same_v<Accumulator, T> && suffices) {
          detail::foldRows<detail::Fold::Sum>(dst, src, rows, scratch);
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
ASC_BUILTIN void
ReduceXorSum(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
             const LocalTensor<T> &src1,
             const detail::OptionalScratch &sharedTmpBuffer, int64_t calCount) {
  using namespace detail;
  static_assert(std::is_same_v<T, int16_t>,
                "'ReduceXorSum' takes only int16_t");
  runCallWithScalars(
      ASC_DETAIL_TEXTS(ReduceXorSum), sharedTmpBuffer,
      getXorSumScratch(calCount, sizeof(T), IsReuseSource),
      {result(dst, 1), source(src0, calCount, InPlace::Unsupported),
       source(src1, calCount, InPlace::Unsupported).reusedIf(IsReuseSource)},
      [&](const Scratch &) {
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
                              const LocalTensor<T> &src1, int64_t calCount) {
  AscendC::ReduceXorSum<T, IsReuseSource>(dst, src0, src1,
                                          detail::OptionalScratch(), calCount);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_AXIS_REDUCE_H
