//===- Device.h - The NPU, its memory and its streams ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ASCEND_DEVICE_H
#define ASC_RUNTIME_ASCEND_DEVICE_H

#include "Ascend/Library.h"
#include "asc/abi/chips.h"

#include <map>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

namespace asc_runtime::ascend {

/// Device 0 of those that the vendor's runtime shows. Any thread may use it.
class Device {
public:
  /// What one launch at a time uses.
  struct Stream {
    Handle handle = nullptr;
    /// For Matmul; allocated on first use.
    void *workspace = nullptr;
  };

  /// Opens the device on first use. If that fails, so does each later call.
  static Device &get();
  /// Null unless `get` has succeeded.
  static Device *getIfOpen();

  /// Makes the device this thread's, and keeps it open while the lock is held.
  /// Fails once the program is ending.
  std::shared_lock<std::shared_mutex> enter();

  void *allocate(size_t bytes, size_t alignment);
  /// Returns false if `memory` is not from `allocate`.
  bool release(void *memory);
  /// Either side may be the host's.
  void copy(void *to, const void *from, size_t bytes);
  void fill(void *to, int value, size_t bytes);
  /// Whether `pointer` is into device memory, or just past it.
  bool owns(const void *pointer);

  // These need `enter`.
  Stream takeStream();
  void returnStream(Stream stream);
  /// Loads `binary`, unless that has been done under `key`.
  Handle load(const void *key, std::string_view binary, uint32_t magic);

  /// Forgets the binary that was loaded under `key`.
  void unload(const void *key);

  const Library acl;
  /// With the name and the cores that the card reports.
  asc_abi::Chip chip = {};

private:
  struct Allocation {
    void *raw;
    size_t bytes;
  };

  Device() = default;
  void open();
  void close();

  std::string name;
  std::shared_mutex lifetime;
  bool hasInitialized = false, isSet = false;

  std::mutex mutex;
  std::map<const char *, Allocation> allocations;
  std::map<const void *, Handle> binaries;
  std::vector<Stream> idleStreams;
};

} // namespace asc_runtime::ascend

#endif // ASC_RUNTIME_ASCEND_DEVICE_H
