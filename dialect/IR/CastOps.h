//===- CastOps.h - Conversions and quantisation ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_CASTOPS_H
#define ASC_DIALECT_IR_CASTOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/CastOps.h.inc"

namespace mlir::asc {
void registerCastOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_CASTOPS_H
