//===- Allocations.h - The memory whose bounds are known ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_ALLOCATIONS_H
#define ASC_RUNTIME_CORE_ALLOCATIONS_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace asc_runtime {

struct Roster;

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
  /// `bytes` is the size that was asked for. The device's allocator adds
  /// `spareBytes` after those.
  int64_t begin = 0, bytes = 0, spareBytes = 0;
  int64_t low = 0, high = 0;
  /// Never given to another allocation, as its address may be. It is 0 for a
  /// gap and an array.
  uint64_t id = 0;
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

/// Answers one core's questions, most of them without a lock.
class AllocationCache {
public:
  /// What surrounds `address`, for a core of the launch of `roster`: one of the
  /// launch's arrays, or else what `findAllocation` gives. The answer is valid
  /// until the next call.
  const Allocation &find(const Roster &roster, int64_t address);

private:
  std::array<Allocation, 8> recent;
  size_t next = 0;
  /// How often the allocations had changed when `recent` was emptied.
  uint64_t changes = 0;
  Allocation array;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_ALLOCATIONS_H
