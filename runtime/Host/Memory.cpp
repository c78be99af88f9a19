//===- Memory.cpp - Device memory -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/DeviceMemory.h"
#include "Host/Failure.h"
#include "Host/Registry.h"
#include "asc/host/abi.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

using namespace asc_runtime;

/// A cache line, and the widest vector.
constexpr size_t kMinAlignment = 64;

static void *allocate(size_t bytes, size_t alignment) {
  if (hasCheckedKernels())
    return allocateGuarded(bytes, alignment);
  void *memory = nullptr;
  return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
}

static void *allocateZeroed(size_t count, size_t elementBytes,
                            size_t alignment) {
  if (count == 0)
    return nullptr;
  size_t bytes = 0;
  void *memory = __builtin_mul_overflow(count, elementBytes, &bytes)
                     ? nullptr
                     : allocate(bytes, std::max(alignment, kMinAlignment));
  if (!memory)
    fail("out of device memory: cannot allocate ", count, " elements of ",
         elementBytes, " bytes");
  return std::memset(memory, 0, bytes);
}

/// Unlike memmove, takes the null pointer of an empty buffer.
static void copy(void *to, const void *from, size_t bytes) {
  if (bytes != 0)
    std::memmove(to, from, bytes);
}

asc_abi::Failure *asc_abi::asc_rt_allocate(size_t count, size_t elementBytes,
                                           size_t alignment,
                                           void **memory) noexcept {
  return catchFailure(
             [&] { *memory = allocateZeroed(count, elementBytes, alignment); })
      .release();
}

void asc_abi::asc_rt_deallocate(void *memory) noexcept {
  if (!hasCheckedKernels() || !freeGuarded(memory))
    std::free(memory);
}

void asc_abi::asc_rt_copy_to_device(void *device, const void *host,
                                    size_t bytes) noexcept {
  copy(device, host, bytes);
}

void asc_abi::asc_rt_copy_to_host(void *host, const void *device,
                                  size_t bytes) noexcept {
  copy(host, device, bytes);
}
