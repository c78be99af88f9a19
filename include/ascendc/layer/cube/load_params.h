//===- load_params.h - What describes a load of fractals ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_CUBE_LOAD_PARAMS_H
#define ASC_ASCENDC_LAYER_CUBE_LOAD_PARAMS_H

#include "../../../asc/cube/load_data_3d.h"
#include "../arguments.h"

namespace AscendC {

using asc::FmatrixMode;

struct LoadData2DParams {
  constexpr LoadData2DParams() = default;
  constexpr LoadData2DParams(detail::Wide startIndex, detail::Wide repeatTimes,
                             detail::Wide srcStride, detail::Wide sid,
                             detail::Wide dstGap, detail::Wide ifTranspose,
                             detail::Wide addrMode)
      : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride),
        sid(sid), dstGap(dstGap), ifTranspose(ifTranspose != 0),
        addrMode(addrMode) {}

  constexpr asc::LoadData2DParams toAsc() const {
    return {startIndex, repeatTimes, srcStride, sid,
            dstGap,     ifTranspose, addrMode};
  }

  int64_t startIndex = 0, repeatTimes = 0, srcStride = 0, sid = 0, dstGap = 0;
  bool ifTranspose = false;
  int64_t addrMode = 0;
};

using LoadData2dParams = LoadData2DParams;

struct LoadData2dTransposeParams {
  constexpr LoadData2dTransposeParams() = default;
  constexpr LoadData2dTransposeParams(
      detail::Wide startIndex, detail::Wide repeatTimes, detail::Wide srcStride,
      detail::Wide dstGap, detail::Wide dstFracGap, detail::Wide addrMode = 0)
      : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride),
        dstGap(dstGap), dstFracGap(dstFracGap), addrMode(addrMode) {}

  constexpr asc::LoadData2dTransposeParams toAsc() const {
    return {startIndex, repeatTimes, srcStride, dstGap, dstFracGap, addrMode};
  }

  int64_t startIndex = 0, repeatTimes = 0, srcStride = 0;
  int64_t dstGap = 0, dstFracGap = 0, addrMode = 0;
};

template <class T>
struct LoadData3DParamsV2 {
  using PadValue = asc::detail::Filler<T>;

  constexpr LoadData3DParamsV2() = default;

  template <class Value = PadValue>
  constexpr LoadData3DParamsV2(
      const uint8_t pads[PAD_SIZE], detail::Wide l1H, detail::Wide l1W,
      detail::Wide channelSize, detail::Wide kExtension,
      detail::Wide mExtension, detail::Wide kStartPt, detail::Wide mStartPt,
      detail::Wide strideW, detail::Wide strideH, detail::Wide filterW,
      detail::Wide filterH, detail::Wide dilationFilterW,
      detail::Wide dilationFilterH, bool enTranspose, bool enSmallK,
      const Value &padValue, bool filterSizeW = false, bool filterSizeH = false,
      bool fMatrixCtrl = false)
      : padList{pads[0], pads[1], pads[2], pads[3]}, l1H(l1H), l1W(l1W),
        channelSize(channelSize), kExtension(kExtension),
        mExtension(mExtension), kStartPt(kStartPt), mStartPt(mStartPt),
        strideW(strideW), strideH(strideH), filterW(filterW), filterH(filterH),
        dilationFilterW(dilationFilterW), dilationFilterH(dilationFilterH),
        enTranspose(enTranspose), enSmallK(enSmallK),
        padValue(static_cast<PadValue>(padValue)), filterSizeW(filterSizeW),
        filterSizeH(filterSizeH), fMatrixCtrl(fMatrixCtrl) {}

  constexpr asc::LoadData3DParamsV2<T> toAsc() const {
    return {{padList[0], padList[1], padList[2], padList[3]},
            l1H,
            l1W,
            channelSize,
            kExtension,
            mExtension,
            kStartPt,
            mStartPt,
            strideW,
            strideH,
            filterW,
            filterH,
            dilationFilterW,
            dilationFilterH,
            enTranspose,
            padValue,
            filterSizeW,
            filterSizeH,
            fMatrixCtrl};
  }

