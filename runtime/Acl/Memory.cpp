//===- Memory.cpp - Allocating, copying and filling -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Memory.h"
#include "Acl/Device.h"
#include "Acl/Pending.h"
#include "Acl/Stream.h"
#include "Support/Failure.h"

#include <algorithm>

using namespace asc_runtime;
using namespace asc_runtime::acl;

/// The device rounds allocations up to this.
constexpr size_t kGranule = 32;
/// What the device's allocations are aligned to in practice.
constexpr size_t kAlignment = 512;

using Kind = Allocation::Kind;

static void allocate(void **result, size_t size, size_t extra, Kind kind) {
  require(result, "the pointer to the result");
  if (size == 0)
    refuse(ACL_ERROR_INVALID_PARAM, "the size is 0");
  requireDevice();
  const size_t spare = (-size % kGranule) + extra;
  if (const FailurePtr failure = catchFailure([&] {
        void *memory = allocateMemory(kind, size, spare, kAlignment);
        if (!memory)
          fail("out of device memory");
        if (kind == Kind::AclHost)
          fillMemory(memory, 0, size + spare);
        *result = memory;
      }))
    refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "cannot allocate ", size,
           " bytes: ", failure->message);
}

static void release(void *memory, Kind kind) {
  awaitUsers(kind == Kind::AclHost ? "aclrtFreeHost" : "aclrtFree", memory);
  if (!freeMemory(kind, require(memory, "the pointer")))
    refuse(ACL_ERROR_RT_PARAM_INVALID, memory, " is freed, or not from ",
           kind == Kind::AclHost ? "aclrtMallocHost" : "aclrtMalloc");
}

/// Memory that the runtime did not allocate has no known end.
static void checkRange(const void *memory, size_t count, const char *name) {
  const auto address = reinterpret_cast<int64_t>(require(memory, name));
  const Allocation allocation = findAllocation(address);
  if (!allocation.isKnown())
    return;
  if (allocation.isFreed)
    refuse(ACL_ERROR_RT_PARAM_INVALID, name, " is freed");
  if (address < allocation.begin)
    refuse(ACL_ERROR_RT_PARAM_INVALID, name, " starts ",
           allocation.begin - address, " bytes before its allocation");
  const size_t room = std::max<int64_t>(allocation.getEnd() - address, 0);
  if (count > room)
    refuse(ACL_ERROR_RT_PARAM_INVALID, "the count is ", count, ", but ", name,
           " has only ", room, " bytes");
}

static void checkDestination(void *dst, size_t limit, size_t count) {
  if (count > limit)
    refuse(ACL_ERROR_RT_PARAM_INVALID, "the count is ", count,
           ", but the destination's size is given as ", limit);
  checkRange(dst, count, "the destination");
}

/// `dst` is where `to` starts.
static Task makeTransfer(void *dst, Rows to, Rows from) {
  const auto copy = [=](const Interruption &) {
    for (size_t row = 0; row < to.height; ++row)
      copyMemory(static_cast<char *>(dst) + (row * to.pitch),
                 static_cast<const char *>(from.start) + (row * from.pitch),
                 to.width);
  };
  return {"memcpy", copy, {{to.getBegin(), from.getBegin()}}, to, from};
}

static Task makeCopy(void *dst, size_t limit, const void *src, size_t count) {
  if (count == 0)
    return {"memcpy", [](const Interruption &) {}};
  checkDestination(dst, limit, count);
  checkRange(src, count, "the source");
  return makeTransfer(dst, {dst, count}, {src, count});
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
  return makeTransfer(dst, {dst, width, height, dstPitch},
                      {src, width, height, srcPitch});
}

static Task makeFill(void *dst, size_t limit, int32_t value, size_t count) {
  checkDestination(dst, limit, count);
  const Rows to{dst, count};
  return {"memset",
          [=](const Interruption &) { fillMemory(dst, value, count); },
          {{to.getBegin()}},
          to};
}

static void runNow(const Task &task, const char *call) {
  requireDevice();
  awaitRivals(call, task);
  task.run({});
}

aclError aclrtMalloc(void **devPtr, size_t size, aclrtMemMallocPolicy) {
  return run([&] { allocate(devPtr, size, kGranule, Kind::AclDevice); });
}

aclError aclrtMallocAlign32(void **devPtr, size_t size, aclrtMemMallocPolicy) {
  return run([&] { allocate(devPtr, size, 0, Kind::AclDevice); });
}

aclError aclrtFree(void *devPtr) {
  return run([&] { release(devPtr, Kind::AclDevice); });
}

aclError aclrtMallocHost(void **hostPtr, size_t size) {
  return run([&] { allocate(hostPtr, size, 0, Kind::AclHost); });
}

aclError aclrtFreeHost(void *hostPtr) {
  return run([&] { release(hostPtr, Kind::AclHost); });
}

aclError aclrtMemcpy(void *dst, size_t destMax, const void *src, size_t count,
                     aclrtMemcpyKind) {
  return run(
      [&] { runNow(makeCopy(dst, destMax, src, count), "aclrtMemcpy"); });
}

aclError aclrtMemcpyAsync(void *dst, size_t destMax, const void *src,
                          size_t count, aclrtMemcpyKind, aclrtStream stream) {
  return run([&] { submit(stream, makeCopy(dst, destMax, src, count)); });
}

aclError aclrtMemcpy2d(void *dst, size_t dpitch, const void *src, size_t spitch,
                       size_t width, size_t height, aclrtMemcpyKind) {
  return run([&] {
    runNow(makeRowsCopy(dst, dpitch, src, spitch, width, height),
           "aclrtMemcpy2d");
  });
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
  return run(
      [&] { runNow(makeFill(devPtr, maxCount, value, count), "aclrtMemset"); });
}

aclError aclrtMemsetAsync(void *devPtr, size_t maxCount, int32_t value,
                          size_t count, aclrtStream stream) {
  return run([&] { submit(stream, makeFill(devPtr, maxCount, value, count)); });
}
