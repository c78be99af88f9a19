//===- HostCheck.h - Keeps host code and device code apart ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_AST_HOSTCHECK_H
#define ASC_PLUGIN_AST_HOSTCHECK_H

#include "plugin/AST/References.h"

namespace asc_plugin {

/// Reports each direct call of a kernel in `definitions`.
void checkKernelCalls(ReferenceGraph &graph, const Definitions &definitions);

/// Reports each use of a builtin that host code reaches from `roots`.
void checkHostUsesNoBuiltin(ReferenceGraph &graph,
                            llvm::ArrayRef<const clang::ValueDecl *> roots);

} // namespace asc_plugin

#endif // ASC_PLUGIN_AST_HOSTCHECK_H
