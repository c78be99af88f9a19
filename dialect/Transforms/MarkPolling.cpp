//===- MarkPolling.cpp - Marks the loops and reads that poll --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Analysis/PollingLoop.h"
#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/ValueOps.h"
#include "dialect/Transforms/Passes.h"
#include "dialect/Utils/Locations.h"

#include "mlir/IR/Dominance.h"

namespace mlir::asc {
#define GEN_PASS_DEF_MARKPOLLINGPASS
#include "dialect/Transforms/Passes.h.inc"
} // namespace mlir::asc

using namespace mlir;
using namespace mlir::asc;

/// Whether `a` and `b` are computed alike from the same values.
static bool isSame(Value a, Value b, int depth = 8) {
  if (a == b)
    return true;
  Operation *left = a.getDefiningOp(), *right = b.getDefiningOp();
  return depth > 0 && left && right && isMemoryEffectFree(left) &&
         OperationEquivalence::isEquivalentTo(
             left, right,
             [&](Value x, Value y) { return success(isSame(x, y, depth - 1)); },
             nullptr, OperationEquivalence::IgnoreLocations);
}

/// Whether `op` is a turn of `poll` that stands outside its loop.
static bool readsAlike(Operation *op, Operation *poll) {
  if (op->getName() != poll->getName())
    return false;
  if (op->getLoc() == poll->getLoc())
    return true;
  // Copies may put what they read in different places.
  return op->getNumOperands() == poll->getNumOperands() &&
         llvm::all_of_zip(op->getOperands(), poll->getOperands(),
                          [](Value a, Value b) {
                            return isa<LocalType>(a.getType()) || isSame(a, b);
                          });
}

/// The read that decides whether the loop at `header` is entered at all.
static Operation *findFirstPoll(Operation *poll, Block *header,
                                DominanceInfo &dominance) {
  // The block with that read, and those that prepare the loop.
  constexpr int kBlocksBefore = 3;
  DominanceInfoNode *node = dominance.getNode(header)->getIDom();
  for (int i = 0; node && i < kBlocksBefore; ++i, node = node->getIDom())
    for (Operation &op : llvm::reverse(*node->getBlock())) {
      if (op.hasTrait<Cooperates>())
        return nullptr;
      if (readsAlike(&op, poll))
        return &op;
    }
  return nullptr;
}

/// Tells the checker which reads are meant to race with other cores' writes.
static void markPolls(CFGLoop &loop, const PollingLoop &polling,
                      DominanceInfo &dominance) {
  for (Operation *poll : polling.getPolls())
    for (Operation *op :
         {poll, findFirstPoll(poll, loop.getHeader(), dominance)})
      if (op)
        op->setAttr(kPollingAttr, UnitAttr::get(op->getContext()));
}

/// As a rule, the header's branch has the line of the `while` or `for`.
static Location getLocation(const CFGLoop &loop) {
  for (Block *block : loop.blocks())
    if (!getFrames(block->getTerminator()->getLoc()).empty())
      return block->getTerminator()->getLoc();
  return loop.getHeader()->getTerminator()->getLoc();
}

namespace {
struct MarkPolling : asc::impl::MarkPollingPassBase<MarkPolling> {
  void runOnOperation() override {
    Region &body = getOperation().getBody();
    if (body.empty() || body.hasOneBlock())
      return;
    auto &dominance = getAnalysis<DominanceInfo>();
    const CFGLoopInfo loops(dominance.getDomTree(&body));
    SmallVector<std::pair<CFGLoop *, bool>> marked;
    for (CFGLoop *loop : loops.getLoopsInPreorder()) {
      const PollingLoop polling(*loop);
      if (!polling.polls())
        continue;
      markPolls(*loop, polling, dominance);
      marked.emplace_back(loop, polling.isUncached());
    }
    // Only at the end, as the op would count as a wait through the library.
    for (const auto [loop, isUncached] : marked) {
      auto builder = OpBuilder::atBlockBegin(loop->getHeader());
      PollOp::create(builder, getLocation(*loop), isUncached ? 1 : 0);
    }
  }
};
} // namespace
