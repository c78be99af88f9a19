//===- Allocations.h - The memory whose bounds are known ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_ALLOCATIONS_H
#define ASC_RUNTIME_CORE_ALLOCATIONS_H

#include "asc/abi/window.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

namespace asc_runtime {

struct LaunchPlan;
class UnwrittenBytes;

/// An allocation with the red zones around it, or the gap between two.
struct Allocation {
  enum class Kind : uint8_t {
    /// A gap. Only `low` and `high` mean anything.
    Unknown,
    DeviceBuffer,
    /// From `aclrtMalloc`.
    AclDevice,
    /// From `aclrtMallocHost`.
    AclHost,
    /// Lent to one launch, by Python for example.
    Array,
  };

  bool isKnown() const { return kind != Kind::Unknown; }
  /// Whether `address` is in the allocation or in its red zones.
  bool surrounds(int64_t address) const {
    return address >= low && address < high;
  }
  /// The end of what a program may use, which includes the spare bytes.
  int64_t getEnd() const { return begin + bytes + spareBytes; }

  Kind kind = Kind::Unknown;
  /// A freed allocation stays known for a while, so that its use is seen.
  bool isFreed = false;
  /// Only an array may be.
  bool isReadOnly = false;
  /// `bytes` is the size that was asked for. The device's allocator adds
  /// `spareBytes` after those.
  int64_t begin = 0, bytes = 0, spareBytes = 0;
  int64_t low = 0, high = 0;
  /// Never given to another allocation, as its address may be. It is 0 for a
  /// gap and an array.
  uint64_t id = 0;
  /// Null if it is not dirty when it is allocated.
  std::shared_ptr<UnwrittenBytes> unwritten;
};

/// Records `allocation`, which overlaps no other, and gives it its id.
void addAllocation(Allocation allocation);
/// Marks the allocation of `kind` that starts at `begin` as freed, and returns
/// it. Returns a gap if there is none, or if it is freed already.
Allocation markFreed(int64_t begin, Allocation::Kind kind);
/// Forgets an allocation, before its memory goes back to the system.
void removeAllocation(const Allocation &allocation);

/// What surrounds `address`. Any thread may ask.
Allocation findAllocation(int64_t address);

/// What may be addresses among a launch's arguments. An integer may be one, and
/// a packed struct may have one at any byte.
std::vector<int64_t> findAddresses(const void *arguments, size_t bytes);

/// Answers one core's questions, most of them without a lock. Its answers are
/// valid until the core's next block starts.
class AllocationCache {
public:
  /// What surrounds `address`, for a core of the launch of `plan`: one of the
  /// launch's arrays, or else what `findAllocation` gives.
  const Allocation &find(const LaunchPlan &plan, int64_t address) {
    return *static_cast<const Allocation *>(
        findWindow(plan, address).allocation);
  }
  /// The window of the same.
  const asc_abi::Window &findWindow(const LaunchPlan &plan, int64_t address);

  /// Keeps the cache small, and frees the records of what has gone.
  void startBlock() {
    if (entries.size() > kKeptEntries)
      clear();
  }

private:
  static constexpr size_t kKeptEntries = 16;

  struct Entry {
    asc_abi::Window window;
    Allocation allocation;
  };
  /// A window, and the addresses that it is the answer for.
  struct Shortcut {
    int64_t low = 0, high = 0;
    const asc_abi::Window *window = nullptr;
  };

  const asc_abi::Window &search(const LaunchPlan &plan, int64_t address);
  void clear();

  std::array<Shortcut, 8> shortcuts;
  size_t nextShortcut = 0;
  /// The state of the allocations, and the arrays, that the shortcuts are for.
  uint64_t changes = 0, loan = 0;
  /// By all that tells two apart.
  std::map<std::tuple<uint64_t, bool, int64_t, int64_t, int64_t, int64_t>,
           Entry>
      entries;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_ALLOCATIONS_H
