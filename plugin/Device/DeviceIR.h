//===- DeviceIR.h - LLVM IR for kernels and all they reach ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_DEVICEIR_H
#define ASC_PLUGIN_DEVICE_DEVICEIR_H

#include "plugin/AST/References.h"
#include "plugin/Kernel.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace asc_plugin {

/// Has a second code generator emit `reachable`, with line tables for the
/// user's code and with none of the host's flags. For each of `definitions` it
/// adds an entry that calls the kernel and takes structs by address, and names
/// it in `kernels`. Returns null after an error.
std::unique_ptr<llvm::Module>
emitDeviceIR(clang::CompilerInstance &compiler, llvm::LLVMContext &context,
             ReferenceGraph &graph, const Definitions &reachable,
             llvm::ArrayRef<const clang::FunctionDecl *> definitions,
             llvm::MutableArrayRef<Kernel> kernels);

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_DEVICEIR_H
