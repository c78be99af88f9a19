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

/// The length of a row, for the workloads that reduce.
constexpr int64_t kColumns = 2048;
/// What RMSNorm adds to the mean square.
constexpr float kEpsilon = 1e-5f;
/// GELU in its tanh form is `x / (1 + exp(kGeluScale * (x + kGeluCubic * x^3)))`.
constexpr float kGeluScale = -1.5957691216f, kGeluCubic = 0.044715f;

/// One implementation of one workload.
struct Contender {
  /// The name of a Workload. A variant adds a comma and its own name, and gets
  /// a row of its own with the same peers.
  const char *workload;
  /// Names that start with "asc" or "Asc" are ours; all others are peers. A
  /// peer may enter several ways, named after a comma, and its fastest counts.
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
std::vector<Contender> ascendContenders();
std::vector<Contender> highwayContenders();
std::vector<Contender> eigenContenders();
std::vector<Contender> oneDnnContenders();

} // namespace bench

#endif // BENCH_CONTENDER_H
