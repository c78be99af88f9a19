//===- image.h - The runtime's image preprocessing ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Part of the interface that abi.h describes. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_IMAGE_H
#define ASC_ABI_IMAGE_H

#include "../abi.h"

namespace asc_abi {

/// The bits of the low quarter of `options`.
enum ImageOption : int64_t {
  kImageBorderMask = 3,
  kImageSwapsRb = 4,
  kImageSwapsUv = 8,
  kImageSwapsAx = 16,
  kImageConvertsColours = 32,
};

extern "C" {

/// The last seven arguments have four fields of 16 bits each, lowest first:
/// - `options`: `ImageOption`s, the channel padding, the border of channel 3;
/// - a channel: its mean, min, var and border;
/// - `csc`: a row of the matrix, then its input bias and output bias in a byte
///   each.
void asc_rt_load_image_to_local(
    Core *core, Site site, ElementType type, uint8_t *dst, const uint8_t *src0,
    const uint8_t *src1, int64_t pixelBytes, int64_t hasChroma,
    int64_t channels, int64_t width, int64_t height, int64_t x, int64_t y,
    int64_t srcWidth, int64_t top, int64_t bottom, int64_t left, int64_t right,
    int64_t options, int64_t channel0, int64_t channel1, int64_t channel2,
    int64_t csc0, int64_t csc1, int64_t csc2);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_IMAGE_H
