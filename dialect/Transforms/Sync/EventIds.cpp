//===- EventIds.cpp - The event ids that a kernel leaves free -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Transforms/Sync/EventIds.h"

#include "dialect/Analysis/BorrowedEvents.h"
#include "dialect/Transforms/Sync/Facts.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::sync;

static constexpr int64_t kIds = asc_abi::kArchitecture.eventIds;
/// The vendor reserves the last two.
static constexpr unsigned kUsableIds = 0x3f;

static unsigned getLowest(int64_t count) {
  return (1U << std::clamp<int64_t>(count, 0, kIds)) - 1;
}

/// The ids that `id` may be, unless it is from the TPipe.
static unsigned findPossibleIds(Value id, int depth = 6) {
  if (const std::optional<int64_t> constant = getConstantIntValue(id))
    return 1U << (*constant & (kIds - 1));
  if (id.getType().isInteger(1))
    return getLowest(2);
  Operation *op = id.getDefiningOp();
  if (isa_and_present<AllocEventIdOp, FetchEventIdOp>(op))
    return 0;
  if (!op || depth == 0)
    return getLowest(kIds);
  if (isa<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp>(op))
    return findPossibleIds(op->getOperand(0), depth - 1);
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return findPossibleIds(select.getTrueValue(), depth - 1) |
           findPossibleIds(select.getFalseValue(), depth - 1);
  if (isa<arith::AndIOp, arith::RemSIOp, arith::RemUIOp>(op))
    if (const int64_t limit =
            getConstantIntValue(op->getOperand(1)).value_or(-1);
        limit >= 0 && limit < kIds)
      return getLowest(isa<arith::AndIOp>(op) ? limit + 1 : limit);
  return getLowest(kIds);
}

EventIds::EventIds(Operation *kernel) {
  // The TPipe gives the lowest ids, so it is enough to know how many.
  DenseMap<Event, int64_t> pooled;
  DenseSet<Event> fetched, borrowed;
  kernel->walk([&](Operation *op) {
    const auto take = [&](std::optional<Event> event, int64_t count) {
      if (event)
        pooled[*event] +=
            op->getParentOfType<LoopLikeOpInterface>() ? kIds : count;
    };
    llvm::TypeSwitch<Operation *>(op)
        .Case<SetFlagOp, WaitFlagOp>([&](auto flag) {
          used[flag.getEvent()] |= findPossibleIds(flag.getEventId());
        })
        .Case<InitQueueOp, InitPoolQueueOp>([&](auto queue) {
          const int64_t count =
              getConstantIntValue(queue.getNum()).value_or(kIds);
          if (const std::optional<Edge> edge = findQueueEdge(queue)) {
            take(edge->findEvent(), count);
            take(edge->reversed().findEvent(), count);
          }
        })
        .Case([&](EnqueBetweenOp enque) {
          if (const std::optional<Edge> edge = findQueueEdge(enque))
            take(edge->findEvent(), kIds);
        })
        .Case([&](InitPipeOp) { pooled[Event::M_MTE1] += asc_abi::kPresetIds; })
        .Case([&](AllocEventIdOp alloc) { take(alloc.getEvent(), 1); })
        .Case([&](FetchEventIdOp fetch) {
          if (fetched.insert(fetch.getEvent()).second)
            ++pooled[fetch.getEvent()];
        });
    borrowed.insert_range(getBorrowedEvents(op));
  });
  for (const auto &[event, count] : pooled)
    used[event] |= getLowest(count);
  // Each of these takes the lowest id that is left.
  for (const Event event : borrowed)
    used[event] |= used[event] + 1;
}

unsigned EventIds::getFree(Edge edge) const {
  const std::optional<Event> event = edge.findEvent();
  return event ? kUsableIds & ~used.lookup(*event) : 0;
}

std::optional<int64_t> EventIds::findShared(Edge edge) const {
  const unsigned free = getFree(edge);
  return free == 0 ? std::nullopt : std::optional<int64_t>(llvm::Log2_32(free));
}

std::optional<int64_t> EventIds::takePair(Edge edge, Operation *loop) {
  const std::optional<int64_t> shared = findShared(edge);
  if (!shared)
    return std::nullopt;
  unsigned &inLoop = taken[{*edge.findEvent(), loop}];
  const unsigned free = getFree(edge) & ~inLoop & ~(1U << *shared);
  const unsigned pairs = free & (free >> 1);
  if (pairs == 0)
    return std::nullopt;
  const int first = llvm::countr_zero(pairs);
  inLoop |= 3U << first;
  return first;
}
