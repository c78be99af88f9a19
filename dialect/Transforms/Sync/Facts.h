//===- Facts.h - What does not change while sync is planned ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_FACTS_H
#define ASC_DIALECT_TRANSFORMS_SYNC_FACTS_H

#include "dialect/Analysis/LoopSlice.h"
#include "dialect/Analysis/MemoryRange.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/Transforms/Sync/Pending.h"

#include <set>

namespace mlir::asc::sync {

/// An access of an op.
struct Touch {
  Access access;
  /// Its place is `Anywhere`.
  Pending::Key key;
  /// Not 0 for a tensor of a queue whose buffers can be followed.
  unsigned holder;
  /// Whether it is to the buffer of the next turn.
  bool isAhead;
};

class Facts {
public:
  /// The index of the range that stands for all of local memory.
  static constexpr unsigned kAnyLocal = 0;

  explicit Facts(Operation *kernel);

  ArrayRef<Touch> getTouches(Operation *op) const;
  const MemoryRange &getMemoryRange(unsigned index) const {
    return memoryRanges[index];
  }
  bool mayOverlap(unsigned a, unsigned b) const {
    return analysis.mayOverlap(memoryRanges[a], memoryRanges[b]);
  }
  Operation *getLoopOf(unsigned loopSlice) const {
    return loopSliceLoops[loopSlice];
  }
  /// Whether an op in `loop` makes such an access.
  bool isMadeIn(Operation *loop, const Pending::Key &key) const;

  /// The number of the tensor that `allocation` names, or 0 if its queue's
  /// buffers cannot be followed.
  unsigned findHolder(Value allocation) const {
    return holders.lookup(allocation);
  }
  /// The bit of an `asc.set_flag` or `asc.wait_flag`, or 0.
  FlagSet findFlag(Event event, Value id) const;
  /// The bit of the flag between a queue's `enque` and `deque`, or 0.
  FlagSet findQueueFlag(Value queue) const { return queueFlags.lookup(queue); }
  /// The flags whose id may be another in each turn of `loop`.
  FlagSet getVaryingFlags(Operation *loop) const {
    return varyingFlags.lookup(loop);
  }
  /// Whether unit flags order all that M and FIX do to each other.
  bool hasUnitFlags() const { return unitFlags; }

private:
  unsigned intern(MemoryRange memoryRange);
  unsigned findLoopSlice(const Access &access);
  FlagSet takeFlag() { return flagCount < 64 ? FlagSet{1} << flagCount++ : 0; }
  void addQueue(Operation *maker);
  void addFlag(SetFlagOp op);
  void addTouches(AccessOpInterface op);

  MemoryRangeAnalysis analysis;
  SmallVector<MemoryRange> memoryRanges;
  std::map<decltype(MemoryRange().tie()), unsigned> indices;
  std::map<decltype(LoopSlice().tie()), unsigned> loopSlices;
  SmallVector<Operation *> loopSliceLoops = {nullptr};
  DenseSet<Value> globalRoots;
  DenseMap<Operation *, SmallVector<Touch, 0>> touches;
  DenseMap<Operation *, std::set<Pending::Key>> madeInLoop;
  DenseMap<Value, unsigned> holders;
  int flagCount = 0;
  bool unitFlags = false;
  DenseMap<std::pair<Event, void *>, FlagSet> flags;
  DenseMap<Value, FlagSet> queueFlags;
  DenseMap<Operation *, FlagSet> varyingFlags;
};

/// What the queue that `maker` makes orders between `enque` and `deque`.
std::optional<Edge> findQueueEdge(Operation *maker);

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_FACTS_H
