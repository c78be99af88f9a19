//===- Allocations.cpp - The memory whose bounds are known ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Allocations.h"

#include "Core/LaunchPlan.h"
#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <shared_mutex>

using namespace asc_runtime;
using asc_abi::AddressRange;
using asc_abi::Window;

/// The device maps its memory in pages of up to this size, so a read that is
/// this near to an allocation may well work there.
constexpr int64_t kDevicePageBytes = int64_t{2} << 20;

namespace {
struct Allocations {
  ForkSafe<std::shared_mutex> mutex;
  /// By the ends of their red zones.
  std::map<int64_t, Allocation> byHigh;
};
} // namespace

static Allocations &getAllocations() {
  static LazyStatic<Allocations> allocations;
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

std::vector<int64_t> asc_runtime::findAddresses(const void *arguments,
                                                size_t bytes) {
  // The highest address that Linux gives a program that does not ask for more.
  constexpr int64_t kEnd = int64_t{1} << 48;
  std::vector<int64_t> addresses;
  for (size_t at = 0; at + sizeof(int64_t) <= bytes; ++at) {
    int64_t word = 0;
    std::memcpy(&word, static_cast<const char *>(arguments) + at, sizeof(word));
    if (at % sizeof(word) == 0 || (word > 0 && word < kEnd))
      addresses.push_back(word);
  }
  return addresses;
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

/// Views of one array may overlap, so this joins all that hold `address`. It
/// has no bytes if none does.
static AddressRange joinArrays(const LaunchPlan &plan, int64_t address,
                               bool onlyWritable) {
  int64_t low = address, high = address;
  for (size_t i = 0; i < plan.arrayCount; ++i) {
    const asc_abi::Array &array = plan.arrays[i];
    if (address >= array.address && address < array.address + array.bytes &&
        !(onlyWritable && array.isReadOnly)) {
      low = std::min(low, array.address);
      high = std::max(high, array.address + array.bytes);
    }
  }
  return {low, high - low};
}

/// Narrows `low` and `high` until no array starts or ends between them.
static void stopAtArrays(const LaunchPlan &plan, int64_t address, int64_t &low,
                         int64_t &high) {
  for (size_t i = 0; i < plan.arrayCount; ++i) {
    const asc_abi::Array &array = plan.arrays[i];
    for (const int64_t edge : {array.address, array.address + array.bytes}) {
      if (edge <= address)
        low = std::max(low, edge);
      else
        high = std::min(high, edge);
    }
  }
}

static Window getWindow(const Allocation &allocation) {
  if (!allocation.isKnown()) {
    const int64_t begin = std::max(allocation.low, asc_abi::kNullPageBytes);
    const AddressRange all = {begin, std::max(allocation.high, begin) - begin};
    return {all, all};
  }
  if (allocation.isFreed)
    return {};
  const int64_t begin =
      std::max(allocation.begin - kDevicePageBytes, asc_abi::kNullPageBytes);
  return {{begin, allocation.getEnd() + kDevicePageBytes - begin},
          {allocation.begin, allocation.getEnd() - allocation.begin}};
}

[[gnu::noinline]] const Window &AllocationCache::search(const LaunchPlan &plan,
                                                        int64_t address) {
  Allocation allocation;
  const AddressRange array = joinArrays(plan, address, false);
  const AddressRange writable = joinArrays(plan, address, true);
  if (array.bytes != 0) {
    allocation.kind = Allocation::Kind::Array;
    allocation.isReadOnly = writable.bytes == 0;
    allocation.low = allocation.begin = array.begin;
    allocation.bytes = array.bytes;
    allocation.high = allocation.getEnd();
  } else if (address < 0) {
    allocation.low = INT64_MIN;
  } else if (address < asc_abi::kNullPageBytes) {
    allocation.high = asc_abi::kNullPageBytes;
  } else {
    allocation = findAllocation(address);
    if (!allocation.isKnown())
      allocation.low = std::max(allocation.low, asc_abi::kNullPageBytes);
  }

  Shortcut shortcut = {allocation.low, allocation.high};
  stopAtArrays(plan, address, shortcut.low, shortcut.high);
  if (!allocation.isKnown()) {
    allocation.low = shortcut.low;
    allocation.high = shortcut.high;
  }
  Window window = getWindow(allocation);
  if (array.bytes != 0)
    window.writable = {writable.bytes != 0 ? writable.begin : 0,
                       writable.bytes};

  Entry &entry =
      entries
          .try_emplace({allocation.id, allocation.isFreed,
                        window.readable.begin, window.readable.bytes,
                        window.writable.begin, window.writable.bytes},
                       Entry{window, allocation})
          .first->second;
  entry.window.allocation = &entry.allocation;
  shortcut.window = &entry.window;
  shortcuts[nextShortcut++ % shortcuts.size()] = shortcut;
  return entry.window;
}

const Window &AllocationCache::findWindow(const LaunchPlan &plan,
                                          int64_t address) {
  if (const uint64_t now = changeCount; now != changes || plan.loan != loan) {
    changes = now;
    loan = plan.loan;
    shortcuts = {};
    nextShortcut = 0;
  }
  for (const Shortcut &shortcut : shortcuts)
    if (address >= shortcut.low && address < shortcut.high)
      return *shortcut.window;
  return search(plan, address);
}

void AllocationCache::clear() {
  shortcuts = {};
  entries.clear();
}
