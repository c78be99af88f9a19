//===- CooperateOps.h - Cores that wait for each other --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_COOPERATEOPS_H
#define ASC_DIALECT_IR_COOPERATEOPS_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {

template <class ConcreteOp>
class Cooperates : public OpTrait::TraitBase<ConcreteOp, Cooperates> {};

/// The accesses of an `Asc_SlotOp` whose last operand counts the cores. In UB
/// it takes a copy of their slots.
Accesses accessAllSlots(OpOperand &gm, OpOperand &ub, OpOperand &cores);
/// The same, and `effect` on the number of the round in the slot behind that.
Accesses accessTurns(OpOperand &gm, OpOperand &ub, OpOperand &cores,
                     Effect effect);
/// The accesses of an `Asc_SlotOp` whose last operand picks a slot.
Accesses accessOneSlot(OpOperand &gm, OpOperand &ub, OpOperand &slot);

/// Whether the blocks of `kernel` may wait for each other.
inline bool cooperates(Operation *kernel) {
  const auto stop = [](Operation *op) {
    return op->hasTrait<Cooperates>() ? WalkResult::interrupt()
                                      : WalkResult::advance();
  };
  return kernel->walk(stop).wasInterrupted();
}

/// Whether `kernel` has a loop that may wait for a write to global memory.
bool polls(Operation *kernel);

void registerCooperateOps(AscDialect &dialect);

} // namespace mlir::asc

#define GET_OP_CLASSES
#include "dialect/IR/CooperateOps.h.inc"

#endif // ASC_DIALECT_IR_COOPERATEOPS_H
