//===- Signature.h - A kernel's parameters on the device ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_SIGNATURE_H
#define ASC_LOWERING_ASCEND_SIGNATURE_H

#include "lowering/Ascend/Emit.h"
#include "lowering/Ascend/Names.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <map>

namespace mlir::asc::ascend {

/// The names of the hidden parameters.
inline constexpr StringLiteral kSyncAddress = "asc_sync_address";
inline constexpr StringLiteral kWorkspace = "asc_workspace";

/// A parameter, or a scalar field of one.
struct Variable {
  std::string name;
  /// For a pointer, the whole type.
  std::string type;
};

struct Parameter : Variable {
  /// By their offset in the struct.
  std::map<int64_t, Variable> fields;
};

struct Signature {
  SmallVector<Parameter, 0> parameters;
  /// The definitions of the structs, and what stands between the parentheses.
  std::string types, declaration;
};

/// Takes the hidden parameters from `entry`, and gives it its layout.
Signature makeSignature(func::FuncOp kernel, Entry &entry, Names &globals,
                        Names &locals);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_SIGNATURE_H
