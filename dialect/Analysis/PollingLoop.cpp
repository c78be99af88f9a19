//===- PollingLoop.cpp - Loops that may wait for another core -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Analysis/PollingLoop.h"

#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/ValueOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace mlir::asc;

/// The pointer that `view` is an offset from.
static Value getBuffer(Value view) {
  while (isa_and_present<GlobalOp, LLVM::GEPOp>(view.getDefiningOp()))
    view = view.getDefiningOp()->getOperand(0);
  return view;
}

/// Whether `view` may be global memory.
static bool isGlobal(Value view) {
  if (!isa<LLVM::LLVMPointerType>(view.getType()))
    return isa<GlobalType>(view.getType());
  return !isa_and_present<LLVM::AllocaOp, LLVM::AddressOfOp>(
      getBuffer(view).getDefiningOp());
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

PollingLoop::Values PollingLoop::getSlice(ValueRange roots, bool withBranches,
                                          bool stopAtWraps) const {
  Values slice;
  SmallVector<Value> pending(roots);
  while (!pending.empty()) {
    const Value value = pending.pop_back_val();
    if (!isInside(value) || !slice.insert(value) ||
        (stopAtWraps && wraps(value)))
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

/// Whether `value` is as `i % n` or `i & 7`, and so comes round again.
bool PollingLoop::wraps(Value value) const {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::RemSIOp, arith::RemUIOp>(op))
    return !isInside(op->getOperand(1));
  APInt mask;
  return isa_and_present<arith::AndIOp>(op) &&
         matchPattern(op->getOperand(1), m_ConstantInt(&mask)) && mask.isMask();
}

/// Whether its only state is a place that moves on if a test of global memory
/// says so, as in `if (flags[i] != 0) ++i`.
bool PollingLoop::isCursor() const {
  if (carried.size() != 1)
    return false;
  const Values step =
      getSlice(getIncoming(cast<BlockArgument>(carried.front()), loop),
               /*withBranches=*/true);
  return llvm::any_of(globalReads, [&](Value read) {
    return step.contains(read) &&
           llvm::all_of(read.getUsers(),
                        llvm::IsaPred<arith::CmpIOp, arith::CmpFOp>);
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
  bypassesCache |= isa<DataCacheCleanAndInvalidOp>(op) ||
                   op->hasAttr(kUncachedAttr) || (load && load.getVolatile_());
  cooperates |= op->hasTrait<Cooperates>();
  auto accessOp = dyn_cast<AccessOpInterface>(op);
  if (!accessOp)
    return;
  const bool isCopyIn = accessOp.getIssuePipe() == Pipe::MTE2;
  for (const Access &access : accessOp.getAccesses()) {
    if (!isCopyIn) {
      writes |= access.writes();
    } else if (isGlobal(access.getView())) {
      copySources.push_back(access.getView());
      copiesIn.push_back(op);
      (readsSamePlace(op, access.getView()) ? recopiesIn : copiesOnwards) =
          true;
    }
  }
}

void PollingLoop::visitRead(Value value) {
  auto read = value.getDefiningOp<AccessOpInterface>();
  if (!read)
    return;
  inputs.insert(value);
  for (const Access &access : read.getAccesses()) {
    if (isGlobal(access.getView())) {
      globalReads.push_back(value);
      polledBuffers.insert(getBuffer(access.getView()));
      rereadsGlobal |= readsSamePlace(read, access.getView());
    } else if (isa<LocalType>(access.getView().getType())) {
      readsLocal = true;
    }
  }
}

/// A loop that writes the buffer it polls may end itself, so what decides those
/// writes counts too.
void PollingLoop::addOwnWrites() {
  SmallVector<Value> roots;
  for (Block *block : loop.blocks())
    for (AccessOpInterface op : block->getOps<AccessOpInterface>())
      for (const Access &access : op.getAccesses())
        if (access.writes() &&
            polledBuffers.contains(getBuffer(access.getView())))
          llvm::append_range(roots, op->getOperands());
  if (roots.empty())
    return;
  for (Block *block : loop.blocks())
    appendCondition(block, roots);
  for (const Value value : getSlice(roots, /*withBranches=*/false))
    if (isCarried(value) || value.getDefiningOp<AccessOpInterface>())
      inputs.insert(value);
}

PollingLoop::PollingLoop(CFGLoop &loop) : loop(loop) {
  SmallVector<Value> exits;
  for (Block *block : loop.blocks()) {
    block->walk([&](Operation *op) { visitOp(op); });
    if (loop.isLoopExiting(block))
      appendCondition(block, exits);
  }
  const Values direct =
      getSlice(exits, /*withBranches=*/true, /*stopAtWraps=*/true);
  for (const Value value : getSlice(exits, /*withBranches=*/true)) {
    if (wraps(value))
      inputs.insert(value);
    visitRead(value);
    // A wait with a timeout is never stuck.
    if (value.getDefiningOp<GetSystemCycleOp>()) {
      readsClock = true;
      inputs.insert(value);
    }
    if (!isCarried(value))
      continue;
    carried.push_back(value);
    const bool counts = isCounter(cast<BlockArgument>(value));
    if (counts && !direct.contains(value))
      continue;
    hasCounter |= counts;
    inputs.insert(value);
  }
  if (readsLocal)
    for (const Value source : copySources)
      if (isInside(source) && source.getDefiningOp<GlobalOp>())
        inputs.insert(source);
  addOwnWrites();
}

SmallVector<Operation *> PollingLoop::getPolls() const {
  SmallVector<Operation *> polls;
  if (cooperates)
    return polls;
  for (const Value read : globalReads)
    polls.push_back(read.getDefiningOp());
  if (readsLocal)
    llvm::append_range(polls, copiesIn);
  return polls;
}

PollingLoop::Kind PollingLoop::getKind() const {
  // A loop such as `for (i = 0; i < tiling->count; ++i)` just does its work.
  if (hasCounter)
    return (rereadsGlobal && bypassesCache) || (readsLocal && recopiesIn)
               ? Kind::Bounded
               : Kind::NotPolling;
  // So does one that walks through data, such as a search.
  const bool pollsScalars =
      rereadsGlobal || (!globalReads.empty() && bypassesCache) || isCursor();
  if (!pollsScalars && (!readsLocal || copySources.empty()))
    return Kind::NotPolling;
  const bool hasState = !carried.empty() || copiesOnwards || readsClock;
  return hasState || writes ? Kind::MayWait : Kind::OnlyWaits;
}
