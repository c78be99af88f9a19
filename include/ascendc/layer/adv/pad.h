//===- pad.h - Widen rows to whole blocks, and back -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_PAD_H
#define ASC_ASCENDC_LAYER_ADV_PAD_H

#include "../../../asc/adv/pad.h"
#include "vendor_call.h"

namespace AscendC {

struct PadParams {
  constexpr PadParams() = default;
  constexpr PadParams(uint16_t leftPad, uint16_t rightPad, int32_t padValue)
      : leftPad(leftPad), rightPad(rightPad), padValue(padValue) {}

  uint16_t leftPad = 0, rightPad = 0;
  int32_t padValue = 0;
};

struct UnPadParams {
  constexpr UnPadParams() = default;
  constexpr UnPadParams(uint16_t leftPad, uint16_t rightPad)
      : leftPad(leftPad), rightPad(rightPad) {}

  uint16_t leftPad = 0, rightPad = 0;
};

/// Rows that are not whole blocks grow at both ends. Others keep their width,
/// and the padding overwrites what follows their original width.
template <class T>
ASC_BUILTIN void Pad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const PadParams &params,
                     const detail::OptionalScratch &sharedTmpBuffer,
                     const PadTiling &tiling) {
  const int64_t width = tiling.srcWidth;
  const bool grows = width % detail::kPerBlock<T> != 0;
  const int64_t left = grows ? params.leftPad : 0;
  const int64_t columns = grows ? +width : +tiling.srcOriWidth;
  const int64_t padded = left + columns + params.rightPad;
  asc::detail::require(grows ? padded % detail::kPerBlock<T> == 0
                             : padded <= width,
                       "'Pad' must give rows of whole blocks");
  asc::adv::pad(dst, src, {tiling.srcHeight, columns, width}, left,
                params.rightPad, static_cast<T>(params.padValue),
                ASC_DETAIL_CALL(Pad, sharedTmpBuffer,
                                grows ? detail::kLeastPadScratch : 0));
}

template <class T>
ASC_BUILTIN void Pad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const PadParams &params, const PadTiling &tiling) {
  AscendC::Pad(dst, src, params, detail::OptionalScratch(), tiling);
}

/// Drops the end of each row. The 910B ignores `leftPad`.
template <class T>
ASC_BUILTIN void UnPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const UnPadParams &params, const UnPadTiling &tiling) {
  const int64_t width = tiling.srcWidth, kept = width - params.rightPad;
  asc::detail::require(
      (width % detail::kPerBlock<T> == 0) & (kept >= 0),
      "'UnPad' needs rows of whole blocks, no shorter than 'rightPad'");
  asc::adv::unpad(dst, src, {tiling.srcHeight, kept, width},
                  ASC_DETAIL_CALL(UnPad, {}));
}

template <class T>
ASC_BUILTIN void UnPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const UnPadParams &params,
                       const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,
                       const UnPadTiling &tiling) {
  AscendC::UnPad(dst, src, params, tiling);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_PAD_H
