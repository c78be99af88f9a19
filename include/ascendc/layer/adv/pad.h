//===- pad.h - Widen rows to whole blocks, and back -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_PAD_H
#define ASC_ASCENDC_LAYER_ADV_PAD_H

#include "library_call.h"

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
  const int64_t padFrom = grows ? left + width : tiling.srcOriWidth;
  const int64_t padTo = padFrom + params.rightPad;
  const int64_t pitch = grows ? padTo : width;
  asc::detail::require((pitch % detail::kPerBlock<T> == 0) & (padTo <= pitch),
                       "'Pad' must give rows of whole blocks");
  const auto value = static_cast<T>(params.padValue);
  using detail::InPlace;
  detail::runCallWithScalars(
      ASC_DETAIL_TEXTS(Pad), sharedTmpBuffer,
      grows ? detail::kLeastPadScratch : 0,
      {detail::result(dst, tiling.srcHeight * pitch),
       detail::source(src, tiling.srcHeight * width,
                      grows ? InPlace::Wrong : InPlace::Allowed)},
      [&](const detail::Scratch &) {
        for (int64_t row = 0; row < tiling.srcHeight; ++row)
          for (int64_t i = 0; i < pitch; ++i) {
            const bool isPad = i < left || (i >= padFrom && i < padTo);
            dst.set_value((row * pitch) + i,
                          isPad ? value
                                : src.get_value((row * width) + i - left));
          }
      });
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
  detail::runCallWithScalars(
      ASC_DETAIL_TEXTS(UnPad), {}, 0,
      {detail::result(dst, tiling.srcHeight * kept),
       detail::source(src, tiling.srcHeight * width, detail::InPlace::Allowed)},
      [&](const detail::Scratch &) {
        for (int64_t row = 0; row < tiling.srcHeight; ++row)
          for (int64_t i = 0; i < kept; ++i)
            dst.set_value((row * kept) + i, src.get_value((row * width) + i));
      });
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
