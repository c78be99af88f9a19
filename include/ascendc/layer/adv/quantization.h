//===- quantization.h - Quantisation and its inverses in Ascend C ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_QUANTIZATION_H
#define ASC_ASCENDC_LAYER_ADV_QUANTIZATION_H

#include "../../../asc/adv/quant.h"
#include "../../../asc/gather.h"
#include "library_call.h"
#include "scratch_forms.h"

namespace AscendC {

struct AscendQuantConfig {
  constexpr AscendQuantConfig(uint32_t calcCount, uint32_t offsetCount,
                              uint32_t scaleCount, uint32_t workLocalSize)
      : calcCount(calcCount), offsetCount(offsetCount), scaleCount(scaleCount),
        workLocalSize(workLocalSize) {}

  uint32_t calcCount, offsetCount, scaleCount, workLocalSize;
};

inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {0, 0, 0, 0};

enum class DeQuantMode : uint8_t {
  DEQUANT_WITH_SINGLE_ROW,
  DEQUANT_WITH_MULTI_ROW,
};

/// `m` rows of `n` elements, of which the first `calCount` are scaled.
struct DequantParams {
  uint32_t m, n, calCount;
};

/// A 0 stands for the extent in the tensor's own shape.
struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

namespace detail::quant {

using asc::detail::Chunk;
using asc::detail::forEachChunk;
using asc::detail::lesser;
using asc::detail::readAs;
using asc::detail::require;

/// An operand that is left out.
struct None {};

/// A chunk's part of a tensor of `T`, or a scalar, as `U`.
template <class U, class T>
Tensor<U> operandOf(const Tensor<T> &tensor, const Chunk &chunk, int64_t slot) {
  if constexpr (std::is_same_v<T, uint64_t>) {
    // The low words are floats.
    asc::gather_mask(chunk.slot<U>(slot),
                     tensor[chunk.first].template reinterpret_as<U>(), 1, true,
                     2 * chunk.count, {});
    return chunk.slot<U>(slot);
  } else {
    return readAs<U>(tensor, chunk, slot);
  }
}

template <class U>
U operandOf(float scalar, const Chunk &, int64_t) {
  return static_cast<U>(scalar);
}

template <class U>
None operandOf(None, const Chunk &, int64_t) {
  return {};
}

template <class T, class Operand>
void multiply(const Tensor<T> &dst, const Tensor<T> &src, const Operand &factor,
              int64_t count) {
  if constexpr (std::is_same_v<Operand, T>)
    asc::muls(dst, src, factor, count);
  else
    asc::mul(dst, src, factor, count);
}

template <class T, class Operand>
void addTo(const Tensor<T> &dst, const Operand &term, int64_t count) {
  if constexpr (std::is_same_v<Operand, T>)
    asc::adds(dst, dst, term, count);
  else if constexpr (!std::is_same_v<Operand, None>)
    asc::add(dst, dst, term, count);
}

/// Scales or offsets as an operand. A scalar is none.
template <class T>
Operand sourceOf(const T &values, int64_t count) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, None>)
    return source(Scratch(), 0);
  else
    return source(values, count);
}

template <const AscendQuantConfig &Config, class T>
void perTensor(const Tensor<int8_t> &dst, const Tensor<T> &src, float scale,
               float offset, int64_t count, const OptionalScratch &given) {
  constexpr bool isFixed = Config.calcCount != 0 && Config.workLocalSize != 0;
  if (isFixed)
    count = Config.calcCount;
  runCall(ASC_DETAIL_TEXTS(AscendQuant), given,
          isFixed ? Config.workLocalSize : getQuantScratch(count),
          {result(dst, count), source(src, count, InPlace::Allowed)},
          [&](const Scratch &scratch) {
            asc::adv::quant(dst, src, static_cast<T>(scale),
                            static_cast<T>(offset), count, scratch);
          });
}

template <const AscendQuantConfig &Config, class T, class Offset>
void perChannel(const Tensor<int8_t> &dst, const Tensor<T> &src,
                const Tensor<T> &scale, const Offset &offset, int64_t width,
                int64_t count, const OptionalScratch &given) {
  static_assert(asc::detail::isHalfOrFloat<T>,
                "'AscendQuant' takes half or float");
  if constexpr (Config.scaleCount != 0 && Config.calcCount != 0) {
    width = Config.scaleCount;
    count = Config.calcCount;
  }
  require(width > 0, "'AscendQuant' needs at least one scale");
  runCall(ASC_DETAIL_TEXTS(AscendQuant), given, getQuantScratch(count),
          {result(dst, count), source(src, count, InPlace::Allowed),
           source(scale, width), sourceOf(offset, width)},
          [&](const Scratch &scratch) {
            for (int64_t at = 0; at + width <= count; at += width)
              forEachChunk<2>(width, scratch, [&](const Chunk &chunk) {
                const Tensor<half> y = chunk.slot<half>(0);
                multiply(y, readAs<half>(src[at], chunk, 0),
                         readAs<half>(scale, chunk, 1), chunk.count);
                addTo(y, operandOf<half>(offset, chunk, 1), chunk.count);
                asc::cast(dst[at + chunk.first], y, RoundMode::CAST_NONE,
                          chunk.count);
              });
          });
}

