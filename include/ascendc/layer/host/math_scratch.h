//===- math_scratch.h - The scratch of high-level math and reductions -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The sizes are those of our functions. None is 0, since kernels give each to
// `InitBuffer`.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_HOST_MATH_SCRATCH_H
#define ASC_ASCENDC_LAYER_HOST_MATH_SCRATCH_H

#include "../adv/reduce_pattern.h"
#include "platform.h"
#include "shape.h"

namespace AscendC {
namespace detail {

/// The scratch of a call that needs none.
inline constexpr uint32_t kTokenScratch = 32;

/// For a function with `slots` floats for each element of a chunk, which has
/// from 64 to 1,024 elements.
inline void getChunkScratch(uint32_t slots, int64_t count, uint32_t &maxValue,
                            uint32_t &minValue) {
  const int64_t repeats = count > 1024 ? 16 : (count + 63) / 64;
  minValue = slots * 256;
  maxValue = repeats > 1 ? minValue * static_cast<uint32_t>(repeats) : minValue;
}

/// The same as a multiple of the source. The extra bytes round up its count.
inline void getChunkFactor(uint32_t slots, uint32_t typeSize,
                           uint32_t &maxLiveNodeCount, uint32_t &extraBuf) {
  maxLiveNodeCount = typeSize == 2 ? 2 * slots : slots;
  extraBuf = slots * 256;
}

/// For the results of a row's repeats, and for theirs.
inline uint32_t getRowScratch(int64_t length) {
  return static_cast<uint32_t>(((length + 511) / 512 * 32) + 64);
}

/// With a slot for a scalar operand.
inline constexpr uint32_t kPowerSlots = 13;

} // namespace detail

#define ASC_FACTOR_SIZE(NAME, SLOTS)                                           \
  inline void Get##NAME##TmpBufferFactorSize(                                  \
      uint32_t typeSize, uint32_t &maxLiveNodeCount, uint32_t &extraBuf) {     \
    detail::getChunkFactor(SLOTS, typeSize, maxLiveNodeCount, extraBuf);       \
  }

#define ASC_MATH_SIZES(NAME, SLOTS)                                            \
  ASC_FACTOR_SIZE(NAME, SLOTS)                                                 \
  inline void Get##NAME##MaxMinTmpSize(                                        \
      const TensorShape &srcShape, uint32_t /*typeSize*/,                      \
      bool /*isReuseSource*/, uint32_t &maxValue, uint32_t &minValue) {        \
    detail::getChunkScratch(SLOTS, srcShape.GetShapeSize(), maxValue,          \
                            minValue);                                         \
  }

ASC_MATH_SIZES(Sin, 7)
ASC_MATH_SIZES(Cos, 6)
ASC_MATH_SIZES(Tan, 7)
ASC_MATH_SIZES(Asin, 5)
ASC_MATH_SIZES(Acos, 5)
ASC_MATH_SIZES(Atan, 5)
ASC_MATH_SIZES(Sinh, 7)
ASC_MATH_SIZES(Cosh, 5)
ASC_MATH_SIZES(Tanh, 5)
ASC_MATH_SIZES(Asinh, 5)
ASC_MATH_SIZES(Acosh, 4)
ASC_MATH_SIZES(Atanh, 4)
ASC_MATH_SIZES(Erf, 5)
ASC_MATH_SIZES(Erfc, 7)
ASC_MATH_SIZES(Lgamma, 8)
ASC_MATH_SIZES(Digamma, 9)
ASC_MATH_SIZES(Ceil, 1)
ASC_MATH_SIZES(Floor, 1)
ASC_MATH_SIZES(Trunc, 1)
ASC_MATH_SIZES(Frac, 2)
ASC_MATH_SIZES(Sign, 1)
ASC_MATH_SIZES(Log, 1)
ASC_MATH_SIZES(Log2, 1)
ASC_MATH_SIZES(Log10, 1)
ASC_MATH_SIZES(Fmod, 3)
ASC_MATH_SIZES(Xor, 1)
ASC_MATH_SIZES(Axpy, 2)
ASC_MATH_SIZES(Clamp, 1)
ASC_FACTOR_SIZE(Exp, 3)
ASC_FACTOR_SIZE(Mean, 1)

#undef ASC_MATH_SIZES
#undef ASC_FACTOR_SIZE

inline bool GetExpMaxMinTmpSize(const TensorShape &srcShape,
                                uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                uint32_t &maxValue, uint32_t &minValue) {
  detail::getChunkScratch(3, srcShape.GetShapeSize(), maxValue, minValue);
  return true;
}

