//===- Memory.cpp - Device memory -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the CPU each allocation lies between two red zones, so that a pointer just
// outside it is still known to be its own. After it is freed it is held back
// for a while, so that a kernel's use of it is seen.
//
//===----------------------------------------------------------------------===//

#include "Launch/Memory.h"

#include "Ascend/Device.h"
#include "Check/UnwrittenBytes.h"
#include "Launch/Stream.h"
#include "Launch/Target.h"
#include "Support/Failure.h"
#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"
#include "Support/Sanitizers.h"
#include "asc/host/abi.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

using namespace asc_runtime;

/// A cache line, and the widest vector.
constexpr size_t kMinAlignment = 64;

constexpr size_t kRedZoneBytes = 1024;
/// The device maps whole pages, so kernels get away with reading a little past
/// what acl gave them. That much memory has to be there.
constexpr size_t kAclOverreadBytes = 4096;
/// The last allocation that was freed is held even if it is larger.
constexpr int64_t kQuarantineBytes = int64_t{64} << 20;

static void *toPointer(int64_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<void *>(address);
}

/// AddressSanitizer takes all that `malloc` gave for the program's to use.
static void poison(int64_t begin, int64_t end) {
  tellSanitizer(__asan_poison_memory_region, toPointer(begin), end - begin);
}

/// Gives the whole pages of a range back to the system, but not its addresses.
static void discardPages(int64_t begin, int64_t end) {
  const int64_t page = sysconf(_SC_PAGESIZE);
  begin = (begin + page - 1) & -page;
  madvise(toPointer(begin), (end & -page) - begin, MADV_DONTNEED);
}

namespace {
class Quarantine {
public:
  /// Takes a freed allocation, and lets the oldest ones go.
  void hold(const Allocation &freed) {
    poison(freed.low, freed.high);
    if (freed.bytes > kQuarantineBytes)
      discardPages(freed.begin, freed.getEnd());
    const std::scoped_lock lock(mutex);
    held.push_back(freed);
    bytes += freed.high - freed.low;
    for (; bytes > kQuarantineBytes && held.size() > 1; held.pop_front()) {
      const Allocation &oldest = held.front();
      bytes -= oldest.high - oldest.low;
      removeAllocation(oldest);
      std::free(toPointer(oldest.low));
    }
  }

private:
  ForkSafe<std::mutex> mutex;
  std::deque<Allocation> held;
  int64_t bytes = 0;
};
} // namespace

void *asc_runtime::allocateMemory(Allocation::Kind kind, size_t bytes,
                                  size_t spareBytes, size_t alignment) {
  const bool isOnNpu = kind != Allocation::Kind::AclHost &&
                       getTarget() == asc_abi::Target::Ascend;
  alignment = std::max(alignment, kMinAlignment);
  const size_t overread =
      kind == Allocation::Kind::AclDevice ? kAclOverreadBytes : 0;
  const size_t before = isOnNpu ? 0 : std::max(kRedZoneBytes, alignment);
  const size_t after = isOnNpu ? 0 : std::max(kRedZoneBytes, overread);
  int64_t total = 0;
  if (__builtin_add_overflow(bytes, before + spareBytes + after, &total))
    return nullptr;
  void *memory = nullptr;
  if (isOnNpu)
    memory = ascend::Device::get().allocate(total, alignment);
  else if (posix_memalign(&memory, alignment, total) != 0)
    return nullptr;

  Allocation allocation;
  allocation.kind = kind;
  allocation.low = reinterpret_cast<int64_t>(memory);
  allocation.high = allocation.low + total;
  allocation.begin = allocation.low + static_cast<int64_t>(before);
  allocation.bytes = static_cast<int64_t>(bytes);
  allocation.spareBytes = static_cast<int64_t>(spareBytes);
  if (!isOnNpu) {
    std::memset(toPointer(allocation.getEnd()), 0, after);
    poison(allocation.low, allocation.begin);
    poison(allocation.getEnd() + static_cast<int64_t>(overread),
           allocation.high);
  }
  if (!isOnNpu && kind == Allocation::Kind::AclDevice) {
    UnwrittenBytes::makeDirty(toPointer(allocation.begin), bytes + spareBytes);
    allocation.unwritten = std::make_shared<UnwrittenBytes>(
        Run{allocation.begin, allocation.begin + allocation.bytes});
  }
  addAllocation(allocation);
  return toPointer(allocation.begin);
}

bool asc_runtime::freeMemory(Allocation::Kind kind, void *memory) {
  const Allocation freed = markFreed(reinterpret_cast<int64_t>(memory), kind);
  if (!freed.isKnown())
    return false;
  // Only the NPU's memory has no red zones.
  if (freed.low == freed.begin) {
    removeAllocation(freed);
    ascend::Device::get().release(memory);
    return true;
  }
  static LazyStatic<Quarantine> quarantine;
  (*quarantine).hold(freed);
  return true;
}

static void *allocateBuffer(size_t count, size_t elementBytes,
                            size_t alignment) {
  if (count == 0)
    return nullptr;
  size_t bytes = 0;
  std::unique_ptr<void, void (*)(void *)> memory(
      __builtin_mul_overflow(count, elementBytes, &bytes)
          ? nullptr
          : allocateMemory(Allocation::Kind::DeviceBuffer, bytes, 0, alignment),
      asc_abi::asc_rt_deallocate);
  if (!memory)
    fail("out of device memory: cannot allocate ", count, " elements of ",
         elementBytes, " bytes");
  fillMemory(memory.get(), 0, bytes);
  return memory.release();
}

void asc_runtime::copyMemory(void *to, const void *from, size_t bytes) {
  // memmove does not take the null pointer of an empty buffer.
  if (bytes == 0)
    return;
  UnwrittenBytes::noteHostWrite(to, from, bytes);
  if (ascend::Device *device = ascend::Device::getIfOpen())
    device->copy(to, from, bytes);
  else
    std::memmove(to, from, bytes);
}

void asc_runtime::fillMemory(void *to, int value, size_t bytes) {
  UnwrittenBytes::noteHostWrite(to, nullptr, bytes);
  if (ascend::Device *device = ascend::Device::getIfOpen())
    device->fill(to, value, bytes);
  else
    std::memset(to, value, bytes);
}

asc_abi::Failure *asc_abi::asc_rt_allocate(size_t count, size_t elementBytes,
                                           size_t alignment,
                                           void **memory) noexcept {
  return catchFailure(
             [&] { *memory = allocateBuffer(count, elementBytes, alignment); })
      .release();
}

static void waitForUsers(const void *memory, Stream::Patience patience) {
  const Allocation buffer = findAllocation(reinterpret_cast<int64_t>(memory));
  if (buffer.isKnown())
    Stream::waitForUsers(buffer, patience);
}

void asc_abi::asc_rt_deallocate(void *memory) noexcept {
  if (!memory)
    return;
  waitForUsers(memory, asc_runtime::Stream::Patience::Full);
  freeMemory(Allocation::Kind::DeviceBuffer, memory);
}

asc_abi::Failure *asc_abi::asc_rt_copy(void *to, const void *from,
                                       size_t bytes) noexcept {
  return catchFailure([&] {
           for (const void *side : {from, static_cast<const void *>(to)})
             waitForUsers(side, asc_runtime::Stream::Patience::UntilStuck);
           copyMemory(to, from, bytes);
         })
      .release();
}
