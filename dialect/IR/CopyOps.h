//===- CopyOps.h - Copies -------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_COPYOPS_H
#define ASC_DIALECT_IR_COPYOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/CopyOps.h.inc"

namespace mlir::asc {
void registerCopyOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_COPYOPS_H
