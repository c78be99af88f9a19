//===- ElementwiseOps.h - Vector arithmetic and fills ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_ELEMENTWISEOPS_H
#define ASC_DIALECT_IR_ELEMENTWISEOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/ElementwiseOps.h.inc"

namespace mlir::asc {
void registerElementwiseOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_ELEMENTWISEOPS_H
