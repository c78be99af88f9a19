//===- Signature.h - What a kernel may take -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_AST_SIGNATURE_H
#define ASC_PLUGIN_AST_SIGNATURE_H

#include "plugin/Kernel.h"

#include "clang/AST/Decl.h"

namespace asc_plugin {

/// Reports whatever keeps `function` from being a kernel.
bool checkSignature(const clang::FunctionDecl *function);

/// The name and parameters of a kernel's definition, which has been checked.
Kernel describeKernel(const clang::FunctionDecl *definition);

} // namespace asc_plugin

#endif // ASC_PLUGIN_AST_SIGNATURE_H
