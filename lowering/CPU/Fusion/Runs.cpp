//===- Runs.cpp - Divides the ops of a kernel into chains -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Runs.h"

#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/Pipes.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/Utils/Pointers.h"
#include "lowering/CPU/Fusion/Folds.h"
#include "lowering/CPU/Fusion/Remarks.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// A kernel with more ops would take long to compile, and its code would not
/// stay in the first-level cache, if its loops were unrolled as usual.
static constexpr size_t kManyOps = 800;

/// Whether the ops of `chain` may as well run after `op`.
static bool canSinkPast(const Chain &chain, Operation *op) {
  if (op->getNumRegions() == 0 && isPure(op))
    return true;
  if (isa<ReserveOp, ReleaseOp, PlaceTensorOp, EnterCallOp, LeaveCallOp>(op))
    return true;
  // These touch no tensor, but may fault, or order or read global memory.
  return !chain.writesGlobal() &&
         isa<AllocTensorOp, EnqueOp, DequeOp, FreeTensorOp, FetchEventIdOp,
             FillCmpMaskOp, RequireOp, SetFlagOp, WaitFlagOp, PipeBarrierOp,
             LLVM::LoadOp, arith::DivSIOp, arith::DivUIOp>(op);
}

/// Whether reads of global memory after `op` may rely on those before it being
/// complete, as one does that follows the read of a flag.
static bool ordersReads(Operation *op) {
  if (auto barrier = dyn_cast<PipeBarrierOp>(op))
    return llvm::is_contained({Pipe::ALL, Pipe::MTE2}, barrier.getPipe());
  if (auto wait = dyn_cast<WaitFlagOp>(op))
    return llvm::is_contained({Pipe::S, Pipe::MTE2},
                              Edge::of(wait.getEvent()).to);
  // The next copy into a freed buffer waits for those that have used it.
  return isa<FreeTensorOp>(op);
}

static bool readsGlobal(Operation *op) {
  auto load = dyn_cast<LLVM::LoadOp>(op);
  return load ? !isPrivate(load.getAddr()) : Chain::isCopyIn(op);
}

static bool handsOnValue(const Chain &chain) {
  return llvm::any_of(chain.getLinks(), [](const Chain::Link &link) {
    return llvm::any_of(link.reads, std::mem_fn(&Chain::Use::isForwarded));
  });
}

void Runs::endChain(Chain &chain) {
  ArrayRef<Chain::Link> links = chain.getLinks();
  const auto addChain = [&](ArrayRef<Chain::Link> members) {
    Chain &added = chains.emplace_back(lowerings);
    for (const Chain::Link &link : members)
      if (!added.tryAppend(link.op).empty())
        return chains.pop_back();
  };
  // Only a value to hand on ties ops together.
  const bool isTied = handsOnValue(chain);
  for (; !links.empty(); links = links.drop_front()) {
    const Chain::Link &link = links.front();
    if (Chain::isCopyIn(link.op) && !chain.forwards(link.write.stream))
      continue;
    if (isTied)
      break;
    addChain(link);
  }
  if (!links.empty())
    addChain(links);
  chain = Chain(lowerings);
}

StringRef Runs::tryAppend(Chain &chain, Operation *op) const {
  // Each loop would have its own copy of a reduction's code.
  if (isLong && findFoldedSource(op) && !chain.getLinks().empty())
    return "the kernel is too long";
  // Its first bytes may tell another core that the input is free to be
  // refilled.
  if (polls && Chain::isCopyOut(op) && chain.readsGlobal())
    return "another core may be watching";
  return chain.tryAppend(op);
}

void Runs::findChains(Block &block, FusionRemarks remarks) {
  Chain chain(lowerings);
  // What has ended the chain before, if anything.
  std::string obstacle;
  // Whether the chain's copies in must be complete before the next read.
  bool hasAwaitedReads = false;
  for (Operation &op : block) {
    hasAwaitedReads =
        chain.readsGlobal() && (hasAwaitedReads || ordersReads(&op));
    if (hasAwaitedReads && readsGlobal(&op)) {
      obstacle = "a read of global memory waits for an earlier one";
      endChain(chain);
      hasAwaitedReads = false;
    }
    if (!chain.isCandidate(&op)) {
      if (chain.getLinks().empty() || canSinkPast(chain, &op))
        continue;
      obstacle = describeOp(&op) + " comes in between";
      endChain(chain);
      continue;
    }
    const StringRef reason = tryAppend(chain, &op);
    if (!reason.empty()) {
      obstacle = reason;
      endChain(chain);
      // An op that overlaps itself stays out of any chain.
      chain.tryAppend(&op);
    }
    if (remarks.missed && !obstacle.empty())
      explainObstacle(&op, obstacle);
    obstacle.clear();
  }
  endChain(chain);
}

Runs::Runs(Operation *kernel, FusionRemarks remarks) {
  size_t ops = 0;
  kernel->walk([&](VectorOpInterface) { ++ops; });
  isLong = ops > kManyOps;
  polls = asc::polls(kernel);
  kernel->walk([&](Block *block) { findChains(*block, remarks); });
}