/// Dequantises the first `count` elements of the rows of `params`.
template <DeQuantMode Mode, class T, class Scale>
void dequantise(const Tensor<T> &dst, const Tensor<int32_t> &src,
                const Scale &scale, const DequantParams &params, int64_t count,
                const OptionalScratch &given) {
  constexpr int64_t block = asc::detail::countOf<T>(asc_abi::kBlockBytes);
  const int64_t scaled = params.calCount;
  int64_t width = params.n;
  require(scaled > 0 && scaled <= width,
          "'calCount' of 'AscendDequant' must be from 1 to 'n'");
  // One long row is taken for several, each as long as the scales.
  if (Mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW && params.m == 1 &&
      scaled > 0 && scaled % block == 0 && width % scaled == 0)
    width = scaled;
  const int64_t dstWidth = (width + block - 1) & -block;
  const int64_t firstRow = lesser(width, count);
  const int64_t rows = count / greater(width, 1);
  runCall(
      ASC_DETAIL_TEXTS(AscendDequant), given,
      getDequantScratch(count, firstRow, lesser(scaled, firstRow)),
      {result(dst, count + (greater(rows - 1, 0) * (dstWidth - width))),
       source(src, count, InPlace::Unsupported),
       sourceOf(scale, lesser(scaled, firstRow))},
      [&](const Scratch &scratch) {
        for (int64_t from = 0, to = 0; from < count;
             from += width, to += dstWidth)
          forEachChunk<2, 16>(
              lesser(width, count - from), scratch, [&](const Chunk &chunk) {
                const Tensor<float> y = chunk.slot<float>(0);
                asc::cast(y, src[from + chunk.first], RoundMode::CAST_NONE,
                          chunk.count);
                Chunk part = chunk;
                part.count = lesser(chunk.count, scaled - chunk.first);
                if (part.count > 0)
                  multiply(y, y, operandOf<float>(scale, part, 1), part.count);
                asc::detail::convert(dst[to + chunk.first], y,
                                     RoundMode::CAST_RINT, chunk.count);
              });
      });
}

template <class T, class Scale>
constexpr bool isDequantOf =
    (std::is_same_v<T, half> && std::is_same_v<Scale, uint64_t>) ||
    (Std::is_one_of_v<T, float, bfloat16_t> &&
     Std::is_one_of_v<Scale, float, bfloat16_t>);

/// `dst = (src + offset) * scale`: in `half`, or for `bfloat16_t` in `float`.
template <class T, class Q, class Offset, class Scale>
void antiQuantise(const Tensor<T> &dst, const Tensor<Q> &src,
                  const Offset &offset, const Scale &scale, int64_t count,
                  const Scratch &scratch) {
  static_assert(Std::is_one_of_v<Q, int8_t, int4b_t> &&
                    Std::is_one_of_v<T, half, bfloat16_t>,
                "'AscendAntiQuant' makes half or bfloat16_t of int8_t or "
                "int4b_t");
  if constexpr (std::is_same_v<T, half>)
    forEachChunk<0>(count, scratch, [&](const Chunk &all) {
      asc::cast(dst, src, RoundMode::CAST_NONE, count);
      addTo(dst, operandOf<half>(offset, all, 0), count);
      multiply(dst, dst, operandOf<half>(scale, all, 0), count);
    });
  else
    forEachChunk<2, asc::detail::countOf<Q>(ONE_BLK_SIZE)>(
        count, scratch, [&](const Chunk &chunk) {
          const Tensor<float> y = chunk.slot<float>(0);
          asc::cast(y, readAs<half>(src, chunk, 1), RoundMode::CAST_NONE,
                    chunk.count);
          addTo(y, operandOf<float>(offset, chunk, 1), chunk.count);
          multiply(y, y, operandOf<float>(scale, chunk, 1), chunk.count);
          asc::cast(dst[chunk.first], y, RoundMode::CAST_RINT, chunk.count);
        });
}

