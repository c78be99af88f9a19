//===- ReduceOps.h - Reductions -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_REDUCEOPS_H
#define ASC_DIALECT_IR_REDUCEOPS_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {

/// What a repeat of `whole_reduce_max` or `whole_reduce_min` writes.
enum class ReduceOrder : uint8_t {
  ValueIndex,
  IndexValue,
  OnlyValue,
  OnlyIndex,
};

/// The operands of an `Asc_RepeatReduceOp` that its accesses depend on.
struct RepeatReduction {
  OpOperand &dst, &src, &dstRepStride;
};

// The accesses that classes of ops share: first `dst`, then `src`.
Accesses getExtremeAccesses(OpOperand &dst, OpOperand &src, OpOperand &scratch,
                            OpOperand &calIndex, OpOperand &scratchBytes);
Accesses getWholeAccesses(const RepeatReduction &op, ReduceOrder order);
Accesses getGroupAccesses(const RepeatReduction &op, int64_t groupLanes,
                          OpOperand &lanes, OpOperand &lastLanes);

} // namespace mlir::asc

#define GET_OP_CLASSES
#include "dialect/IR/ReduceOps.h.inc"

namespace mlir::asc {
void registerReduceOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_REDUCEOPS_H
