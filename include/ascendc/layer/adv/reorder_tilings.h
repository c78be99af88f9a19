//===- reorder_tilings.h - What host and kernel share to reorder ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The structs have the vendor's layout. Of their fields, our calls read only
// the extents.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_REORDER_TILINGS_H
#define ASC_ASCENDC_LAYER_ADV_REORDER_TILINGS_H

#include "../../../asc/shape.h"

#define ASC_FIELD(TYPE, NAME)                                                  \
  void set_##NAME(TYPE value) { NAME = value; }                                \
  TYPE get_##NAME() const { return NAME; }                                     \
  TYPE NAME = 0;

namespace AscendC {
namespace tiling {

struct PadTiling {
  ASC_FIELD(uint32_t, srcHeight)
  ASC_FIELD(uint32_t, srcWidth)
  ASC_FIELD(uint32_t, srcOriWidth)
  ASC_FIELD(uint32_t, widthWithoutLastBlock)
  ASC_FIELD(uint32_t, blocksPerRow)
  ASC_FIELD(uint32_t, heightTiling)
  ASC_FIELD(uint32_t, heightFractal)
  ASC_FIELD(uint32_t, heightFractalTail)
  ASC_FIELD(uint32_t, mainLoopOffset)
  ASC_FIELD(uint32_t, tailBlockOffset)
  ASC_FIELD(uint32_t, tmpBuffer1BlockNum)
  ASC_FIELD(uint32_t, tmpBuffer1RowNum)
  ASC_FIELD(uint32_t, tmpBuffer2Offset)
  ASC_FIELD(uint32_t, widthTiling)
  ASC_FIELD(uint32_t, widthFractal)
  ASC_FIELD(uint32_t, widthFractalTail)
  ASC_FIELD(uint32_t, widthFractalTailAlingned)
  ASC_FIELD(uint32_t, brcbTiling)
  ASC_FIELD(uint32_t, brcbFractal)
  ASC_FIELD(uint32_t, brcbFractalTail)
  ASC_FIELD(uint32_t, maxRepeatTimes)
  ASC_FIELD(uint32_t, brcbTilingRepeatTimes)
  ASC_FIELD(uint32_t, brcbTilingRepeatTimesTail)
  ASC_FIELD(uint32_t, brcbFractalTailRepeatTimes)
  ASC_FIELD(uint32_t, brcbFractalTailRepeatTimesTail)
  ASC_FIELD(uint32_t, reserved)
};

struct UnPadTiling {
  ASC_FIELD(uint32_t, srcHeight)
  ASC_FIELD(uint32_t, srcWidth)
  ASC_FIELD(uint32_t, tmpBuffer1BlockNum)
  ASC_FIELD(uint32_t, tmpBuffer1RowNum)
  ASC_FIELD(uint32_t, tmpBuffer2Offset)
  ASC_FIELD(uint32_t, widthTiling)
  ASC_FIELD(uint32_t, widthFractal)
  ASC_FIELD(uint32_t, widthFractalTail)
};

/// The kind of transposition says what each field holds.
struct ConfusionTransposeTiling {
  ASC_FIELD(uint32_t, param0)
  ASC_FIELD(uint32_t, param1)
  ASC_FIELD(uint32_t, param2)
  ASC_FIELD(uint32_t, param3)
  ASC_FIELD(uint32_t, param4)
  ASC_FIELD(uint32_t, param5)
  ASC_FIELD(uint32_t, param6)
  ASC_FIELD(uint32_t, param7)
  ASC_FIELD(uint32_t, param8)
  ASC_FIELD(uint32_t, param9)
  ASC_FIELD(uint32_t, param10)
  ASC_FIELD(uint32_t, param11)
  ASC_FIELD(uint32_t, param12)
  ASC_FIELD(uint32_t, param13)
  ASC_FIELD(uint32_t, param14)
  ASC_FIELD(uint32_t, param15)
  ASC_FIELD(uint32_t, param16)
  ASC_FIELD(uint32_t, param17)
};

struct TopkTiling {
  ASC_FIELD(int32_t, tmpLocalSize)
  ASC_FIELD(int32_t, allDataSize)
  ASC_FIELD(int32_t, innerDataSize)
  ASC_FIELD(uint32_t, sortRepeat)
  ASC_FIELD(int32_t, mrgSortRepeat)
  ASC_FIELD(int32_t, kAlignFourBytes)
  ASC_FIELD(int32_t, kAlignTwoBytes)
  ASC_FIELD(int32_t, maskOffset)
  ASC_FIELD(int32_t, maskVreducev2FourBytes)
  ASC_FIELD(int32_t, maskVreducev2TwoBytes)
  ASC_FIELD(int32_t, mrgSortSrc1offset)
  ASC_FIELD(int32_t, mrgSortSrc2offset)
  ASC_FIELD(int32_t, mrgSortSrc3offset)
  ASC_FIELD(int32_t, mrgSortTwoQueueSrc1Offset)
  ASC_FIELD(int32_t, mrgFourQueueTailPara1)
  ASC_FIELD(int32_t, mrgFourQueueTailPara2)
  ASC_FIELD(int32_t, srcIndexOffset)
  ASC_FIELD(uint32_t, copyUbToUbBlockCount)
  ASC_FIELD(int32_t, topkMrgSrc1MaskSizeOffset)
  ASC_FIELD(int32_t, topkNSmallSrcIndexOffset)
  ASC_FIELD(uint32_t, vreduceValMask0)
  ASC_FIELD(uint32_t, vreduceValMask1)
  ASC_FIELD(uint32_t, vreduceIdxMask0)
  ASC_FIELD(uint32_t, vreduceIdxMask1)
  ASC_FIELD(uint16_t, vreducehalfValMask0)
  ASC_FIELD(uint16_t, vreducehalfValMask1)
  ASC_FIELD(uint16_t, vreducehalfValMask2)
  ASC_FIELD(uint16_t, vreducehalfValMask3)
  ASC_FIELD(uint16_t, vreducehalfValMask4)
  ASC_FIELD(uint16_t, vreducehalfValMask5)
  ASC_FIELD(uint16_t, vreducehalfValMask6)
  ASC_FIELD(uint16_t, vreducehalfValMask7)
};

} // namespace tiling

using asc::DataFormat;

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };

struct TransDataConfig {
  DataFormat srcFormat;
  DataFormat dstFormat;
};

} // namespace AscendC

#undef ASC_FIELD

using AscendC::tiling::ConfusionTransposeTiling, AscendC::tiling::PadTiling,
    AscendC::tiling::TopkTiling, AscendC::tiling::UnPadTiling;

namespace optiling {
using AscendC::tiling::ConfusionTransposeTiling, AscendC::tiling::PadTiling,
    AscendC::tiling::TopkTiling, AscendC::tiling::UnPadTiling;
} // namespace optiling

#endif // ASC_ASCENDC_LAYER_ADV_REORDER_TILINGS_H
