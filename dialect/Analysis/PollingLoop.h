//===- PollingLoop.h - Reads that are meant to race -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_ANALYSIS_POLLINGLOOP_H
#define ASC_DIALECT_ANALYSIS_POLLINGLOOP_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::asc {

/// Whether a loop reads global memory to see what other cores have done. The
/// checker orders such a read after the write that it sees, where it would call
/// another a race. Every loop gives way to other cores, whatever this says.
class PollingLoop {
public:
  explicit PollingLoop(CFGLoop &loop);

  bool polls() const;
  /// Whether it could see another core's write on the device too.
  bool isUncached() const {
    return bypassesCache || (readsLocal && !copiesIn.empty());
  }

  /// The ops that do that reading. A loop that waits through the library has
  /// none: it reads only data.
  SmallVector<Operation *> getPolls() const;

private:
  using Values = SetVector<Value>;

  /// An op's access to global memory.
  struct Read {
    Operation *op;
    Value view;
  };

  bool isInside(Value value) const {
    return loop.contains(value.getParentBlock());
  }
  /// `roots` and all in the loop that they follow from. With `withBranches`,
  /// that includes the branches which choose between values.
  Values getSlice(ValueRange roots, bool withBranches,
                  bool stopAtWraps = false) const;
  bool isCarried(Value value) const;
  bool isCounter(Value value) const;
  bool wraps(Value value) const;
  bool isCursor() const;
  /// The carried values that decide where `read` reads.
  SmallVector<Value> getMovers(Read read, bool stopAtWraps) const;
  bool staysInPlace(Read read) const;
  bool mayReturn(Read read) const;
  void visitOp(Operation *op);
  void visitRead(Operation *op, SmallVectorImpl<Value> &roots);

  CFGLoop &loop;
  /// The arguments of the header on which an exit depends.
  SmallVector<Value> carried;
  /// The scalar reads on which an exit depends, and all copies into a core.
  SmallVector<Read> scalarReads, copiesIn;
  /// The loop's scalar writes to the core's own memory, by variable. The key of
  /// local tensors is null.
  DenseMap<Value, SmallVector<Operation *>> privateWrites;
  DenseSet<Operation *> visitedReads;

  /// Whether an exit depends on a count of turns, and on a local tensor.
  bool hasCounter = false, readsLocal = false;
  /// Whether it does what polling needs on the device, to get past the cache.
  bool bypassesCache = false;
  /// Whether it changes anything, or gives a value to the code after it.
  bool hasEffect = false;
  /// Whether it has a call that waits for other cores.
  bool cooperates = false;
};

} // namespace mlir::asc

#endif // ASC_DIALECT_ANALYSIS_POLLINGLOOP_H
