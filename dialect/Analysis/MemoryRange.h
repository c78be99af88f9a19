//===- MemoryRange.h - The bytes that an access stays within --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_ANALYSIS_MEMORYRANGE_H
#define ASC_DIALECT_ANALYSIS_MEMORYRANGE_H

#include "dialect/IR/MemoryOps.h"

namespace mlir::asc {

/// The bytes that an access stays within.
struct MemoryRange {
  enum class Kind : uint8_t {
    /// Anywhere in local memory.
    Local,
    Automatic,
    /// At an address that the user chose.
    Placed,
    /// In the buffer, or one buffer of the queue, that `root` makes.
    Buffer,
    /// Above all automatic tensors and buffers.
    Free,
    CmpMask,
    /// Reached from the pointer `root`, which may alias any other.
    Global,
  };

  auto tie() const {
    return std::tuple(kind, root.getAsOpaquePointer(), begin, end, memory);
  }

  Kind kind = Kind::Local;
  /// For an automatic tensor with two buffers, its `asc.next_slot`.
  Value root = nullptr;
  /// From the start of a buffer, or else of the memory.
  int64_t begin = 0, end = INT64_MAX;
  /// Nothing for any, or for none of the local ones.
  std::optional<Memory> memory = std::nullopt;
};

class MemoryRangeAnalysis {
public:
  /// The kernel's memory must be planned.
  explicit MemoryRangeAnalysis(Operation *kernel);

  /// Nothing for the stack and for constants, which only the scalar unit sees.
  std::optional<MemoryRange> find(const Access &access) const;
  /// Holds as long as no TPipe or pool starts afresh.
  bool mayOverlap(const MemoryRange &a, const MemoryRange &b) const;

private:
  MemoryRange findLocal(const Access &access) const;

  DenseMap<int64_t, ReserveOp> automatic;
  /// Whether no buffer is made once the kernel has asked what is free.
  bool isFreeForGood = true;
};

} // namespace mlir::asc

#endif // ASC_DIALECT_ANALYSIS_MEMORYRANGE_H
