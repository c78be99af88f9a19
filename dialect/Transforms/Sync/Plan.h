//===- Plan.h - Decides where a kernel needs sync -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// docs/synchronisation.md explains the method.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_PLAN_H
#define ASC_DIALECT_TRANSFORMS_SYNC_PLAN_H

#include "dialect/Transforms/Sync/EventIds.h"
#include "dialect/Transforms/Sync/Facts.h"

namespace mlir::asc::sync {

struct Plan {
  /// A flag that is set at the end of each turn, and awaited two turns later.
  struct Carried {
    NextSlotOp slot;
    Edge edge;
    /// The first of its two ids.
    int64_t id;
    /// The op in the block of `slot` that waits for it.
    Operation *before;
  };

  /// An access of global memory that must wait if it overlaps earlier ones.
  struct Guard {
    Touch touch;
    Pending::Key earlier;
  };

  static constexpr Edge kExchange = {Pipe::MTE2, Pipe::V};

  /// The ops that hold prefetches. Before each, MTE2 hands this turn's tile to
  /// V, as a later flag would wait for the next tile too, and V hands the other
  /// buffer back. Both set before either waits, so neither delays the other.
  DenseSet<Operation *> exchanges;
  /// By op: the flags to set and await before it. An edge from a pipe to itself
  /// is a barrier.
  llvm::MapVector<Operation *, SmallVector<Edge, 2>> edges;
  SmallVector<Carried> carried;
  SmallVector<Guard> guards;
};

/// With `onlyCalls`, orders only what happens within each library call.
Plan makePlan(Operation *kernel, const Facts &facts, EventIds &ids,
              bool onlyCalls);

/// The outermost loop around `op`, which must be in one.
Operation *getOutermostLoop(Operation *op);

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_PLAN_H
