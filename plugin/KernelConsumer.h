//===- KernelConsumer.h - Compiles a translation unit's kernels -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_KERNELCONSUMER_H
#define ASC_PLUGIN_KERNELCONSUMER_H

#include "plugin/Options.h"

#include "clang/AST/ASTConsumer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace asc_plugin {

/// Must see the end of the translation unit before Clang's own generator does.
std::unique_ptr<clang::ASTConsumer>
createKernelConsumer(clang::CompilerInstance &compiler, llvm::StringRef file,
                     Options options);

} // namespace asc_plugin

#endif // ASC_PLUGIN_KERNELCONSUMER_H
