//===- MmadOps.h - Matrix products, and their way out ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_MMADOPS_H
#define ASC_DIALECT_IR_MMADOPS_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {
void registerMmadOps(AscDialect &dialect);
} // namespace mlir::asc

#define GET_OP_CLASSES
#include "dialect/IR/MmadOps.h.inc"

#endif // ASC_DIALECT_IR_MMADOPS_H
