//===- copy_params.h - What describes a copy in Ascend C ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_COPY_PARAMS_H
#define ASC_ASCENDC_LAYER_COPY_PARAMS_H

#include "../../asc/data_copy_layout.h"
#include "arguments.h"

using asc::pad_t;

namespace AscendC {

using asc::BlockMode;
using asc::DeqScale;

struct DataCopyParams {
  constexpr DataCopyParams() : srcStride(0), dstStride(0) {}
  constexpr DataCopyParams(detail::Wide blockCount, detail::Wide blockLen,
                           detail::Wide srcStride, detail::Wide dstStride)
      : blockCount(blockCount), blockLen(blockLen), srcStride(srcStride),
        dstStride(dstStride) {}

  constexpr asc::DataCopyParams toAsc() const {
    return {blockCount, blockLen, srcStride, dstStride};
  }

  int64_t blockCount = 1, blockLen = 0;
  union {
    int64_t srcStride, srcGap;
  };
  union {
    int64_t dstStride, dstGap;
  };
};

struct DataCopyExtParams {
  constexpr DataCopyExtParams() = default;
  constexpr DataCopyExtParams(detail::Wide blockCount, detail::Wide blockLen,
                              detail::Wide srcStride, detail::Wide dstStride,
                              detail::Wide rsv)
      : blockCount(blockCount), blockLen(blockLen), srcStride(srcStride),
        dstStride(dstStride), rsv(rsv) {}

  constexpr asc::DataCopyExtParams toAsc() const {
    return {blockCount, blockLen, srcStride, dstStride, rsv};
  }

  int64_t blockCount = 1, blockLen = 0, srcStride = 0, dstStride = 0, rsv = 0;
};

struct DataCopyPadParams {
  constexpr DataCopyPadParams() = default;
  constexpr DataCopyPadParams(bool isPad, detail::Wide leftPadding,
                              detail::Wide rightPadding,
                              detail::Wide paddingValue)
      : isPad(isPad), leftPadding(leftPadding), rightPadding(rightPadding),
        paddingValue(paddingValue) {}

  constexpr asc::DataCopyPadParams toAsc() const {
    return {isPad, leftPadding, rightPadding,
            static_cast<int64_t>(paddingValue)};
  }

  bool isPad = false;
  int64_t leftPadding = 0, rightPadding = 0;
  uint64_t paddingValue = 0;
};

template <class T>
struct DataCopyPadExtParams {
  constexpr DataCopyPadExtParams() = default;

  template <class Value = T>
  constexpr DataCopyPadExtParams(bool isPad, detail::Wide leftPadding,
                                 detail::Wide rightPadding,
                                 const Value &paddingValue)
      : isPad(isPad), leftPadding(leftPadding), rightPadding(rightPadding),
        paddingValue(static_cast<T>(paddingValue)) {}

  constexpr asc::DataCopyPadExtParams<T> toAsc() const {
    return {isPad, leftPadding, rightPadding, paddingValue};
  }

  bool isPad = false;
  int64_t leftPadding = 0, rightPadding = 0;
  T paddingValue = {};
};

/// No copy of the 910B reads any of this.
struct DataCopyEnhancedParams {
  constexpr DataCopyEnhancedParams() = default;
  constexpr DataCopyEnhancedParams(BlockMode blockMode, DeqScale deqScale,
                                   uint64_t deqValue, uint8_t sidStoreMode,
                                   bool isRelu, pad_t padMode,
                                   uint64_t padValue)
      : blockMode(blockMode), deqScale(deqScale), deqValue(deqValue),
        sidStoreMode(sidStoreMode), isRelu(isRelu), padMode(padMode),
        padValue(padValue) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = pad_t::PAD_NONE;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

struct Nd2NzParams {
  constexpr Nd2NzParams() = default;
  constexpr Nd2NzParams(detail::Wide ndNum, detail::Wide nValue,
                        detail::Wide dValue, detail::Wide srcNdMatrixStride,
                        detail::Wide srcDValue, detail::Wide dstNzC0Stride,
                        detail::Wide dstNzNStride,
                        detail::Wide dstNzMatrixStride)
      : ndNum(ndNum), nValue(nValue), dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride), srcDValue(srcDValue),
        dstNzC0Stride(dstNzC0Stride), dstNzNStride(dstNzNStride),
        dstNzMatrixStride(dstNzMatrixStride) {}

  constexpr asc::Nd2NzParams toAsc() const {
    return {ndNum,     nValue,        dValue,       srcNdMatrixStride,
            srcDValue, dstNzC0Stride, dstNzNStride, dstNzMatrixStride};
  }

  int64_t ndNum = 0, nValue = 0, dValue = 0;
  int64_t srcNdMatrixStride = 0, srcDValue = 0;
  int64_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  constexpr Nz2NdParamsFull() = default;
  constexpr Nz2NdParamsFull(detail::Wide ndNum, detail::Wide nValue,
                            detail::Wide dValue, detail::Wide srcNdMatrixStride,
                            detail::Wide srcNStride, detail::Wide dstDStride,
                            detail::Wide dstNdMatrixStride)
      : ndNum(ndNum), nValue(nValue), dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride), srcNStride(srcNStride),
        dstDStride(dstDStride), dstNdMatrixStride(dstNdMatrixStride) {}

  constexpr asc::Nz2NdParamsFull toAsc() const {
    return {ndNum,      nValue,     dValue,           srcNdMatrixStride,
            srcNStride, dstDStride, dstNdMatrixStride};
  }

  int64_t ndNum = 1, nValue = 0, dValue = 0;
  int64_t srcNdMatrixStride = 1, srcNStride = 0;
  int64_t dstDStride = 0, dstNdMatrixStride = 1;
};

struct SliceInfo {
  constexpr SliceInfo() = default;
  constexpr SliceInfo(detail::Wide startIndex, detail::Wide endIndex,
                      detail::Wide stride, detail::Wide burstLen,
                      detail::Wide shapeValue = 0)
      : startIndex(startIndex), endIndex(endIndex), stride(stride),
        burstLen(burstLen), shapeValue(shapeValue) {}

  constexpr asc::SliceInfo toAsc() const {
    return {startIndex, endIndex, stride, burstLen, shapeValue};
  }

  int64_t startIndex = 0, endIndex = ONE_BLK_SIZE - 1, stride = 0;
  int64_t burstLen = ONE_BLK_SIZE, shapeValue = 0;
};

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_COPY_PARAMS_H
