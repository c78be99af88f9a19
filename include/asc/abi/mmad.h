//===- mmad.h - What mmad and fixpipe call --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Part of the interface that abi.h describes. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_MMAD_H
#define ASC_ABI_MMAD_H

#include "atomic.h"

namespace asc_abi {

/// What the sums of an `mmad` start from.
enum class MmadStart : int64_t { Zero, Sums, Bias };

/// The values of `unit_flag` that wait for a unit's bit. One also flips it.
inline constexpr int64_t kUnitFlagKeep = 2, kUnitFlagFlip = 3;

/// With fewer fractals of sums than this, the next `mmad` may overtake one.
inline constexpr int64_t kSelfOrderingFractals = 10;

} // namespace asc_abi

#endif // ASC_ABI_MMAD_H
