//===- KindOps.h - The kind of core that runs -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_KINDOPS_H
#define ASC_DIALECT_IR_KINDOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/KindOps.h.inc"

namespace mlir::asc {
void registerKindOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_KINDOPS_H
