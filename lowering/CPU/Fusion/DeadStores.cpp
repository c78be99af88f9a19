//===- DeadStores.cpp - Results that nothing reads from UB ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/DeadStores.h"

#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CopyOps.h"
#include "dialect/IR/MemoryOps.h"
#include "dialect/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

static bool neverReusesBuffers(Operation *kernel) {
  int pipes = 0;
  bool reuses = false;
  kernel->walk([&](Operation *op) {
    pipes += isa<InitPipeOp>(op) ? 1 : 0;
    reuses |=
        isa<ResetPipeOp>(op) ||
        (isa<InitPipeOp>(op) && op->getParentOfType<LoopLikeOpInterface>());
  });
  return pipes <= 1 && !reuses;
}

DeadStores::Owner DeadStores::findOwner(Value view) const {
  const Value allocation = view.getDefiningOp<LocalOp>().getAllocation();
  IntegerAttr id;
  if (matchPattern(allocation, m_Constant(&id)))
    return id.getInt() < 0 ? Owner(id) : nullptr;
  Operation *op = allocation.getDefiningOp();
  if (isa_and_present<AllocTensorOp, DequeOp>(op))
    op = op->getOperand(0).getDefiningOp();
  return hasFixedBuffers && isa_and_present<InitBufferOp, InitQueueOp>(op)
             ? Owner(op)
             : nullptr;
}

bool DeadStores::addReader(Value view, Operation *reader) {
  return isa<LocalType>(view.getType()) &&
         readers.try_emplace(findOwner(view), reader).second;
}

Operation *DeadStores::findReader(Value view) const {
  const Owner owner = findOwner(view);
  if (!owner)
    return view.getDefiningOp();
  if (Operation *reader = readers.lookup(owner))
    return reader;
  return readers.lookup(nullptr);
}

/// A `data_copy` whose length is no multiple of a block leaves its last elements
/// as they were, and the ops after it read those. That goes unseen as long as
/// they end in another such copy, which drops them again.
bool DeadStores::addReadersOfDroppedTails(const Chain &chain) {
  const auto showsTail = [&](const Chain::Link &link, int64_t bits) {
    const Chain::Stream &stream = chain.getStreams()[link.write.stream];
    if (!stream.isGlobal())
      return findReader(link.write.operand->get()) != nullptr;
    return !isa<DataCopyOp>(link.op) || stream.bits > bits;
  };

  bool changed = false;
  const std::optional<int64_t> count = getConstantIntValue(chain.getCount());
  for (const Chain::Link &copy : chain.getLinks()) {
    const int64_t bits = chain.getStreams()[copy.write.stream].bits;
    if (!isa<DataCopyOp>(copy.op) ||
        (count && *count * bits % (8 * asc_abi::kBlockBytes) == 0))
      continue;
    if (llvm::any_of(chain.getLinks(), [&](const Chain::Link &link) {
          return showsTail(link, bits);
        }))
      changed |= addReader(copy.write.operand->get(), copy.op);
  }
  return changed;
}

DeadStores::DeadStores(Operation *kernel, ArrayRef<Chain> chains)
    : hasFixedBuffers(neverReusesBuffers(kernel)) {
  DenseSet<OpOperand *> forwarded;
  for (const Chain &chain : chains)
    for (const Chain::Link &link : chain.getLinks())
      for (const Chain::Use &read : link.reads)
        if (read.isForwarded)
          forwarded.insert(read.operand);

  kernel->walk([&](AccessOpInterface op) {
    for (const Access &access : op.getAccesses())
      if (access.effect != Effect::Write && !forwarded.contains(access.operand))
        addReader(access.getView(), op);
  });

  // The runtime looks at UB to tell a loop that works from one that is stuck.
  kernel->walk([&](PollOp op) { readers.try_emplace(nullptr, op); });

  for (bool changed = true; changed;) {
    changed = false;
    for (const Chain &chain : chains)
      changed |= addReadersOfDroppedTails(chain);
  }
}
