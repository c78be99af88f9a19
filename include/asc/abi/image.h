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

// The last seven operands have four fields of 16 bits each, lowest first:
// - `options`: `ImageOption`s, the channel padding, the border of channel 3;
// - a channel: its mean, min, var and border;
// - `csc`: a row of the matrix, then its input bias and output bias in a byte
//   each.

/// The bits of the low quarter of `options`.
enum ImageOption : int64_t {
  kImageBorderMask = 3,
  kImageSwapsRb = 4,
  kImageSwapsUv = 8,
  kImageSwapsAx = 16,
  kImageConvertsColours = 32,
};

} // namespace asc_abi

#endif // ASC_ABI_IMAGE_H
