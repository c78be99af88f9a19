//===- CompareOps.h - Comparisons and selection ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_COMPAREOPS_H
#define ASC_DIALECT_IR_COMPAREOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/CompareOps.h.inc"

namespace mlir::asc {
void registerCompareOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_COMPAREOPS_H
