//===- DeviceMemory.cpp - Knows where device buffers end ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/DeviceMemory.h"

#include "Core/Allocations.h"
#include "Core/Immortal.h"
#include "Core/Roster.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <shared_mutex>

using namespace asc_runtime;

namespace {
struct Allocations {
  std::shared_mutex mutex;
  /// By the ends of their red zones.
  std::map<int64_t, Allocation> byHigh;
};
} // namespace

static Allocations &getAllocations() {
  static Immortal<Allocations> allocations;
  return *allocations;
}

static std::atomic<uint64_t> changeCount = 0;

void asc_runtime::addAllocation(Allocation allocation) {
  Allocations &all = getAllocations();
  const std::unique_lock lock(all.mutex);
  allocation.id = ++changeCount;
  all.byHigh[allocation.high] = allocation;
}

Allocation asc_runtime::markFreed(int64_t begin, Allocation::Kind kind) {
  Allocations &all = getAllocations();
  const std::unique_lock lock(all.mutex);
  const auto found = all.byHigh.upper_bound(begin);
  if (found == all.byHigh.end())
    return {};
  Allocation &allocation = found->second;
  if (allocation.begin != begin || allocation.kind != kind ||
      allocation.isFreed)
    return {};
  allocation.isFreed = true;
  ++changeCount;
  return allocation;
}

void asc_runtime::removeAllocation(const Allocation &allocation) {
  Allocations &all = getAllocations();
  const std::unique_lock lock(all.mutex);
  all.byHigh.erase(allocation.high);
  ++changeCount;
}

Allocation asc_runtime::findAllocation(int64_t address) {
  Allocations &all = getAllocations();
  const std::shared_lock lock(all.mutex);
  const auto next = all.byHigh.upper_bound(address);
  if (next != all.byHigh.end() && next->second.surrounds(address))
    return next->second;
  Allocation gap;
  gap.low = next == all.byHigh.begin() ? INT64_MIN : std::prev(next)->first;
  gap.high = next == all.byHigh.end() ? INT64_MAX : next->second.low;
  return gap;
}

/// Views of one array may overlap, so this joins all that hold `address`.
static Allocation findArray(const Roster &roster, int64_t address) {
  Allocation array;
  array.low = array.high = address;
  for (size_t i = 0; i < roster.arrayCount; ++i) {
    const auto begin = reinterpret_cast<int64_t>(roster.arrays[i].data);
    const int64_t end = begin + static_cast<int64_t>(roster.arrays[i].size);
    if (address >= begin && address < end) {
      array.kind = Allocation::Kind::Array;
      array.low = std::min(array.low, begin);
      array.high = std::max(array.high, end);
    }
  }
  array.begin = array.low;
  array.bytes = array.high - array.low;
  return array;
}

const Allocation &AllocationCache::find(const Roster &roster, int64_t address) {
  if (roster.arrayCount != 0) {
    array = findArray(roster, address);
    if (array.isKnown())
      return array;
  }
  if (const uint64_t now = changeCount; now != changes) {
    changes = now;
    recent = {};
  }
  for (const Allocation &allocation : recent)
    if (allocation.surrounds(address))
      return allocation;
  return recent[next++ % recent.size()] = findAllocation(address);
}

DeviceRegion asc_runtime::findDeviceRegion(int64_t address) {
  const Allocation found = findAllocation(address);
  return {found.low, found.high, found.begin, found.getEnd() - found.begin,
          found.isFreed};
}