/// `antiQuantise` of all of `src`, with one offset and one scale.
template <class T, class Q, class Offset>
void antiQuantiseAll(const Tensor<T> &dst, const Tensor<Q> &src, Offset offset,
                     float scale, const OptionalScratch &given) {
  const int64_t count = src.get_size();
  runCall(ASC_DETAIL_TEXTS(AscendAntiQuant), given,
          std::is_same_v<T, half> ? 0 : getAntiQuantScratch(count, 1, false, 0),
          {result(dst, count), source(src, count)},
          [&](const Scratch &scratch) {
            antiQuantise(dst, src, offset, scale, count, scratch);
          });
}

template <class T>
float valueAt(const Tensor<T> &tensor, int64_t index) {
  return static_cast<float>(tensor.get_value(index));
}

inline None valueAt(None, int64_t) { return {}; }

/// `src` is `[K, N]` with a scale for each column, or transposed `[N, K]` with
/// one for each row. In either, K may be split into groups with their own.
template <bool IsTranspose, class T, class Q, class Offset>
void antiQuantiseChannels(const Tensor<T> &dst, const Tensor<Q> &src,
                          const Offset &offset, const Tensor<T> &scale,
                          int64_t k, const AntiQuantShapeInfo &info,
                          const OptionalScratch &given) {
  int64_t groups = IsTranspose ? info.scaleWidth : info.scaleHeight;
  if (groups == 0)
    groups = scale.get_shape_info().shape(IsTranspose ? 1 : 0);
  // The device then gives every row the first offsets and scales.
  if (groups == 0 || !(IsTranspose || std::is_same_v<Offset, None>))
    groups = 1;
  require(k >= groups && k % groups == 0,
          "'k' of 'AscendAntiQuant' must be a positive multiple of the number "
          "of groups of scales");
  const int64_t n = src.get_size() / k, group = k / groups;
  runCallWithScalars(
      ASC_DETAIL_TEXTS(AscendAntiQuant), given,
      std::is_same_v<T, half> ? 0
                              : getAntiQuantScratch(n * k, n, IsTranspose, k),
      {result(dst, n * k), source(src, n * k), source(scale, n * groups),
       sourceOf(offset, n * groups)},
      [&](const Scratch &scratch) {
        if constexpr (IsTranspose)
          for (int64_t i = 0; i < n * groups; ++i)
            antiQuantise(dst[i * group], src[i * group], valueAt(offset, i),
                         valueAt(scale, i), group, scratch);
        else
          for (int64_t row = 0; row < k; ++row)
            antiQuantise(dst[row * n], src[row * n], offset,
                         scale[row / group * n], n, scratch);
      });
}

} // namespace detail::quant

#define ASC_QUANT_TEMPLATE                                                     \
  template <class T, bool IsReuseSource = false,                               \
            const AscendQuantConfig &Config = ASCEND_QUANT_DEFAULT_CFG>        \
  ASC_BUILTIN void

#define ASC_QUANT(PARAMETER, SCRATCH)                                          \
  ASC_QUANT_TEMPLATE AscendQuant(const LocalTensor<int8_t> &dst,               \
                                 const LocalTensor<T> &src,                    \
                                 PARAMETER float scale, float offset,          \
                                 asc::detail::OptionalCount count = {}) {      \
    detail::quant::perTensor<Config>(dst, src, scale, offset,                  \
                                     count.orSizeOf(src), SCRATCH);            \
  }                                                                            \
  ASC_QUANT_TEMPLATE AscendQuant(                                              \
      const LocalTensor<int8_t> &dst, const LocalTensor<T> &src,               \
      PARAMETER const LocalTensor<T> &scale, PrimT<T> offset,                  \
      asc::detail::OptionalCount scaleCount = {},                              \
      asc::detail::OptionalCount count = {}) {                                 \
    detail::quant::perChannel<Config>(                                         \
        dst, src, scale, static_cast<float>(offset),                           \
        scaleCount.orSizeOf(scale), count.orSizeOf(src), SCRATCH);             \
  }                                                                            \
  ASC_QUANT_TEMPLATE AscendQuant(                                              \
      const LocalTensor<int8_t> &dst, const LocalTensor<T> &src,               \
      PARAMETER const LocalTensor<T> &scale, const LocalTensor<T> &offset,     \
      asc::detail::OptionalCount scaleCount = {},                              \
      [[maybe_unused]] int64_t offsetCount = 0,                                \
      asc::detail::OptionalCount count = {}) {                                 \
    detail::quant::perChannel<Config>(dst, src, scale, offset,                 \
                                      scaleCount.orSizeOf(scale),              \
                                      count.orSizeOf(src), SCRATCH);           \
  }

#define ASC_DEQUANT_TEMPLATE                                                   \
  template <class T, class Scale,                                              \
            DeQuantMode Mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>           \
  ASC_BUILTIN void

