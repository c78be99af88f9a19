//===- UnsetVariables.h - Keeps unset variables from folding --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To LLVM an unset variable is undefined, so it takes on whichever value makes
// the code simplest, and that is mostly the one that the author had in mind.
// The vendor's compiler may choose another. So each variable starts with the
// result of an opaque call, which vanishes wherever the variable is surely set.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_UNSETVARIABLES_H
#define ASC_PLUGIN_DEVICE_UNSETVARIABLES_H

#include "plugin/Reporter.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace asc_plugin {

/// Turns the zeros that Clang was asked to give each variable into marks, or in
/// library code drops them.
void markUnsetVariables(llvm::Module &module, const Reporter &reporter);

/// Turns the marks that are left in a flattened entry into `asc.unset`.
void raiseUnsetMarks(llvm::Function &entry);

/// Makes what is unset undefined after all, for code that compiles only if that
/// folds, and for Ascend. Returns whether there was any.
bool dropUnsetMarks(llvm::Function &entry);

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_UNSETVARIABLES_H
