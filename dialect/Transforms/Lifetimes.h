//===- Lifetimes.h - Narrows the lives of automatic tensors ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_LIFETIMES_H
#define ASC_DIALECT_TRANSFORMS_LIFETIMES_H

#include "dialect/IR/MemoryOps.h"

namespace mlir::asc {

/// An automatic tensor whose life begins and ends in one block, and all of
/// whose uses are known.
class Lifetime {
public:
  /// In the order of the source.
  static SmallVector<Lifetime, 0> findAll(Operation *kernel);

  ReserveOp getReserve() const { return reserve; }

  /// Whether a copy and another pipe both touch it, so that they could overlap
  /// if it had two buffers.
  bool isSharedByPipes() const;
  /// Moves the life into a loop, if no value passes from one turn to the next.
  void sinkIntoLoop();
  /// Begins the life at the first use and ends it after the last. The uses of
  /// the offset must then be replaced, as it may come after them.
  void shrink();

private:
  Lifetime(ReserveOp reserve, ReleaseOp release)
      : reserve(reserve), release(release) {}
  LogicalResult findUsers();

  ReserveOp reserve;
  ReleaseOp release;
  /// Of the offset, and of all that is computed from it.
  SetVector<Operation *> users;
};

} // namespace mlir::asc

#endif // ASC_DIALECT_TRANSFORMS_LIFETIMES_H
