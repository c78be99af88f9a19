//===- ValueOps.h - Views and extents -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_VALUEOPS_H
#define ASC_DIALECT_IR_VALUEOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/ValueOps.h.inc"

namespace mlir::asc {

/// Where a view starts: its offset in a local memory, or its pointer.
inline Value getViewAddress(Value view) {
  if (auto local = view.getDefiningOp<LocalOp>())
    return local.getOffset();
  return view.getDefiningOp<GlobalOp>().getData();
}

void registerValueOps(AscDialect &dialect);

} // namespace mlir::asc

#endif // ASC_DIALECT_IR_VALUEOPS_H