#define ASC_DEQUANT_TYPES                                                      \
  static_assert(detail::quant::isDequantOf<T, Scale>,                          \
                "'AscendDequant' gives half for scales of uint64_t, and "      \
                "float or bfloat16_t for scales of either")

#define ASC_DEQUANT(PARAMETER, SCRATCH)                                        \
  ASC_DEQUANT_TEMPLATE AscendDequant(                                          \
      const LocalTensor<T> &dst, const LocalTensor<int32_t> &src,              \
      const LocalTensor<Scale> &deqScale, PARAMETER DequantParams params) {    \
    ASC_DEQUANT_TYPES;                                                         \
    detail::quant::dequantise<Mode>(dst, src, deqScale, params,                \
                                    int64_t{params.m} * params.n, SCRATCH);    \
  }                                                                            \
  ASC_DEQUANT_TEMPLATE AscendDequant(                                          \
      const LocalTensor<T> &dst, const LocalTensor<int32_t> &src,              \
      Scale deqScale, PARAMETER DequantParams params) {                        \
    ASC_DEQUANT_TYPES;                                                         \
    static_assert(!std::is_integral_v<Scale>,                                  \
                  "one scale must be float or bfloat16_t");                    \
    detail::quant::dequantise<Mode>(dst, src, static_cast<float>(deqScale),    \
                                    params, int64_t{params.m} * params.n,      \
                                    SCRATCH);                                  \
  }                                                                            \
  ASC_DEQUANT_TEMPLATE AscendDequant(                                          \
      const LocalTensor<T> &dst, const LocalTensor<int32_t> &src,              \
      const LocalTensor<Scale> &deqScale,                                      \
      PARAMETER asc::detail::OptionalCount count = {}) {                       \
    ASC_DEQUANT_TYPES;                                                         \
    const uint32_t n = deqScale.GetSize();                                     \
    detail::quant::dequantise<Mode>(dst, src, deqScale, {0, n, n},             \
                                    count.orSizeOf(src), SCRATCH);             \
  }

#define ASC_ANTIQUANT_TEMPLATE                                                 \
  template <class Q, class T, bool IsTranspose>                                \
  ASC_BUILTIN void

#define ASC_ANTIQUANT(PARAMETER, SCRATCH)                                      \
  ASC_ANTIQUANT_TEMPLATE AscendAntiQuant(                                      \
      const LocalTensor<T> &dst, const LocalTensor<Q> &src,                    \
      const LocalTensor<T> &offset, const LocalTensor<T> &scale,               \
      PARAMETER int64_t k, const AntiQuantShapeInfo &shapeInfo = {}) {         \
    detail::quant::antiQuantiseChannels<IsTranspose>(dst, src, offset, scale,  \
                                                     k, shapeInfo, SCRATCH);   \
  }                                                                            \
  ASC_ANTIQUANT_TEMPLATE AscendAntiQuant(                                      \
      const LocalTensor<T> &dst, const LocalTensor<Q> &src, PrimT<T> offset,   \
      PrimT<T> scale, PARAMETER int64_t, const AntiQuantShapeInfo & = {}) {    \
    detail::quant::antiQuantiseAll(dst, src, static_cast<float>(offset),       \
                                   static_cast<float>(scale), SCRATCH);        \
  }

ASC_DETAIL_BOTH_FORMS(ASC_QUANT)
ASC_DETAIL_BOTH_FORMS(ASC_DEQUANT)
ASC_DETAIL_BOTH_FORMS(ASC_ANTIQUANT)

ASC_ANTIQUANT_TEMPLATE
AscendAntiQuant(const LocalTensor<T> &dst, const LocalTensor<Q> &src,
                const LocalTensor<T> &scale,
                const LocalTensor<uint8_t> &scratch, int64_t k,
                const AntiQuantShapeInfo &shapeInfo = {}) {
  detail::quant::antiQuantiseChannels<IsTranspose>(
      dst, src, detail::quant::None(), scale, k, shapeInfo, scratch);
}

ASC_ANTIQUANT_TEMPLATE
AscendAntiQuant(const LocalTensor<T> &dst, const LocalTensor<Q> &src,
                PrimT<T> scale, const LocalTensor<uint8_t> &scratch, int64_t,
                const AntiQuantShapeInfo & = {}) {
  detail::quant::antiQuantiseAll(dst, src, detail::quant::None(),
                                 static_cast<float>(scale), scratch);
}

#undef ASC_QUANT_TEMPLATE
#undef ASC_QUANT
#undef ASC_DEQUANT_TEMPLATE
#undef ASC_DEQUANT_TYPES
#undef ASC_DEQUANT
#undef ASC_ANTIQUANT_TEMPLATE
#undef ASC_ANTIQUANT

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_QUANTIZATION_H
