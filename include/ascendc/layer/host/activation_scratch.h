//===- activation_scratch.h - Scratch of activations and quantisation -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The sizes are the vendor's, which are enough for our functions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_HOST_ACTIVATION_SCRATCH_H
#define ASC_ASCENDC_LAYER_HOST_ACTIVATION_SCRATCH_H

#include "row_tilings.h"

namespace AscendC {
namespace detail {

/// For a function that needs `factor` times its source, or times one repeat.
inline void getScaledScratch(const char *function, const TensorShape &shape,
                             uint32_t typeSize, uint32_t factor,
                             uint32_t &maxValue, uint32_t &minValue) {
  maxValue = minValue = 0;
  if (!isDataOf(function, shape, 0, typeSize))
    return;
  const auto bytes = static_cast<uint32_t>(shape.GetShapeSize() * typeSize);
  minValue = factor * 256;
  maxValue = bytes > 256 ? factor * bytes : minValue;
}

} // namespace detail

inline void GetSigmoidMaxMinTmpSize(const TensorShape &srcShape,
                                    uint32_t typeSize, bool /*isReuseSource*/,
                                    uint32_t &maxValue, uint32_t &minValue) {
  detail::getScaledScratch(__func__, srcShape, typeSize, 1, maxValue, minValue);
}

inline void GetSiluTmpSize(const TensorShape &, uint32_t /*typeSize*/,
                           bool /*isReuseSource*/, uint32_t &maxValue,
                           uint32_t &minValue) {
  maxValue = minValue = 0;
}

inline void GetSwishTmpSize(const TensorShape &, uint32_t /*typeSize*/,
                            bool /*isReuseSource*/, uint32_t &maxValue,
                            uint32_t &minValue) {
  maxValue = minValue = 0;
}

inline void GetGeluMaxMinTmpSize(const TensorShape &srcShape,
                                 uint32_t /*typeSize*/, uint32_t &maxValue,
                                 uint32_t &minValue) {
  detail::getScaledScratch(__func__, srcShape, 4, 3, maxValue, minValue);
}

inline uint32_t GetGeluMinTmpSize(const TensorShape &srcShape,
                                  uint32_t typeSize) {
  uint32_t most = 0, least = 0;
  GetGeluMaxMinTmpSize(srcShape, typeSize, most, least);
  return least;
}

inline uint32_t GetGeluMaxTmpSize(const TensorShape &srcShape,
                                  uint32_t typeSize) {
  uint32_t most = 0, least = 0;
  GetGeluMaxMinTmpSize(srcShape, typeSize, most, least);
  return most;
}

inline void GetGeGLUTmpBufferFactorSize(uint32_t typeSize,
                                        uint32_t &maxLiveNodeCount,
                                        uint32_t &extraBuf) {
  maxLiveNodeCount = typeSize == 4 ? 0 : 4;
  extraBuf = 0;
}

inline void GetGeGLUMaxMinTmpSize(const TensorShape &srcShape,
                                  uint32_t typeSize, bool /*isReuseSource*/,
                                  uint32_t &maxValue, uint32_t &minValue) {
  detail::getScaledScratch(__func__, srcShape, typeSize, typeSize == 4 ? 0 : 4,
                           maxValue, minValue);
}

inline void GetSwiGLUTmpBufferFactorSize(uint32_t typeSize,
                                         uint32_t &maxLiveNodeCount,
                                         uint32_t &extraBuf) {
  maxLiveNodeCount = typeSize == 4 ? 0 : 6;
  extraBuf = 0;
}

inline void GetSwiGLUMaxMinTmpSize(const TensorShape &srcShape,
                                   uint32_t typeSize, uint32_t &maxValue,
                                   uint32_t &minValue, bool /*isReuseSource*/) {
  detail::getScaledScratch(__func__, srcShape, typeSize, typeSize == 4 ? 0 : 6,
                           maxValue, minValue);
}

inline void GetReGluMaxMinTmpSize(const TensorShape &srcShape,
                                  uint32_t typeSize, bool /*isReuseSource*/,
                                  uint32_t &maxValue, uint32_t &minValue) {
  detail::getScaledScratch(__func__, srcShape, typeSize, 6, maxValue, minValue);
  if (typeSize == 4)
    maxValue = minValue = 256;
}

inline void GetAscendQuantTmpBufferFactorSize(uint32_t &maxLiveNodeCount,
                                              uint32_t &extraBuf) {
  maxLiveNodeCount = 2;
  extraBuf = 0;
}

inline void GetAscendQuantMaxMinTmpSize(const TensorShape &srcShape,
                                        uint32_t /*typeSize*/,
                                        uint32_t &maxValue,
                                        uint32_t &minValue) {
  detail::getScaledScratch(__func__, srcShape, 2, 1, maxValue, minValue);
  minValue *= 2;
  maxValue = maxValue > minValue ? detail::padTo(maxValue, 32) : minValue;
}

inline void GetAscendDequantTmpBufferFactorSize(const TensorShape &srcShape,
                                                uint32_t &maxLiveNodeCount,
                                                uint32_t &extraBuf) {
  maxLiveNodeCount = srcShape.GetDimNum() == 1 ? 2 : 1;
  extraBuf = 72 + detail::extentOf(srcShape, 1);
}

inline void GetAscendDequantMaxMinTmpSize(const TensorShape &srcShape,
                                          uint32_t /*typeSize*/,
                                          uint32_t &maxValue,
                                          uint32_t &minValue) {
  maxValue = minValue = 0;
  const size_t rank = srcShape.GetDimNum() == 1 ? 1 : 2;
  if (!detail::isDataOf(__func__, srcShape, rank, 4))
    return;
  const int64_t width = srcShape.GetDim(rank - 1);
  maxValue = detail::floatBytes(72 + width + srcShape.GetShapeSize());
  minValue = detail::floatBytes(72 + (2 * width));
}

inline void GetAscendAntiQuantTmpBufferFactorSize(
    const TensorShape &srcShape, const TensorShape &scaleShape,
    bool isTranspose, TensorDataType /*inputDataType*/,
    TensorDataType outputDataType, uint32_t &maxLiveNodeCount,
    uint32_t &extraBuf) {
  maxLiveNodeCount = extraBuf = 0;
  const int64_t scales = scaleShape.GetShapeSize();
  if (outputDataType == ge::DT_FLOAT16)
    return;
  if (scales <= 1)
    maxLiveNodeCount = 1;
  else
    extraBuf = detail::floatBytes(
        isTranspose ? 80 * scales : (2 * scales) + (64 * srcShape.GetDim(0)));
}

inline void GetAscendAntiQuantMaxMinTmpSize(
    const TensorShape &srcShape, const TensorShape &scaleShape,
    bool isTranspose, TensorDataType inputDataType,
    TensorDataType outputDataType, uint32_t &maxValue, uint32_t &minValue) {
  uint32_t copies = 0;
  GetAscendAntiQuantTmpBufferFactorSize(srcShape, scaleShape, isTranspose,
                                        inputDataType, outputDataType, copies,
                                        minValue);
  maxValue = minValue;
  if (copies > 0) {
    const int64_t size = srcShape.GetShapeSize();
    minValue = 1024;
    maxValue = size > 256 ? detail::floatBytes(size) : minValue;
  }
}

#define ASC_ANTIQUANT_SIZE(NAME, RESULT)                                       \
  inline uint32_t NAME(const TensorShape &srcShape,                            \
                       const TensorShape &scaleShape, bool isTranspose,        \
                       TensorDataType inputDataType,                           \
                       TensorDataType outputDataType) {                        \
    uint32_t most = 0, least = 0;                                              \
    GetAscendAntiQuantMaxMinTmpSize(srcShape, scaleShape, isTranspose,         \
                                    inputDataType, outputDataType, most,       \
                                    least);                                    \
    return RESULT;                                                             \
  }

ASC_ANTIQUANT_SIZE(GetAscendAntiQuantMaxTmpSize, most)
ASC_ANTIQUANT_SIZE(GetAscendAntiQuantMinTmpSize, least)

#undef ASC_ANTIQUANT_SIZE

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_HOST_ACTIVATION_SCRATCH_H
