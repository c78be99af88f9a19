//===- DeviceMemory.h - Knows where device buffers end --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_DEVICEMEMORY_H
#define ASC_RUNTIME_CHECK_DEVICEMEMORY_H

#include <cstddef>
#include <cstdint>

namespace asc_runtime {

/// A device buffer with its red zones, or the gap between two.
struct DeviceRegion {
  bool contains(int64_t address) const {
    return address >= low && address < high;
  }

  int64_t low = 0, high = 0;
  /// The buffer itself. It has no bytes in a gap.
  int64_t begin = 0, bytes = 0;
  bool isFreed = false;
};

DeviceRegion findDeviceRegion(int64_t address);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_DEVICEMEMORY_H
