//===- PointedStructs.h - The structs behind a pointer --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_AST_POINTEDSTRUCTS_H
#define ASC_PLUGIN_AST_POINTEDSTRUCTS_H

#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/SetVector.h"

namespace asc_plugin {

using Structs = llvm::SmallSetVector<const clang::CXXRecordDecl *, 2>;

/// The structs as which a kernel reads what `parameter` points to: its pointee,
/// or those that casts and Ascend C's `GET_TILING_DATA` name, also in the
/// functions that the pointer is passed to.
Structs findPointedStructs(const clang::ParmVarDecl *parameter);

} // namespace asc_plugin

#endif // ASC_PLUGIN_AST_POINTEDSTRUCTS_H
