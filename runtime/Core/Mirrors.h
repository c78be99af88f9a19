//===- Mirrors.h - Parts of UB that are only in global memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_MIRRORS_H
#define ASC_RUNTIME_CORE_MIRRORS_H

#include <array>
#include <cstdint>

namespace asc_runtime {

/// The copies into UB that a core has put off. asc/abi/mirror.h has the calls.
class Mirrors {
public:
  void clear() {
    count = 0;
    expected = {};
  }

  void defer(uint8_t *local, const uint8_t *global, int64_t bytes);
  void settle(const uint8_t *start, int64_t bytes);
  const uint8_t *locate(const uint8_t *local, int64_t bytes);
  uint8_t *claim(uint8_t *local, int64_t bytes, bool early);

  void expect(uint8_t *global, const uint8_t *local, int64_t bytes);
  /// Whether the expected copy would change nothing.
  bool complete();

private:
  /// Addresses are integers here, since those of two memories are compared.
  struct Mirror {
    uintptr_t begin = 0, end = 0;
    /// From an address in UB to the one in global memory.
    uintptr_t shift = 0;

    bool contains(uintptr_t first, uintptr_t last) const {
      return begin <= first && last <= end;
    }
  };

  /// Two inputs and an output, each double-buffered, leave two to spare.
  static constexpr int kCapacity = 8;

  const Mirror *find(uintptr_t begin, uintptr_t end) const;
  void add(const Mirror &mirror);
  void fillIn(int index);
  /// Drops a range of UB that is about to be overwritten.
  void forget(uintptr_t begin, uintptr_t end);

  /// Disjoint in UB.
  std::array<Mirror, kCapacity> mirrors;
  int count = 0;
  Mirror expected;
  /// Where the last early write to it has ended.
  uintptr_t writtenEnd = 0;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_MIRRORS_H
