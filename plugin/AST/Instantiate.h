//===- Instantiate.h - Kernel templates for a fixed tiling key ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_AST_INSTANTIATE_H
#define ASC_PLUGIN_AST_INSTANTIATE_H

#include "clang/AST/DeclBase.h"

namespace clang {
class Sema;
} // namespace clang

namespace asc_plugin {

/// Instantiates the kernel templates that `decl` defines or contains, if the
/// headers have decoded `-DTILING_KEY_VAR=N` into their arguments.
void instantiateForTilingKey(clang::Sema &sema, clang::Decl *decl);

} // namespace asc_plugin

#endif // ASC_PLUGIN_AST_INSTANTIATE_H
