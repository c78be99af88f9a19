//===- FusionOps.h - Several ops as one loop ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_FUSIONOPS_H
#define ASC_DIALECT_IR_FUSIONOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/FusionOps.h.inc"

namespace mlir::asc {
void registerFusionOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_FUSIONOPS_H
