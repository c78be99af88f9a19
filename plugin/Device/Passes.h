//===- Passes.h - From a call tree to one function a kernel ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_PASSES_H
#define ASC_PLUGIN_DEVICE_PASSES_H

#include "plugin/Kernel.h"

namespace llvm {
class DominatorTree;
class Function;
class Instruction;
class Loop;
class LoopInfo;
class Module;
class Value;
} // namespace llvm

namespace asc_plugin {

struct FlattenOptions {
  /// Whether `printf` and dumps print.
  bool isOutputOn;
  /// Whether to warn of what the vendor's compiler rejects.
  bool warnsOfScalars;
  bool isChecked;
};

/// Inlines and simplifies until each entry is one function in SSA form, and
/// checks that a device can run it. Then the module holds only the entries and
/// the constants and builtins that they use. Returns false after an error.
bool flattenKernels(llvm::Module &module, llvm::MutableArrayRef<Kernel> kernels,
                    FlattenOptions options, Reporter &reporter);

/// Rewrites a long function so that SROA takes less time on its variables.
void prepareForPromotion(llvm::Function &function);

/// Replaces loads of the virtual table of an object that `function` constructs
/// by that table. Returns whether there was such a load.
bool devirtualize(llvm::Function &function, const llvm::DominatorTree &tree);

/// Gives kernels their own `memcpy`, `memcmp`, `strlen`, `sqrt` and their like.
void defineCFunctions(llvm::Module &module);

/// Answers each `__builtin_object_size` of a flat entry, since the question
/// keeps its object in memory. Returns whether there was one.
bool resolveObjectSizes(llvm::Function &entry);

/// Inserts what `assert` calls when its condition `text` is false.
void createFailedAssertion(llvm::Instruction &before, llvm::Value *text);

/// Turns `abort`, and the failures of the standard library's assertions, into
/// failures of `assert`.
void replaceLibraryFailures(llvm::Module &module);

/// Lets the path of a failed `assert` go on, which at run time it never does.
/// As an exit, it would skip the ends of automatic tensors and so keep them
/// alive.
void rejoinFailedAssertions(llvm::Function &entry);

/// Keeps what `asc::printf` does on the host out of kernels.
void hidePrintBody(llvm::Module &module);

/// Turns the calls in a flattened entry that print into builtins, or without
/// `isOutputOn` drops them. Returns false after an error.
bool replacePrints(llvm::Function &entry, bool isOutputOn, const Kernel &kernel,
                   Reporter &reporter);

/// Marks the conversions from and to `bfloat16` that the user has written.
void markBFloatCasts(llvm::Module &module);

/// Removes those marks from a flattened entry. In a `__global__` kernel, it
/// warns of the conversions that have not folded.
void reportBFloatCasts(llvm::Function &entry, const Kernel &kernel,
                       Reporter &reporter);

/// Makes arithmetic round to nearest and raise nothing. Clang marks functions
/// as strict while it parses them, which no later option undoes.
void dropStrictFloat(llvm::Function &function);

/// Gives `entry` its own copy of `asc::detail::registers` and of each
/// `__BLOCK_LOCAL__` variable.
void localizeVariables(llvm::Function &entry);

/// Turns the loads and stores of scalars through `__ubuf__` pointers into
/// builtins.
void lowerUbAccesses(llvm::Module &module);

/// What is wrong with how `instruction` uses a pointer into local memory.
std::string checkLocalPointers(const llvm::Instruction &instruction);

/// Moves what `KERNEL_TASK_TYPE` says from a flattened entry into `kernel`.
/// Returns false after an error.
bool takeDeclaredKind(llvm::Function &entry, Kernel &kernel,
                      Reporter &reporter);

/// Has cube cores run each of `cubeKernels` in place of the same one among
/// `kernels`. Both modules are flattened.
void addCubeBodies(llvm::Module &module, llvm::ArrayRef<Kernel> kernels,
                   std::unique_ptr<llvm::Module> cubeModule,
                   llvm::ArrayRef<Kernel> cubeKernels);

/// Whether `loop` calls the builtin `name`.
bool hasBuiltin(const llvm::Loop &loop, llvm::StringRef name);

/// Asks for full unrolling of the loops that construct or destroy arrays of
/// automatic tensors. Returns whether there is one.
bool markTensorArrayLoops(const llvm::LoopInfo &loops);

/// Gives each automatic tensor its id.
void numberAutomaticTensors(llvm::Function &entry);

/// Warns if the variables of a flattened entry overflow the chip's stack.
void warnOfLargeStack(llvm::Function &entry, const Kernel &kernel,
                      Reporter &reporter);

/// Reports what a device cannot do in a flattened entry.
bool checkLegality(llvm::Function &entry, const llvm::LoopInfo &loops,
                   const Kernel &kernel, Reporter &reporter);

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_PASSES_H
