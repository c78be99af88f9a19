//===- StackShadow.h - Which bits of a kernel's variables are garbage -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_STACKSHADOW_H
#define ASC_RUNTIME_CHECK_STACKSHADOW_H

#include "Check/Shadow.h"

namespace asc_runtime {

/// Covers the variables that stay in memory. Unlike a `Shadow`, it has an
/// origin for each byte, since neighbours have nothing to do with each other.
class StackShadow {
public:
  /// The bits and the origins of some bytes.
  struct View {
    uint8_t *bits;
    Origin *origins;
  };

  /// Makes all that lies below `newTop` clean.
  void reset(const void *newTop) {
    top = reinterpret_cast<int64_t>(newTop);
    bits.clear();
    origins.clear();
  }

  /// Whether the bytes at `address` lie between the caller and the top.
  bool covers(int64_t address, int64_t bytes) const {
    return address > reinterpret_cast<int64_t>(__builtin_frame_address(0)) &&
           address < top && bytes <= top - address;
  }

  /// `address` is covered. Asking for a lower one may move all views.
  View get(int64_t address) {
    const auto depth = static_cast<size_t>(top - address);
    if (depth > bits.size()) {
      bits.insert(bits.begin(), depth, 0);
      origins.insert(origins.begin(), depth, kClean);
    }
    return {&bits[bits.size() - depth], &origins[bits.size() - depth]};
  }

private:
  int64_t top = 0;
  /// They end at the top.
  std::vector<uint8_t> bits;
  std::vector<Origin> origins;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_STACKSHADOW_H
