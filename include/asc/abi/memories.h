//===- memories.h - The local memories of a core --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_MEMORIES_H
#define ASC_ABI_MEMORIES_H

#include "../abi.h"

namespace asc_abi {

struct MemoryInfo {
  const char *name;
  /// From `Core::ub`. Each memory is followed by `kUbSlackBytes` or more.
  int64_t start;
  int64_t bytes;
  /// Of a tensor, unless an op asks for more.
  int64_t alignment;
};

/// Where memory number `index` starts: at a page, after the slack of the last.
constexpr int64_t getStart(int index) {
  constexpr int64_t kPage = 4096;
  int64_t start = 0;
  for (int before = 0; before < index; ++before)
    start +=
        (kArchitecture.memories[before].bytes + kUbSlackBytes + kPage - 1) /
        kPage * kPage;
  return start;
}

constexpr MemoryInfo describeMemory(const char *name, int index) {
  return {name, getStart(index), kArchitecture.memories[index].bytes,
          kArchitecture.memories[index].alignment};
}

/// By `Memory`.
inline constexpr MemoryInfo kMemories[kMemoryCount] = {
    describeMemory("UB", 0),  describeMemory("L1", 1),
    describeMemory("L0A", 2), describeMemory("L0B", 3),
    describeMemory("L0C", 4), describeMemory("BT", 5),
    describeMemory("FB", 6)};

/// What `Core::ub` points to.
inline constexpr int64_t kLocalBytes = getStart(kMemoryCount);

constexpr const MemoryInfo &getInfo(Memory memory) {
  return kMemories[static_cast<int>(memory)];
}

/// The memory of a value of `asc::TPosition`, or UB if it has none. It has no
/// branch and no table, so that a kernel's code stays simple.
constexpr Memory getMemory(int64_t position) {
  // A hex digit for each position, the last first.
  constexpr uint64_t kByPosition = 0x610000045131210;
  return static_cast<Memory>((kByPosition >> (4 * (position & 15))) & 7);
}

extern "C" {

/// Faults because `what` reaches `bytes` from `offset`, which leaves `memory`.
[[noreturn]] void asc_rt_fault_memory(Core *core, Site site, const char *what,
                                      Memory memory, int64_t offset,
                                      int64_t bytes);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_MEMORIES_H
