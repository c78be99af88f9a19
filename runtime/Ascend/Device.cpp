//===- Device.cpp - The NPU, its memory and its streams -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ascend/Device.h"

#include "Support/Failure.h"
#include "asc/abi/chip_names.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>

using namespace asc_runtime;
using namespace asc_runtime::ascend;

constexpr int32_t kDevice = 0;
/// What the vendor promises of an allocation.
constexpr size_t kAlignment = 64;

/// Never destroyed, since static destructors may free buffers.
static std::atomic<Device *> opened = nullptr;

Device &Device::get() {
  static const asc_abi::Failure *const failure =
      catchFailure([] {
        std::unique_ptr<Device> device(new Device);
        if (const FailurePtr problem = catchFailure([&] { device->open(); })) {
          device->close();
          fail(problem->message);
        }
        opened = device.release();
        // This runs before the destructors of the vendor's library.
        std::atexit([] { opened.load()->close(); });
      }).release();
  if (failure)
    fail(failure->message);
  return *opened;
}

Device *Device::getIfOpen() { return opened; }

void Device::open() {
  constexpr int kInitializedAlready = 100002;
  const int code = acl.init.unchecked(nullptr);
  if (code != kInitializedAlready)
    acl.check(code, acl.init.name);
  hasInitialized = code == 0;

  uint32_t count = 0;
  acl.getDeviceCount(&count);
  if (count == 0)
    fail("the Ascend runtime finds no device");
  acl.setDevice(kDevice);
  isSet = true;

  name = acl.getSocName();
  const asc_abi::Chip *known = asc_abi::findChip(name);
  // A variant that is newer than this release runs its family's code.
  for (const asc_abi::Chip &other : asc_abi::kChips)
    if (!known && name.rfind(other.family, 0) == 0)
      known = &other;
  if (!known)
    fail("the device is '", name, "', but kernels are built for the 910B");
  chip = *known;
  chip.name = name.c_str();
  constexpr int32_t kCubeCores = 102, kVectorCores = 201;
  acl.getDeviceInfo(kDevice, kCubeCores, &chip.cubeCores);
  acl.getDeviceInfo(kDevice, kVectorCores, &chip.vectorCores);
}

/// Goes on after a failure, which nobody could be told of.
void Device::close() {
  const std::scoped_lock lock(lifetime, mutex);
  if (isSet) {
    acl.setDevice.unchecked(kDevice);
    for (const auto &[begin, allocation] : allocations)
      acl.release.unchecked(allocation.raw);
    for (const Stream &stream : idleStreams)
      if (stream.workspace)
        acl.release.unchecked(stream.workspace);
    for (const auto &[key, binary] : binaries)
      acl.unloadBinary.unchecked(binary);
    for (const Stream &stream : idleStreams)
      acl.destroyStream.unchecked(stream.handle);
    // This also shows the last of what kernels have printed.
    acl.resetDevice.unchecked(kDevice);
  }
  if (hasInitialized)
    acl.finalize.unchecked();
  isSet = false;
}

std::shared_lock<std::shared_mutex> Device::enter() {
  std::shared_lock lock(lifetime);
  if (!isSet)
    fail("the device is closed, as the program is ending");
  static thread_local bool isCurrent = false;
  if (!isCurrent)
    acl.setDevice(kDevice);
  isCurrent = true;
  return lock;
}

void *Device::allocate(size_t bytes, size_t alignment) {
  const auto entered = enter();
  size_t space = bytes + (alignment > kAlignment ? alignment : 0);
  if (space < bytes)
    fail("out of device memory");
  void *raw = nullptr;
  acl.allocate(&raw, space, /*huge pages first*/ 0);
  void *memory = raw;
  if (alignment > kAlignment)
    std::align(alignment, bytes, memory, space);
  const std::scoped_lock lock(mutex);
  allocations[static_cast<char *>(memory)] = {raw, bytes};
  return memory;
}

bool Device::release(void *memory) {
  std::unique_lock lock(mutex);
  const auto found = allocations.extract(static_cast<char *>(memory));
  lock.unlock();
  if (found)
    catchFailure([&] {
      const auto entered = enter();
      acl.release(found.mapped().raw);
    });
  return bool(found);
}

bool Device::owns(const void *pointer) {
  const auto *address = static_cast<const char *>(pointer);
  const auto entered = enter();
  {
    const std::scoped_lock lock(mutex);
    auto found = allocations.upper_bound(address);
    if (found != allocations.begin() &&
        size_t(address - (--found)->first) <= found->second.bytes)
      return true;
  }
  // A framework in the same program may have allocated it.
  return acl.isDeviceMemory(pointer);
}

void Device::copy(void *to, const void *from, size_t bytes) {
  // The last byte, as a host array may start where an allocation ends.
  const auto isOwned = [&](const void *range) {
    return owns(static_cast<const char *>(range) + bytes - 1);
  };
  const int32_t kind = (isOwned(to) ? 1 : 0) | (isOwned(from) ? 2 : 0);
  if (kind == 0) {
    std::memmove(to, from, bytes);
    return;
  }
  const auto entered = enter();
  acl.copy(to, bytes, from, bytes, kind);
}

void Device::fill(void *to, int value, size_t bytes) {
  constexpr size_t kChunkBytes = size_t{4} << 20;
  const std::vector<char> chunk(std::min(bytes, kChunkBytes), char(value));
  for (size_t done = 0; done < bytes; done += chunk.size())
    copy(static_cast<char *>(to) + done, chunk.data(),
         std::min(chunk.size(), bytes - done));
}

Device::Stream Device::takeStream() {
  const std::scoped_lock lock(mutex);
  Stream stream;
  if (idleStreams.empty()) {
    acl.createStream(&stream.handle);
    return stream;
  }
  stream = idleStreams.back();
  idleStreams.pop_back();
  return stream;
}

void Device::returnStream(Stream stream) {
  const std::scoped_lock lock(mutex);
  idleStreams.push_back(stream);
}

Handle Device::load(const void *key, std::string_view binary, uint32_t magic) {
  const std::scoped_lock lock(mutex);
  if (const auto found = binaries.find(key); found != binaries.end())
    return found->second;
  constexpr uint32_t kMagicOption = 2;
  const LoadOption option = {kMagicOption, {magic}};
  const LoadOptions options = {&option, 1};
  Handle handle = nullptr;
  acl.loadBinary(binary.data(), binary.size(), &options, &handle);
  return binaries[key] = handle;
}

void Device::unload(const void *key) {
  std::unique_lock lock(mutex);
  const auto found = binaries.extract(key);
  lock.unlock();
  if (found)
    catchFailure([&] {
      const auto entered = enter();
      acl.unloadBinary(found.mapped());
    });
}
