//===- ReduceOps.h - Reductions -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_REDUCEOPS_H
#define ASC_DIALECT_IR_REDUCEOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/ReduceOps.h.inc"

namespace mlir::asc {
void registerReduceOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_REDUCEOPS_H
