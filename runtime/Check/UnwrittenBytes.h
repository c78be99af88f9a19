//===- UnwrittenBytes.h - What nobody has written of an allocation --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Device memory comes with whatever its last owner left, so here it starts as a
// pattern. Checked kernels and the host's copies say what they write. Unchecked
// kernels and the host's own stores do not, so a byte counts as unwritten only
// while it and its neighbours still hold the pattern.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_UNWRITTENBYTES_H
#define ASC_RUNTIME_CHECK_UNWRITTENBYTES_H

#include "Check/IntervalMap.h"
#include "Check/Op.h"

#include <atomic>
#include <mutex>
#include <vector>

namespace asc_runtime {

/// Any thread may use it.
class UnwrittenBytes {
public:
  /// Fills `bytes` at `memory` with the pattern, or with zeros if the options
  /// say so.
  static void makeDirty(void *memory, size_t bytes);
  /// The byte of the pattern at `address`. Each pair is a NaN as `half` and
  /// `bfloat16`, each two pairs are one as `float`, and integers are huge.
  static uint8_t getPattern(int64_t address) {
    return address % 2 == 0 ? 0xe5 : 0x7f;
  }
  /// False if the program has no memory of this kind, or has written it all.
  static bool existAnywhere() { return instances != 0; }
  /// The host has filled `bytes` at `to`, from `from` unless that is null.
  static void noteHostWrite(const void *to, const void *from, size_t bytes);

  /// `makeDirty` has filled `run`.
  explicit UnwrittenBytes(Run run);
  ~UnwrittenBytes() { instances -= isEmpty() ? 0 : 1; }

  bool isEmpty() const { return !hasAny; }
  void markWritten(const Access &access);
  /// Appends the unwritten parts of `run` to `found`, in order.
  void find(Run run, int64_t elementBytes, std::vector<Run> &found);

private:
  void add(Run run);
  /// The caller holds the lock.
  void erase(Run run);
  void dropOverwritten(Run piece, int64_t elementBytes);

  /// Those that are not empty.
  static inline std::atomic<int64_t> instances = 0;

  std::mutex mutex;
  IntervalMap<bool> pieces;
  std::atomic<bool> hasAny = false;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_UNWRITTENBYTES_H
