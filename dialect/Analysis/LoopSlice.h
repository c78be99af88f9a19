//===- LoopSlice.h - Accesses that move on with each turn -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_ANALYSIS_LOOPSLICE_H
#define ASC_DIALECT_ANALYSIS_LOOPSLICE_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {

/// Accesses of one slice touch other bytes in each turn of `loop`, as rows or
/// columns of a matrix do.
struct LoopSlice {
  /// For an access of local memory in the innermost loop around it.
  static std::optional<LoopSlice> find(const Access &access);

  auto tie() const {
    return std::tuple(loop, offset.getAsOpaquePointer(), pitch);
  }

  Operation *loop;
  Value offset;
  /// From one row of a column to the next, or 0 for contiguous bytes.
  int64_t pitch;
};

} // namespace mlir::asc

#endif // ASC_DIALECT_ANALYSIS_LOOPSLICE_H
