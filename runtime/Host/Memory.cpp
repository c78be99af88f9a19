//===- Memory.cpp - Device memory -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Host/Memory.h"

#include "Ascend/Device.h"
#include "Check/DeviceMemory.h"
#include "Host/Failure.h"
#include "Host/Registry.h"
#include "Host/Target.h"
#include "asc/host/abi.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

using namespace asc_runtime;

/// A cache line, and the widest vector.
constexpr size_t kMinAlignment = 64;

static void *allocate(asc_abi::Target target, size_t bytes, size_t alignment) {
  if (target == asc_abi::Target::Ascend)
    return ascend::Device::get().allocate(bytes, alignment);
  if (hasCheckedKernels())
    return allocateGuarded(bytes, alignment);
  void *memory = nullptr;
  return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
}

void *asc_runtime::allocateZeroed(asc_abi::Target target, size_t count,
                                  size_t elementBytes, size_t alignment) {
  if (count == 0)
    return nullptr;
  size_t bytes = 0;
  std::unique_ptr<void, void (*)(void *)> memory(
      __builtin_mul_overflow(count, elementBytes, &bytes)
          ? nullptr
          : allocate(target, bytes, std::max(alignment, kMinAlignment)),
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
  if (ascend::Device *device = ascend::Device::getIfOpen())
    device->copy(to, from, bytes);
  else
    std::memmove(to, from, bytes);
}

void asc_runtime::fillMemory(void *to, int value, size_t bytes) {
  if (ascend::Device *device = ascend::Device::getIfOpen())
    device->fill(to, value, bytes);
  else
    std::memset(to, value, bytes);
}

asc_abi::Failure *asc_abi::asc_rt_allocate(size_t count, size_t elementBytes,
                                           size_t alignment,
                                           void **memory) noexcept {
  return catchFailure([&] {
           *memory =
               allocateZeroed(getTarget(), count, elementBytes, alignment);
         })
      .release();
}

void asc_abi::asc_rt_deallocate(void *memory) noexcept {
  ascend::Device *device = ascend::Device::getIfOpen();
  if (device && device->release(memory))
    return;
  if (!hasCheckedKernels() || !freeGuarded(memory))
    std::free(memory);
}

asc_abi::Failure *asc_abi::asc_rt_copy(void *to, const void *from,
                                       size_t bytes) noexcept {
  return catchFailure([&] { copyMemory(to, from, bytes); }).release();
}
