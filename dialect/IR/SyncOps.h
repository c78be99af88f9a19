//===- SyncOps.h - Flags, barriers and event ids --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_SYNCOPS_H
#define ASC_DIALECT_IR_SYNCOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/SyncOps.h.inc"

namespace mlir::asc {
void registerSyncOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_SYNCOPS_H
