//===- Contender.h - Implementations that are timed side by side ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include <cstdint>
#include <vector>

namespace bench {

/// One implementation of one workload.
struct Contender {
  /// The name of a Workload.
  const char *workload;
  /// Names that start with "asc" are ours; all others are peers.
  const char *name;
  /// Computes `count` elements of `z`. The arrays are aligned to 64 bytes, and
  /// `count` is a multiple of 16,384.
  void (*run)(const void *x, const void *y, void *z, int64_t count);
};

/// Gives a typed function the signature of `Contender::run`.
template <typename T, void (*function)(const T *, const T *, T *, int64_t)>
void untyped(const void *x, const void *y, void *z, int64_t count) {
  function(static_cast<const T *>(x), static_cast<const T *>(y),
           static_cast<T *>(z), count);
}

std::vector<Contender> kernelContenders();
std::vector<Contender> highwayContenders();
std::vector<Contender> eigenContenders();

} // namespace bench

#endif // BENCH_CONTENDER_H
