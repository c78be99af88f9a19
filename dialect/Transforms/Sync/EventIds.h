//===- EventIds.h - The event ids that a kernel leaves free ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_EVENTIDS_H
#define ASC_DIALECT_TRANSFORMS_SYNC_EVENTIDS_H

#include "dialect/IR/Pipes.h"

namespace mlir::asc::sync {

/// Hands out the ids that neither the user's flags nor the TPipe can have.
class EventIds {
public:
  explicit EventIds(Operation *kernel);

  /// The id for flags that are awaited as soon as they are set.
  std::optional<int64_t> findShared(Edge edge) const;
  /// Takes two adjacent ids for as long as `loop` runs, and returns the lower.
  std::optional<int64_t> takePair(Edge edge, Operation *loop);

private:
  /// A bit for each id.
  unsigned getFree(Edge edge) const;

  DenseMap<Event, unsigned> used;
  DenseMap<std::pair<Event, Operation *>, unsigned> taken;
};

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_EVENTIDS_H
