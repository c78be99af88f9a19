//===- SourceOps.h - Pieces of emitted source -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_SOURCEOPS_H
#define ASC_DIALECT_IR_SOURCEOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/SourceOps.h.inc"

namespace mlir::asc {
void registerSourceOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_SOURCEOPS_H
