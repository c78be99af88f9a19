//===- ReorderOps.h - Gathers, transposes and sorts -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_REORDEROPS_H
#define ASC_DIALECT_IR_REORDEROPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/ReorderOps.h.inc"

namespace mlir::asc {
void registerReorderOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_REORDEROPS_H
