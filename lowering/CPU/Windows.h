//===- Windows.h - Finds each pointer's window, at little cost ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The half of WindowGuards.h that works on LLVM IR.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_WINDOWS_H
#define ASC_LOWERING_CPU_WINDOWS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
class PassBuilder;
} // namespace llvm

namespace mlir::asc::cpu {

// Of asc/abi/window.h.
inline constexpr llvm::StringLiteral kFindWindow = "asc_rt_find_window";
inline constexpr llvm::StringLiteral kGuardAccess = "asc_rt_guard_access";
/// Takes the address of an `asc_abi::AddressRange`, and an access's address and
/// bytes. It stays a call until loops have their final form.
inline constexpr llvm::StringLiteral kIsInRange = "asc.is_in_range";

/// Makes each access use the window of the pointer that its address was
/// computed from: an argument, a variable, or a pointer that was loaded. So an
/// overrun is seen even if it lands wholly in another allocation, and a window
/// is found once for all its accesses. This comes before any optimisation.
void findWindowsAtOrigins(llvm::Module &module);

/// Has the pipeline turn `kIsInRange` into instructions. A loop of scalar code
/// gets one test ahead of it instead, so that it can be vectorised.
void registerRangeTests(llvm::PassBuilder &builder);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_WINDOWS_H
