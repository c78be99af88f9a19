//===- Matmul.h - Matrix products that are timed side by side -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BENCH_MATMUL_H
#define BENCH_MATMUL_H

#include <cstdint>
#include <vector>

namespace bench {

/// The type of A and B. C is int32 for `Int8`, and otherwise float.
enum class Input { Float, Half, Int8 };

struct MatmulContender {
  /// Names that start with "asc" are ours.
  const char *name;
  Input input;
  /// C (m by n) = A (m by k) * B (k by n). All are row major and aligned to 64
  /// bytes; m is a multiple of 16, and n and k are multiples of 256.
  void (*run)(const void *a, const void *b, void *c, int64_t m, int64_t n,
              int64_t k);
};

std::vector<MatmulContender> highLevelContenders();
std::vector<MatmulContender> lowLevelContenders();

} // namespace bench

#endif // BENCH_MATMUL_H
