//===- PollingLoop.cpp - Loops that may wait for another core -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Analysis/PollingLoop.h"

#include "dialect/IR/CooperateOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace mlir::asc;

/// Whether `view` may be global memory.
static bool isGlobal(Value view) {
  if (!isa<LLVM::LLVMPointerType>(view.getType()))
    return isa<GlobalType>(view.getType());
  while (auto offset = view.getDefiningOp<LLVM::GEPOp>())
    view = offset.getBase();
  return !isa_and_present<LLVM::AllocaOp, LLVM::AddressOfOp>(
      view.getDefiningOp());
}

/// What `argument` gets from the blocks of `loop`.
static SmallVector<Value> getIncoming(BlockArgument argument, CFGLoop &loop) {
  SmallVector<Value> incoming;
  for (BlockOperand &edge : argument.getOwner()->getUses())
    if (loop.contains(edge.getOwner()->getBlock()))
      incoming.push_back(
          cast<BranchOpInterface>(edge.getOwner())
              .getSuccessorOperands(
                  edge.getOperandNumber())[argument.getArgNumber()]);
  return incoming;
}

static void appendCondition(Block *block, SmallVectorImpl<Value> &conditions) {
  if (block->getNumSuccessors() > 1)
    conditions.push_back(block->getTerminator()->getOperand(0));
}

PollingLoop::Values PollingLoop::getSlice(ValueRange roots,
                                          bool withBranches) const {
  Values slice;
  SmallVector<Value> pending(roots);
  while (!pending.empty()) {
    const Value value = pending.pop_back_val();
    if (!isInside(value) || !slice.insert(value))
      continue;
    if (Operation *op = value.getDefiningOp()) {
      llvm::append_range(pending, op->getOperands());
      continue;
    }
    const SmallVector<Value> incoming =
        getIncoming(cast<BlockArgument>(value), loop);
    llvm::append_range(pending, incoming);
    if (incoming.size() > 1 && std::exchange(withBranches, false))
      for (Block *block : loop.blocks())
        appendCondition(block, pending);
  }
  return slice;
}

bool PollingLoop::isCarried(Value value) const {
  return isa<BlockArgument>(value) &&
         value.getParentBlock() == loop.getHeader();
}

/// Whether every turn moves `argument` on.
bool PollingLoop::isCounter(BlockArgument argument) const {
  return llvm::all_of(getIncoming(argument, loop), [&](Value next) {
    Operation *step = next.getDefiningOp();
    return isa_and_present<arith::AddIOp, arith::SubIOp, LLVM::GEPOp>(step) &&
           llvm::is_contained(step->getOperands(), argument) &&
           // A step that is read from memory may well be 0.
           llvm::all_of(step->getOperands(), [&](Value operand) {
             return operand == argument || !isInside(operand);
           });
  });
}

bool PollingLoop::readsSamePlace(Operation *op, Value source) const {
  SmallVector<Value> place = {source};
  if (op->getNumResults() != 0)
    llvm::append_range(place, op->getOperands());
  return llvm::none_of(getSlice(place, /*withBranches=*/false),
                       [&](Value value) { return isCarried(value); });
}

void PollingLoop::visitOp(Operation *op) {
  auto load = dyn_cast<LLVM::LoadOp>(op);
  bypassesCache |=
      isa<DataCacheCleanAndInvalidOp>(op) || (load && load.getVolatile_());
  auto accessOp = dyn_cast<AccessOpInterface>(op);
  if (!accessOp)
    return;
  const bool isCopyIn = accessOp.getIssuePipe() == Pipe::MTE2;
  copiesIn |= isCopyIn;
  for (const Access &access : accessOp.getAccesses()) {
    if (!isCopyIn)
      writes |= access.writes();
    else if (isGlobal(access.getView()))
      recopiesIn |= readsSamePlace(op, access.getView());
  }
}

void PollingLoop::visitInput(Value value) {
  if (isCarried(value)) {
    hasCounter |= isCounter(cast<BlockArgument>(value));
    inputs.push_back(value);
    return;
  }
  auto read = value.getDefiningOp<AccessOpInterface>();
  if (!read)
    return;
  inputs.push_back(value);
  for (const Access &access : read.getAccesses()) {
    if (isGlobal(access.getView())) {
      readsGlobal = true;
      rereadsGlobal |= readsSamePlace(read, access.getView());
    } else if (isa<LocalType>(access.getView().getType())) {
      readsLocal = true;
    }
  }
}

PollingLoop::PollingLoop(CFGLoop &loop) : loop(loop) {
  SmallVector<Value> exits;
  for (Block *block : loop.blocks()) {
    block->walk([&](Operation *op) { visitOp(op); });
    if (loop.isLoopExiting(block))
      appendCondition(block, exits);
  }
  for (const Value value : getSlice(exits, /*withBranches=*/true))
    visitInput(value);
}

PollingLoop::Kind PollingLoop::getKind() const {
  // A loop such as `for (i = 0; i < tiling->count; ++i)` just does its work.
  if (hasCounter)
    return (rereadsGlobal && bypassesCache) || (readsLocal && recopiesIn)
               ? Kind::Bounded
               : Kind::NotPolling;
  // So does one that walks through data, such as a search.
  if (!rereadsGlobal && !(readsGlobal && bypassesCache) &&
      !(readsLocal && copiesIn))
    return Kind::NotPolling;
  const bool hasState =
      llvm::any_of(inputs, [&](Value value) { return isCarried(value); });
  return hasState || writes ? Kind::MayWait : Kind::OnlyWaits;
}
