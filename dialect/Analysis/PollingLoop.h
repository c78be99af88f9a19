//===- PollingLoop.h - Loops that may wait for another core ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_ANALYSIS_POLLINGLOOP_H
#define ASC_DIALECT_ANALYSIS_POLLINGLOOP_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::asc {

/// What decides whether a loop takes another turn, and so whether it may be
/// polling global memory. A wrong yes costs only a call in each turn.
class PollingLoop {
public:
  enum class Kind : uint8_t {
    /// No other core has a say in when it ends.
    NotPolling,
    /// It counts, so it ends by itself, but another core may end it sooner.
    Bounded,
    /// It may need another core to end.
    MayWait,
    /// It changes nothing that could end it.
    OnlyWaits,
  };

  explicit PollingLoop(CFGLoop &loop);

  Kind getKind() const;

  /// The values on which the exits depend that can differ from turn to turn:
  /// arguments of the header, what is read from memory, and where it is copied
  /// from. For a counter that only wraps around, it is the wrapped value.
  ArrayRef<Value> getInputs() const { return inputs.getArrayRef(); }

  /// The ops that read global memory to see what other cores have done. A loop
  /// that waits through the library has none: it reads only data.
  SmallVector<Operation *> getPolls() const;

private:
  using Values = SetVector<Value>;

  bool isInside(Value value) const {
    return loop.contains(value.getParentBlock());
  }
  /// `roots` and all in the loop that they follow from. With `withBranches`,
  /// that includes the branches which choose between values.
  Values getSlice(ValueRange roots, bool withBranches,
                  bool stopAtWraps = false) const;
  bool isCarried(Value value) const;
  bool isCounter(BlockArgument argument) const;
  bool wraps(Value value) const;
  bool isCursor() const;
  bool readsSamePlace(Operation *op, Value source) const;
  void visitOp(Operation *op);
  void visitRead(Value value);
  void addOwnWrites();

  CFGLoop &loop;
  Values inputs;
  /// The arguments of the header, and the values from global memory, on which
  /// an exit depends.
  SmallVector<Value> carried, globalReads;
  /// The buffers that those are read from.
  Values polledBuffers;
  /// The views of global memory that it copies from.
  SmallVector<Value> copySources;
  SmallVector<Operation *> copiesIn;

  bool hasCounter = false;
  /// Whether an exit depends on the same place in global memory each turn.
  bool rereadsGlobal = false;
  /// Whether an exit depends on a local tensor, and on the time.
  bool readsLocal = false, readsClock = false;
  /// Whether a copy from global memory reads the same place each turn, and
  /// whether one does not.
  bool recopiesIn = false, copiesOnwards = false;
  /// Whether it does what polling needs on the device, to get past the cache.
  bool bypassesCache = false;
  /// Whether it writes memory, other than by a copy from global memory.
  bool writes = false;
  /// Whether it has a call that waits for other cores.
  bool cooperates = false;
};

} // namespace mlir::asc

#endif // ASC_DIALECT_ANALYSIS_POLLINGLOOP_H
