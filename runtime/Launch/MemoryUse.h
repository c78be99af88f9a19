//===- MemoryUse.h - The memory that queued work may touch ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_MEMORYUSE_H
#define ASC_RUNTIME_LAUNCH_MEMORYUSE_H

#include <algorithm>
#include <cstdint>
#include <vector>

namespace asc_runtime {

struct MemoryUse {
  /// Whether one of `addresses` is from `begin` up to `end`.
  bool pointsInto(int64_t begin, int64_t end) const {
    return std::any_of(
        addresses.begin(), addresses.end(),
        [&](int64_t address) { return address >= begin && address < end; });
  }

  /// For a whole allocation, of which a kernel may be given the end.
  bool mayUse(int64_t begin, int64_t end) const {
    return followsPointers || pointsInto(begin, end + 1);
  }

  /// Of a launch, all that its arguments may point to.
  std::vector<int64_t> addresses;
  /// Whether it finds more addresses in global memory.
  bool followsPointers = false;
  /// Whether it may be waiting for the host to write some of that memory.
  bool polls = false;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_MEMORYUSE_H
