//===- CheckOps.h - What the checker is told ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_CHECKOPS_H
#define ASC_DIALECT_IR_CHECKOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/CheckOps.h.inc"

namespace mlir::asc {
void registerCheckOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_CHECKOPS_H
