//===- DeviceMemory.cpp - Knows where device buffers end ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/DeviceMemory.h"

#include "Core/Immortal.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>
#include <shared_mutex>

using namespace asc_runtime;

constexpr size_t kRedZoneBytes = 1024;
/// The last buffer that was freed is held even if it is larger.
constexpr int64_t kQuarantineBytes = int64_t{64} << 20;

namespace {
struct Heap {
  struct Block {
    DeviceRegion region;
    void *memory;
  };
  /// By the ends of their regions.
  using Blocks = std::map<int64_t, Block>;

  std::shared_mutex mutex;
  Blocks blocks;
  std::deque<Blocks::iterator> quarantine;
  int64_t quarantined = 0;
};
} // namespace

static Heap &getHeap() {
  static Immortal<Heap> heap;
  return *heap;
}

void *asc_runtime::allocateGuarded(size_t bytes, size_t alignment) {
  const size_t zone = std::max(kRedZoneBytes, alignment);
  size_t total = 0;
  void *memory = nullptr;
  if (__builtin_add_overflow(bytes, 2 * zone, &total) ||
      posix_memalign(&memory, alignment, total) != 0)
    return nullptr;
  const auto low = reinterpret_cast<int64_t>(memory);
  const DeviceRegion region = {low, low + static_cast<int64_t>(total),
                               low + static_cast<int64_t>(zone),
                               static_cast<int64_t>(bytes)};
  Heap &heap = getHeap();
  const std::unique_lock lock(heap.mutex);
  heap.blocks[region.high] = {region, memory};
  return static_cast<char *>(memory) + zone;
}

bool asc_runtime::freeGuarded(void *memory) {
  const auto address = reinterpret_cast<int64_t>(memory);
  Heap &heap = getHeap();
  const std::unique_lock lock(heap.mutex);
  const auto block = heap.blocks.upper_bound(address);
  if (block == heap.blocks.end() || block->second.region.begin != address)
    return false;
  DeviceRegion &region = block->second.region;
  region.isFreed = true;
  heap.quarantine.push_back(block);
  heap.quarantined += region.high - region.low;
  while (heap.quarantined > kQuarantineBytes && heap.quarantine.size() > 1) {
    const Heap::Block &oldest = heap.quarantine.front()->second;
    heap.quarantined -= oldest.region.high - oldest.region.low;
    std::free(oldest.memory);
    heap.blocks.erase(heap.quarantine.front());
    heap.quarantine.pop_front();
  }
  return true;
}

DeviceRegion asc_runtime::findDeviceRegion(int64_t address) {
  Heap &heap = getHeap();
  const std::shared_lock lock(heap.mutex);
  const auto next = heap.blocks.upper_bound(address);
  if (next != heap.blocks.end() && next->second.region.contains(address))
    return next->second.region;
  return {next == heap.blocks.begin() ? INT64_MIN : std::prev(next)->first,
          next == heap.blocks.end() ? INT64_MAX : next->second.region.low};
}
