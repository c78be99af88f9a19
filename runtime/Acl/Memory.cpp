//===- Memory.cpp - Allocating, copying and filling -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Memory.h"
#include "Acl/Stream.h"
#include "Core/Immortal.h"
#include "Host/Failure.h"
#include "Host/Registry.h"
#include "Host/Target.h"

#include <map>
#include <mutex>

using namespace asc_runtime;
using namespace asc_runtime::acl;

/// The device rounds allocations up to this.
constexpr size_t kGranule = 32;
/// What the device's allocations are aligned to in practice.
constexpr size_t kAlignment = 512;
/// The device maps whole pages, so kernels get away with small overruns. Where
/// no checker reports them, they should not damage the heap.
constexpr size_t kSlack = 4096;

namespace {
enum class Side : uint8_t { Host, Device };

struct Allocations {
  struct Entry {
    size_t bytes;
    Side side;
  };

  static Allocations &get() {
    static Immortal<Allocations> allocations;
    return *allocations;
  }

  std::mutex mutex;
  std::map<uintptr_t, Entry> live;
};
} // namespace

static void allocate(void **result, size_t size, size_t extra, Side side) {
  require(result, "the pointer to the result");
  if (size == 0)
    refuse(ACL_ERROR_INVALID_PARAM, "the size is 0");
  const size_t granules = ((size - 1) / kGranule) + 1 + (extra / kGranule);
  const size_t slack =
      side == Side::Device && !hasCheckedKernels() ? kSlack : 0;
  if (const FailurePtr failure = catchFailure([&] {
        *result = allocateZeroed(
            side == Side::Host ? asc_abi::Target::Cpu : getTarget(),
            granules + (slack / kGranule), kGranule, kAlignment);
      }))
    refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "cannot allocate ", size,
           " bytes: ", failure->message);
  Allocations &all = Allocations::get();
  const std::scoped_lock lock(all.mutex);
  all.live[reinterpret_cast<uintptr_t>(*result)] = {granules * kGranule, side};
}

static void release(void *memory, Side side) {
  Allocations &all = Allocations::get();
  const std::scoped_lock lock(all.mutex);
  const auto found = all.live.find(
      reinterpret_cast<uintptr_t>(require(memory, "the pointer")));
  if (found == all.live.end() || found->second.side != side)
    refuse(ACL_ERROR_RT_PARAM_INVALID, memory, " is freed, or not from ",
           side == Side::Host ? "aclrtMallocHost" : "aclrtMalloc");
  all.live.erase(found);
  asc_abi::asc_rt_deallocate(memory);
}

/// Memory that acl did not allocate has no known end.
static void checkRange(const void *memory, size_t count, const char *name) {
  const auto address = reinterpret_cast<uintptr_t>(require(memory, name));
  Allocations &all = Allocations::get();
  const std::scoped_lock lock(all.mutex);
  const auto next = all.live.upper_bound(address);
  if (next == all.live.begin())
    return;
  const auto &[begin, entry] = *std::prev(next);
  const uintptr_t end = begin + entry.bytes;
  if (address < end && count > end - address)
    refuse(ACL_ERROR_RT_PARAM_INVALID, "the count is ", count, ", but ", name,
           " has only ", end - address, " bytes");
}

static void checkDestination(void *dst, size_t limit, size_t count) {
  if (count > limit)
    refuse(ACL_ERROR_RT_PARAM_INVALID, "the count is ", count,
           ", but the destination's size is given as ", limit);
  checkRange(dst, count, "the destination");
}

static Task makeCopy(void *dst, size_t limit, const void *src, size_t count) {
  if (count != 0) {
    checkDestination(dst, limit, count);
    checkRange(src, count, "the source");
  }
  return {"memcpy", [=] { copyMemory(dst, src, count); }};
}

static void checkRows(const void *memory, size_t pitch, size_t width,
                      size_t height, const char *name) {
  if (width > pitch)
    refuse(ACL_ERROR_RT_PARAM_INVALID, "the width is ", width,
           ", but the pitch of ", name, " is ", pitch);
  if (height - 1 > (SIZE_MAX - width) / pitch)
    refuse(ACL_ERROR_RT_PARAM_INVALID, "no memory holds ", height, " rows of ",
           pitch, " bytes");
  checkRange(memory, ((height - 1) * pitch) + width, name);
}

static Task makeRowsCopy(void *dst, size_t dstPitch, const void *src,
                         size_t srcPitch, size_t width, size_t height) {
  if (width == 0 || height == 0)
    return makeCopy(dst, 0, src, 0);
  checkRows(dst, dstPitch, width, height, "the destination");
  checkRows(src, srcPitch, width, height, "the source");
  return {"memcpy", [=] {
            for (size_t row = 0; row < height; ++row)
              copyMemory(static_cast<char *>(dst) + (row * dstPitch),
                         static_cast<const char *>(src) + (row * srcPitch),
                         width);
          }};
}

static Task makeFill(void *dst, size_t limit, int32_t value, size_t count) {
  checkDestination(dst, limit, count);
  return {"memset", [=] { fillMemory(dst, value, count); }};
}

aclError aclrtMalloc(void **devPtr, size_t size, aclrtMemMallocPolicy) {
  return run([&] { allocate(devPtr, size, kGranule, Side::Device); });
}

aclError aclrtMallocAlign32(void **devPtr, size_t size, aclrtMemMallocPolicy) {
  return run([&] { allocate(devPtr, size, 0, Side::Device); });
}

aclError aclrtFree(void *devPtr) {
  return run([&] { release(devPtr, Side::Device); });
}

aclError aclrtMallocHost(void **hostPtr, size_t size) {
  return run([&] { allocate(hostPtr, size, 0, Side::Host); });
}

aclError aclrtFreeHost(void *hostPtr) {
  return run([&] { release(hostPtr, Side::Host); });
}

aclError aclrtMemcpy(void *dst, size_t destMax, const void *src, size_t count,
                     aclrtMemcpyKind) {
  return run([&] { makeCopy(dst, destMax, src, count).run(); });
}

aclError aclrtMemcpyAsync(void *dst, size_t destMax, const void *src,
                          size_t count, aclrtMemcpyKind, aclrtStream stream) {
  return run([&] { submit(stream, makeCopy(dst, destMax, src, count)); });
}

aclError aclrtMemcpy2d(void *dst, size_t dpitch, const void *src, size_t spitch,
                       size_t width, size_t height, aclrtMemcpyKind) {
  return run(
      [&] { makeRowsCopy(dst, dpitch, src, spitch, width, height).run(); });
}

aclError aclrtMemcpy2dAsync(void *dst, size_t dpitch, const void *src,
                            size_t spitch, size_t width, size_t height,
                            aclrtMemcpyKind, aclrtStream stream) {
  return run([&] {
    submit(stream, makeRowsCopy(dst, dpitch, src, spitch, width, height));
  });
}

aclError aclrtMemset(void *devPtr, size_t maxCount, int32_t value,
                     size_t count) {
  return run([&] { makeFill(devPtr, maxCount, value, count).run(); });
}

aclError aclrtMemsetAsync(void *devPtr, size_t maxCount, int32_t value,
                          size_t count, aclrtStream stream) {
  return run([&] { submit(stream, makeFill(devPtr, maxCount, value, count)); });
}
