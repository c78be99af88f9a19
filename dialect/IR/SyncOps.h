//===- SyncOps.h - Flags, barriers and event ids --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_SYNCOPS_H
#define ASC_DIALECT_IR_SYNCOPS_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {

/// On a kernel: it is `[[asc::manual_sync]]`.
inline constexpr StringLiteral kManualSyncAttr = "asc.manual_sync";
/// On an op that the compiler has added: the number of its sync, from 1 on.
inline constexpr StringLiteral kInsertedAttr = "asc.inserted";

} // namespace mlir::asc

#define GET_OP_CLASSES
#include "dialect/IR/SyncOps.h.inc"

namespace mlir::asc {
void registerSyncOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_SYNCOPS_H
