//===- device_buffer.h - Memory that kernels can reach --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_DEVICE_BUFFER_H
#define ASC_HOST_DEVICE_BUFFER_H

#include "asc/host/abi.h"
#include "asc/host/error.h"

namespace asc {

/// Owns an array of `T` in device memory. Movable, not copyable.
template <typename T>
class DeviceBuffer {
  static_assert(__is_trivially_copyable(T),
                "the elements of a DeviceBuffer must be trivially copyable");

public:
  /// Creates an empty buffer.
  DeviceBuffer() = default;

  /// Allocates `count` elements whose bytes are zero, aligned to at least 64
  /// bytes. Throws `Error` if there is not that much memory.
  ASC_THROWS explicit DeviceBuffer(size_t count) : length(count) {
    asc_host_detail::throwIfFailed(
        asc_abi::asc_rt_allocate(count, sizeof(T), alignof(T), &memory));
  }

  /// Allocates a copy of the host's `count` elements at `source`.
  ASC_THROWS DeviceBuffer(const T *source, size_t count) : DeviceBuffer(count) {
    copy_from(source);
  }

  /// Takes the memory of `other` and leaves it empty.
  DeviceBuffer(DeviceBuffer &&other) noexcept { take(other); }

  /// Frees this buffer's memory, then takes that of `other`.
  DeviceBuffer &operator=(DeviceBuffer &&other) noexcept {
    if (this != &other) {
      asc_abi::asc_rt_deallocate(memory);
      take(other);
    }
    return *this;
  }

  /// Waits for the queued launches that use the memory, then frees it.
  ~DeviceBuffer() { asc_abi::asc_rt_deallocate(memory); }

  /// The device address to pass to a kernel; null if the buffer is empty.
  T *data() { return static_cast<T *>(memory); }
  /// The same address, for reading.
  const T *data() const { return static_cast<const T *>(memory); }

  /// The number of elements.
  size_t size() const { return length; }

  /// Copies `size()` elements from the host, once the queued launches that use
  /// this buffer have ended.
  ASC_THROWS void copy_from(const T *source) {
    asc_host_detail::throwIfFailed(
        asc_abi::asc_rt_copy(memory, source, length * sizeof(T)));
  }

  /// Copies `size()` elements to the host, after the same wait.
  ASC_THROWS void copy_to(T *destination) const {
    asc_host_detail::throwIfFailed(
        asc_abi::asc_rt_copy(destination, memory, length * sizeof(T)));
  }

private:
  void take(DeviceBuffer &other) {
    memory = other.memory;
    length = other.length;
    other.memory = nullptr;
    other.length = 0;
  }

  void *memory = nullptr;
  size_t length = 0;
};

} // namespace asc

#endif // ASC_HOST_DEVICE_BUFFER_H
