//===- Pauses.h - Making every loop give way ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_LOOPS_PAUSES_H
#define ASC_LOWERING_CPU_LOOPS_PAUSES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::asc::cpu {

/// On the functions that hold a kernel's own code, and take its core first.
inline constexpr llvm::StringLiteral kKernelCodeAttr = "asc-kernel-code";

/// Has the kernels' loops make the calls of asc/abi/loops.h. Their scalar ops
/// must be inlined. No pass may have moved a load out of a loop yet: that would
/// be wrong if another core writes it, and these calls are what prevents it.
void insertPauses(llvm::Module &module);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_LOOPS_PAUSES_H
