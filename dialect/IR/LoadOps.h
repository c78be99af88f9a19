//===- LoadOps.h - Loads of the cube core ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_LOADOPS_H
#define ASC_DIALECT_IR_LOADOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/LoadOps.h.inc"

namespace mlir::asc {
void registerLoadOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_LOADOPS_H