inline void
GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC & /*platform*/,
                      const TensorShape &srcShape, uint32_t typeSize,
                      bool isReuseSource, uint32_t &maxValue,
                      uint32_t &minValue) {
  GetCeilMaxMinTmpSize(srcShape, typeSize, isReuseSource, maxValue, minValue);
}

inline void GetRoundTmpBufferFactorSize(
    const platform_ascendc::PlatformAscendC & /*platform*/, uint32_t typeSize,
    uint32_t &maxLiveNodeCount, uint32_t &extraBuf) {
  GetCeilTmpBufferFactorSize(typeSize, maxLiveNodeCount, extraBuf);
}

inline void GetPowerMaxMinTmpSize(const TensorShape &srcShape1,
                                  const TensorShape &srcShape2,
                                  bool /*typeIsInt*/, uint32_t /*typeSize*/,
                                  bool /*isReuseSource*/, uint32_t &maxValue,
                                  uint32_t &minValue) {
  const int64_t bases = srcShape1.GetShapeSize(),
                exponents = srcShape2.GetShapeSize();
  detail::getChunkScratch(detail::kPowerSlots,
                          bases > exponents ? bases : exponents, maxValue,
                          minValue);
}

inline void GetPowerTmpBufferFactorSize(bool /*baseIsTensor*/,
                                        bool /*expIsTensor*/,
                                        bool /*typeIsInt*/, uint32_t typeSize,
                                        uint32_t &maxLiveNodeCount,
                                        uint32_t &extraBuf) {
  detail::getChunkFactor(detail::kPowerSlots, typeSize, maxLiveNodeCount,
                         extraBuf);
}

inline void GetCumSumMaxMinTmpSize(const TensorShape &srcShape,
                                   uint32_t /*typeSize*/, bool /*isLastAxis*/,
                                   bool /*isReuseSource*/, uint32_t &maxValue,
                                   uint32_t &minValue) {
  detail::getChunkScratch(2, srcShape.GetDim(1), maxValue, minValue);
}

inline void GetArangeMaxMinTmpSize(uint32_t &maxValue, uint32_t &minValue) {
  maxValue = minValue = detail::kTokenScratch;
}

inline void GetArithProgressionMaxMinTmpSize(uint32_t &maxValue,
                                             uint32_t &minValue) {
  GetArangeMaxMinTmpSize(maxValue, minValue);
}

inline void GetSumMaxMinTmpSize(uint32_t n, uint32_t /*typeSize*/,
                                bool /*isReuseSource*/, uint32_t &maxSize,
                                uint32_t &minSize) {
  maxSize = minSize = detail::getRowScratch(n);
}

inline void GetMeanMaxMinTmpSize(uint32_t n, uint32_t /*srcTypeSize*/,
                                 uint32_t /*accTypeSize*/,
                                 bool /*isReuseSource*/, uint32_t &maxSize,
                                 uint32_t &minSize) {
  maxSize = minSize = detail::getRowScratch(n);
}

inline void GetReduceXorSumMaxMinTmpSize(const TensorShape & /*srcShape*/,
                                         uint32_t /*typeSize*/,
                                         bool /*isReuseSource*/,
                                         uint32_t &maxValue,
                                         uint32_t &minValue) {
  maxValue = minValue = detail::kTokenScratch;
}

#define ASC_REDUCE_SIZES(NAME)                                                 \
  inline void GetReduce##NAME##MaxMinTmpSize(                                  \
      const TensorShape &srcShape, TensorDataType /*dataType*/,                \
      ReducePattern pattern, bool /*isSrcInnerPad*/, bool /*isReuseSource*/,   \
      uint32_t &maxValue, uint32_t &minValue) {                                \
    if (pattern == ReducePattern::AR)                                          \
      maxValue = minValue = detail::getRowScratch(srcShape.GetDim(1));         \
    else                                                                       \
      detail::getChunkScratch(2, srcShape.GetDim(1), maxValue, minValue);      \
  }

ASC_REDUCE_SIZES(Sum)
ASC_REDUCE_SIZES(Mean)
ASC_REDUCE_SIZES(Max)
ASC_REDUCE_SIZES(Min)
ASC_REDUCE_SIZES(Prod)
ASC_REDUCE_SIZES(Any)
ASC_REDUCE_SIZES(All)

#undef ASC_REDUCE_SIZES

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_HOST_MATH_SCRATCH_H
