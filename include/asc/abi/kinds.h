//===- kinds.h - Kernels that have cube cores -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Built objects depend on everything here; asc/abi.h has the conventions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_KINDS_H
#define ASC_ABI_KINDS_H

#include "../abi.h"

namespace asc_abi {

/// The version of a `Kernel` that has an image for cube cores, which an older
/// runtime would take for a vector core's. For each target it has an image for
/// each core of a block: the cube core's, then those of 0, 1 or 2 vector cores.
inline constexpr uint32_t kCubeVersion = 2;

extern "C" {

/// Ends this core's share of the block, as if the kernel had returned.
[[noreturn]] void asc_rt_end_core(Core *core, Site site);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_KINDS_H
