//===- Effects.h - What each op does to the pending accesses --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_EFFECTS_H
#define ASC_DIALECT_TRANSFORMS_SYNC_EFFECTS_H

#include "dialect/Transforms/Sync/Facts.h"

namespace mlir::asc::sync {

/// Whether `touch` and the accesses of `earlier` may need an order.
bool mayConflict(const Facts &facts, const Pending &state, const Touch &touch,
                 const Pending::Key &earlier);

/// Notes that `touch` has been issued.
void record(const Facts &facts, const Touch &touch, Pending &state);

/// Applies a flag, a barrier, a clean or a call on a queue or a TPipe. Returns
/// false for any other op.
bool applySync(const Facts &facts, Operation *op, Pending &state);

/// Ends a turn of `loop`, or all of them.
void leaveLoopSlices(const Facts &facts, Operation *loop, bool forGood,
                     Pending &state);

/// Ends a turn of the tensors that alternate by `slot`.
void endTurn(const Facts &facts, Value slot, Pending &state);

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_EFFECTS_H
