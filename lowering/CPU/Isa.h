//===- Isa.h - Choosing an instruction set --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_ISA_H
#define ASC_LOWERING_CPU_ISA_H

#include "asc/abi.h"

#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

namespace mlir::asc::cpu {

/// The instruction set called `name` on `triple`; `native` is this machine's.
llvm::Expected<asc_abi::CpuIsa> parseIsa(const llvm::Triple &triple,
                                         llvm::StringRef name);

/// The instruction set for a host that is compiled with the features for which
/// `hasFeature` holds: x86-64-v3 or NEON, or the host's if that is higher.
asc_abi::CpuIsa
getDefaultIsa(const llvm::Triple &triple,
              llvm::function_ref<bool(llvm::StringRef)> hasFeature);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_ISA_H
