//===- Prefetch.cpp - Which loop fetches the next tile --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Prefetch.h"

#include "dialect/IR/ElementwiseOps.h"
#include "dialect/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// Roughly, in additions per lane.
static int64_t estimateCost(const Chain &chain) {
  int64_t cost = 0;
  for (const Chain::Link &link : chain.getLinks())
    cost += isa<ExpOp, LnOp>(link.op) ? 12 : 1;
  return cost;
}

Prefetches::Prefetches(Operation *kernel, const Owners &owners,
                       ArrayRef<Chain> chains) {
  DenseMap<Operation *, const Chain *> byLastOp;
  for (const Chain &chain : chains)
    if (!chain.readsGlobal())
      byLastOp[chain.getLinks().back().op] = &chain;

  DenseMap<Owner, Operation *> lastCopies;
  llvm::MapVector<Operation *, std::pair<const Chain *, unsigned>> longest;
  kernel->walk([&](Operation *op) {
    if (Chain::isCopyIn(op) && op->getParentOfType<LoopLikeOpInterface>())
      lastCopies[owners.find(cast<RowCopyOpInterface>(op).getDst())] = op;
    const Chain *chain = byLastOp.lookup(op);
    if (!chain)
      return;
    for (const Chain::Link &link : chain->getLinks()) {
      for (const Chain::Use &read : link.reads) {
        Operation *copy = lastCopies.lookup(owners.find(read.operand->get()));
        if (read.isForwarded || !copy ||
            !copy->getBlock()->findAncestorOpInBlock(*op))
          continue;
        auto &best = longest[copy];
        if (!best.first || estimateCost(*chain) >= estimateCost(*best.first))
          best = {chain, read.stream};
      }
    }
  });
  for (const auto &[copy, best] : longest)
    byChain.try_emplace(best.first, Prefetch{copy, best.second});
}

Value Prefetches::Prefetch::buildAddress(ImplicitLocOpBuilder &builder,
                                         const Chain &chain) const {
  auto rows = cast<RowCopyOpInterface>(copy);
  const Value tile = getViewAddress(rows.getDst());
  const Value data = getViewAddress(rows.getSrc());
  const Expr start(builder, chain.getStreams()[stream].getAddress());
  return LLVM::GEPOp::create(
      builder, data.getType(), builder.getI8Type(), data,
      Value(start - tile + rows.getRowBytesMutable().get()));
}
