//===- ResolveQueues.cpp - Follows buffers through queues -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If every block takes out of a queue just what it has put in, the queue is
// empty between blocks, and each `deque` gives the buffer of a known `enque`. A
// CPU needs neither call then. `alloc_tensor` and `free_tensor` stay, so buffers
// rotate and run out as before.
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/MemoryOps.h"
#include "dialect/IR/SyncOps.h"
#include "lowering/CPU/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <deque>

using namespace mlir;
using namespace mlir::asc;

/// Each buffer in a queue takes one of the ids of an event.
static constexpr int64_t kEventIds = 8;

namespace {
struct Handover {
  AllocTensorOp buffer;
  EnqueOp enque;
  DequeOp deque;
};
} // namespace

/// Pairs the calls of one block, unless one of them might fault. `uses` are the
/// ops that use the queue or have a region that does, in order.
static LogicalResult pairCalls(ArrayRef<Operation *> uses, int64_t depth,
                               SmallVectorImpl<Handover> &handovers) {
  // The buffers that the block holds, by the allocation that names them.
  llvm::MapVector<Value, AllocTensorOp> held;
  std::deque<Handover> pending;
  const auto take = [&](Value allocation) {
    AllocTensorOp buffer = held.lookup(allocation);
    held.remove_if([&](const auto &entry) { return entry.second == buffer; });
    return buffer;
  };

  for (Operation *op : uses) {
    if (auto alloc = dyn_cast<AllocTensorOp>(op)) {
      held[alloc.getAllocation()] = alloc;
    } else if (auto free = dyn_cast<FreeTensorOp>(op)) {
      if (!take(free.getAllocation()))
        return failure();
    } else if (auto enque = dyn_cast<EnqueOp>(op)) {
      const AllocTensorOp buffer = take(enque.getAllocation());
      if (!buffer || static_cast<int64_t>(pending.size()) == depth)
        return failure();
      pending.push_back({buffer, enque, nullptr});
    } else if (auto deque = dyn_cast<DequeOp>(op)) {
      if (pending.empty())
        return failure();
      Handover &handover = handovers.emplace_back(pending.front());
      pending.pop_front();
      handover.deque = deque;
      held[deque.getAllocation()] = handover.buffer;
      held[handover.buffer.getAllocation()] = handover.buffer;
    } else if (op->getNumRegions() == 0 || !pending.empty()) {
      return failure();
    }
  }
  return success(pending.empty());
}

static void resolve(InitQueueOp queue) {
  llvm::MapVector<Block *, SetVector<Operation *>> uses;
  for (Operation *user : queue->getUsers()) {
    if (!isa<AllocTensorOp, EnqueOp, DequeOp, FreeTensorOp>(user))
      return;
    for (Operation *op = user; !isa<func::FuncOp>(op); op = op->getParentOp())
      uses[op->getBlock()].insert(op);
  }

  SmallVector<Handover> handovers;
  for (auto &[block, ops] : uses) {
    SmallVector<Operation *> ordered = ops.takeVector();
    llvm::sort(ordered, std::mem_fn(&Operation::isBeforeInBlock));
    if (failed(pairCalls(ordered, queue.getDepthAttr().getInt(), handovers)))
      return;
  }
  for (Handover &handover : handovers) {
    handover.deque->replaceAllUsesWith(handover.buffer);
    handover.deque.erase();
    handover.enque.erase();
  }
}

/// Whether the kernel could tell which event ids its queues hold.
static bool seesEventIds(func::FuncOp kernel, ArrayRef<InitQueueOp> queues) {
  DenseMap<std::pair<Position, Position>, int64_t> taken;
  bool sees = false;
  for (InitQueueOp queue : queues) {
    const int64_t depth = queue.getDepthAttr().getInt();
    const int64_t buffers = getConstantIntValue(queue.getNum()).value_or(64);
    sees |= (taken[{queue.getSource(), queue.getTarget()}] +=
             depth == 0 ? buffers : std::min(depth, buffers)) > kEventIds;
  }
  // Unless it only hands them to flags, which a CPU drops.
  kernel.walk([&](Operation *op) {
    sees |= isa<AllocEventIdOp, InitPoolQueueOp>(op);
    if (!isa<FetchEventIdOp>(op))
      return;
    SmallVector<Operation *> users(op->getUsers());
    while (!users.empty()) {
      Operation *user = users.pop_back_val();
      if (isa<CastOpInterface>(user))
        llvm::append_range(users, user->getUsers());
      else
        sees |= !isa<SetFlagOp, WaitFlagOp>(user);
    }
  });
  return sees;
}

namespace {
struct ResolveQueues : PassWrapper<ResolveQueues, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ResolveQueues)

  StringRef getArgument() const override { return "asc-resolve-queues"; }
  StringRef getDescription() const override {
    return "Replace each deque by the buffer that is known to come out";
  }
  void runOnOperation() override {
    SmallVector<InitQueueOp> queues;
    getOperation().walk([&](InitQueueOp op) { queues.push_back(op); });
    if (!seesEventIds(getOperation(), queues))
      llvm::for_each(queues, resolve);
  }
};
} // namespace

std::unique_ptr<Pass> cpu::createResolveQueuesPass() {
  return std::make_unique<ResolveQueues>();
}
