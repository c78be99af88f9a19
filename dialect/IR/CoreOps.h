//===- CoreOps.h - The scalar unit ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_COREOPS_H
#define ASC_DIALECT_IR_COREOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/CoreOps.h.inc"

namespace mlir::asc {
void registerCoreOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_COREOPS_H
