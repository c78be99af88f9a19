//===- isa.h - The names of instruction sets ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_ISA_H
#define ASC_ABI_ISA_H

#include "../abi.h"

namespace asc_abi {

/// As `cpu-isa` takes them, in the order of `CpuIsa`.
inline constexpr const char *kIsaNames[] = {"x86-64", "x86-64-v2", "x86-64-v3",
                                            "x86-64-v4", "neon"};

/// Null for one that a later release has added.
constexpr const char *getName(CpuIsa isa) {
  return isa <= CpuIsa::Neon ? kIsaNames[static_cast<uint32_t>(isa)] : nullptr;
}

} // namespace asc_abi

#endif // ASC_ABI_ISA_H
