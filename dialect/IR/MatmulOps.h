//===- MatmulOps.h - The ops of adv::Matmul -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_MATMULOPS_H
#define ASC_DIALECT_IR_MATMULOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/MatmulOps.h.inc"

namespace mlir::asc {
void registerMatmulOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_MATMULOPS_H