  /// Narrow, since kernels pass it on to `SetFmatrix`.
  uint8_t padList[PAD_SIZE] = {};
  int64_t l1H = 0, l1W = 0, channelSize = 0;
  int64_t kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
  int64_t strideW = 1, strideH = 1, filterW = 1, filterH = 1;
  int64_t dilationFilterW = 1, dilationFilterH = 1;
  bool enTranspose = false;
  /// It never reaches the 910B's instruction.
  bool enSmallK = false;
  PadValue padValue = {};
  bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
  constexpr LoadData3DParamsV2Pro() = default;
  constexpr LoadData3DParamsV2Pro(detail::Wide channelSize, bool enTranspose,
                                  bool enSmallK, bool filterSizeW,
                                  bool filterSizeH, bool fMatrixCtrl,
                                  uint64_t extConfig, uint64_t filterConfig)
      : channelSize(channelSize), enTranspose(enTranspose), enSmallK(enSmallK),
        filterSizeW(filterSizeW), filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl), extConfig(extConfig),
        filterConfig(filterConfig) {}

  constexpr asc::LoadData3DParamsV2Pro toAsc() const {
    return {channelSize, enTranspose, false,     filterSizeW,
            filterSizeH, fMatrixCtrl, extConfig, filterConfig};
  }

  int64_t channelSize = 0;
  bool enTranspose = false;
  /// It never reaches the 910B's instruction.
  bool enSmallK = false;
  bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
  uint64_t extConfig = 0;
  uint64_t filterConfig = asc::LoadData3DParamsV2Pro().filter_config;
};

struct IsResetLoad3dConfig {
  constexpr IsResetLoad3dConfig(bool isSetFMatrix, bool isSetPadding)
      : isSetFMatrix(isSetFMatrix), isSetPadding(isSetPadding) {}

  bool isSetFMatrix, isSetPadding;
};

/// The vendor spells it so.
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG = {true,
                                                                       true};

struct LoadDataRepeatParam {
  constexpr LoadDataRepeatParam() = default;
  constexpr LoadDataRepeatParam(detail::Wide repeatStride,
                                detail::Wide repeatTime,
                                detail::Wide repeatMode)
      : repeatStride(repeatStride), repeatTime(repeatTime),
        repeatMode(repeatMode) {}

  int64_t repeatStride = 0, repeatTime = 1, repeatMode = 0, reserved = 0;
};

template <class T>
struct InitConstValueParams {
  constexpr InitConstValueParams() = default;

  template <class Value = T>
  constexpr InitConstValueParams(detail::Wide repeatTimes,
                                 detail::Wide blockNum, detail::Wide dstGap,
                                 const Value &initValue)
      : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap),
        initValue(static_cast<T>(initValue)) {}

  template <class Value = T>
  constexpr InitConstValueParams(detail::Wide repeatTimes,
                                 const Value &initValue)
      : InitConstValueParams(repeatTimes, 0, 0, initValue) {}

  int64_t repeatTimes = 0, blockNum = 0, dstGap = 0;
  asc::detail::Filler<T> initValue = {};
};

// Other chips load with these. Kernels for several chips name them in code that
// the 910B never reaches, so only a load with one is an error.

struct LoadData2DParamsV2 {
  constexpr LoadData2DParamsV2() = default;
  constexpr LoadData2DParamsV2(detail::Wide mStartPosition,
                               detail::Wide kStartPosition, detail::Wide mStep,
                               detail::Wide kStep, detail::Wide srcStride,
                               detail::Wide dstStride, bool ifTranspose,
                               detail::Wide sid)
      : mStartPosition(mStartPosition), kStartPosition(kStartPosition),
        mStep(mStep), kStep(kStep), srcStride(srcStride), dstStride(dstStride),
        ifTranspose(ifTranspose), sid(sid) {}

  int64_t mStartPosition = 0, kStartPosition = 0, mStep = 0, kStep = 0;
  int64_t srcStride = 0, dstStride = 0;
  bool ifTranspose = false;
  int64_t sid = 0;
};

struct LoadData2dTransposeParamsV2 {
  int64_t startIndex = 0, repeatTimes = 0, srcStride = 0, dstGap = 0;
  int64_t dstFracGap = 0, srcFracGap = 0, addrMode = 0;
};

template <class T>
struct LoadData3DParamsV1 {
  uint8_t padList[PAD_SIZE] = {};
  int64_t l1H = 0, l1W = 0, c1Index = 0, fetchFilterW = 0, fetchFilterH = 0;
  int64_t leftTopW = 0, leftTopH = 0, strideW = 0, strideH = 0;
  int64_t filterW = 0, filterH = 0, dilationFilterW = 0, dilationFilterH = 0;
  int64_t jumpStride = 0, repeatMode = 0, repeatTime = 0, cSize = 0;
  asc::detail::Filler<T> padValue = {};
};

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_CUBE_LOAD_PARAMS_H
