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

inline constexpr int64_t kCubeCores = 24;

/// A vector core has UB, and a cube core the others.
enum class Memory : int64_t { Ub, L1, L0A, L0B, L0C, BiasTable, FixBuffer };
inline constexpr int kMemoryCount = 7;

struct MemoryInfo {
  const char *name;
  /// From `Core::ub`. Each memory is followed by `kUbSlackBytes` or more.
  int64_t start;
  int64_t bytes;
  /// Of a tensor, unless an op asks for more.
  int64_t alignment;
};

/// By `Memory`.
inline constexpr MemoryInfo kMemories[kMemoryCount] = {
    {"UB", 0, kUbBytes, kBlockBytes},
    {"L1", int64_t{196} << 10, int64_t{512} << 10, kBlockBytes},
    {"L0A", int64_t{712} << 10, int64_t{64} << 10, 512},
    {"L0B", int64_t{780} << 10, int64_t{64} << 10, 512},
    {"L0C", int64_t{848} << 10, int64_t{128} << 10, 64},
    {"BT", int64_t{980} << 10, 1024, 64},
    {"FB", int64_t{984} << 10, 2048, 128},
};

/// What `Core::ub` points to.
inline constexpr int64_t kLocalBytes = int64_t{988} << 10;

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
