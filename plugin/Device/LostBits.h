//===- LostBits.h - Follows integers that have lost bits ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This is done before anything is inlined, as only then can the user's
// arithmetic be told from the library's, and no constant has been folded yet. A
// result `x` becomes `fits ? x : mark(x)`, which is `x` again wherever it
// surely fits.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_LOSTBITS_H
#define ASC_PLUGIN_DEVICE_LOSTBITS_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace asc_plugin {

/// Marks the result of each narrowing and of each 32-bit sum or product in the
/// user's code, for when it does not fit.
void markLostBits(llvm::Module &module);

/// Removes those marks from a flattened entry, and has the checker warn where a
/// marked value reaches a count, a stride or an offset. Returns whether there
/// were any, in which case more may fold.
bool warnOfLostBits(llvm::Function &entry);

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_LOSTBITS_H
