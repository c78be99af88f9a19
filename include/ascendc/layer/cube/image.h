//===- image.h - SetAippFunctions and LoadImageToLocal --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_CUBE_IMAGE_H
#define ASC_ASCENDC_LAYER_CUBE_IMAGE_H

#include "../../../asc/cube/image.h"
#include "../tensor.h"

namespace AscendC {

using asc::AippInputFormat;

template <class T>
struct AippPaddingParams {
  uint32_t paddingMode = 0;
  T paddingValueCh0 = 0, paddingValueCh1 = 0;
  T paddingValueCh2 = 0, paddingValueCh3 = 0;
};

struct AippSwapParams {
  bool isSwapRB = false, isSwapUV = false, isSwapAX = false;
};

struct AippSingleLineParams {
  bool isSingleLineCopy = false;
};

struct AippDataTypeConvParams {
  uint8_t dtcMeanCh0 = 0, dtcMeanCh1 = 0, dtcMeanCh2 = 0;
  half dtcMinCh0 = 0, dtcMinCh1 = 0, dtcMinCh2 = 0;
  half dtcVarCh0 = 1, dtcVarCh1 = 1, dtcVarCh2 = 1;
  uint32_t dtcRoundMode = 0;
};

template <class T>
struct AippChannelPaddingParams {
  uint32_t cPaddingMode = 0;
  T cPaddingValue = 0;
};

struct AippColorSpaceConvParams {
  bool isEnableCsc = false;
  int16_t cscMatrixR0C0 = 0, cscMatrixR0C1 = 0, cscMatrixR0C2 = 0;
  int16_t cscMatrixR1C0 = 0, cscMatrixR1C1 = 0, cscMatrixR1C2 = 0;
  int16_t cscMatrixR2C0 = 0, cscMatrixR2C1 = 0, cscMatrixR2C2 = 0;
  uint8_t cscBiasIn0 = 0, cscBiasIn1 = 0, cscBiasIn2 = 0;
  uint8_t cscBiasOut0 = 0, cscBiasOut1 = 0, cscBiasOut2 = 0;
};

template <class T>
struct AippParams {
  constexpr asc::AippParams<T> toAsc() const {
    const AippPaddingParams<T> &pad = paddingParams;
    const AippDataTypeConvParams &dtc = dtcParams;
    const AippColorSpaceConvParams &csc = cscParams;
    return {{pad.paddingMode, pad.paddingValueCh0, pad.paddingValueCh1,
             pad.paddingValueCh2, pad.paddingValueCh3},
            {swapParams.isSwapRB, swapParams.isSwapUV, swapParams.isSwapAX},
            {singleLineParams.isSingleLineCopy},
            {dtc.dtcMeanCh0, dtc.dtcMeanCh1, dtc.dtcMeanCh2, dtc.dtcMinCh0,
             dtc.dtcMinCh1, dtc.dtcMinCh2, dtc.dtcVarCh0, dtc.dtcVarCh1,
             dtc.dtcVarCh2, dtc.dtcRoundMode},
            {cPaddingParams.cPaddingMode, cPaddingParams.cPaddingValue},
            {csc.isEnableCsc, csc.cscMatrixR0C0, csc.cscMatrixR0C1,
             csc.cscMatrixR0C2, csc.cscMatrixR1C0, csc.cscMatrixR1C1,
             csc.cscMatrixR1C2, csc.cscMatrixR2C0, csc.cscMatrixR2C1,
             csc.cscMatrixR2C2, csc.cscBiasIn0, csc.cscBiasIn1, csc.cscBiasIn2,
             csc.cscBiasOut0, csc.cscBiasOut1, csc.cscBiasOut2}};
  }

  AippPaddingParams<T> paddingParams = {};
  AippSwapParams swapParams = {};
  AippSingleLineParams singleLineParams = {};
  AippDataTypeConvParams dtcParams = {};
  AippChannelPaddingParams<T> cPaddingParams = {};
  AippColorSpaceConvParams cscParams = {};
};

struct LoadImageToLocalParams {
  constexpr LoadImageToLocalParams() = default;
  constexpr LoadImageToLocalParams(
      detail::Wide horizSize, detail::Wide vertSize, detail::Wide horizStartPos,
      detail::Wide vertStartPos, detail::Wide srcHorizSize,
      detail::Wide topPadSize, detail::Wide botPadSize,
      detail::Wide leftPadSize, detail::Wide rightPadSize)
      : horizSize(horizSize), vertSize(vertSize), horizStartPos(horizStartPos),
        vertStartPos(vertStartPos), srcHorizSize(srcHorizSize),
        topPadSize(topPadSize), botPadSize(botPadSize),
        leftPadSize(leftPadSize), rightPadSize(rightPadSize) {}

  constexpr asc::LoadImageToLocalParams toAsc() const {
    return {horizSize,  vertSize,   horizStartPos, vertStartPos, srcHorizSize,
            topPadSize, botPadSize, leftPadSize,   rightPadSize, sid};
  }

  int64_t horizSize = 0, vertSize = 0, horizStartPos = 0, vertStartPos = 0;
  int64_t srcHorizSize = 0;
  int64_t topPadSize = 0, botPadSize = 0, leftPadSize = 0, rightPadSize = 0;
  int64_t sid = 0;
};

template <class T, class U>
ASC_BUILTIN void SetAippFunctions(const GlobalTensor<T> &src0,
                                  AippInputFormat format,
                                  const AippParams<U> &config) {
  asc::set_aipp_functions(src0, format, config.toAsc());
}

template <class T, class U>
ASC_BUILTIN void
SetAippFunctions(const GlobalTensor<T> &src0, const GlobalTensor<T> &src1,
                 AippInputFormat format, const AippParams<U> &config) {
  asc::set_aipp_functions(src0, src1, format, config.toAsc());
}

template <class T>
ASC_BUILTIN void LoadImageToLocal(const LocalTensor<T> &dst,
                                  const LoadImageToLocalParams &params) {
  asc::load_image_to_local(dst, params.toAsc());
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_CUBE_IMAGE_H
