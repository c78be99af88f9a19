//===- kinds.h - Kernels that have cube cores -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_KINDS_H
#define ASC_ABI_KINDS_H

#include "../abi.h"

namespace asc_abi {

extern "C" {

/// Ends this core's share of the block, as if the kernel had returned.
[[noreturn]] void asc_rt_end_core(Core *core, Site site);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_KINDS_H
