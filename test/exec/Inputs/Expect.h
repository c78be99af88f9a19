//===- Expect.h - Assertions for tests that run kernels -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef EXEC_EXPECT_H
#define EXEC_EXPECT_H

#include <cstdio>
#include <cstdlib>

/// Whether the kernels go through Ascend C, which checks no arguments.
#ifdef ON_DEVICE
inline constexpr bool kOnDevice = true;
#else
inline constexpr bool kOnDevice = false;
#endif

inline void expectTrue(bool holds, const char *text, const char *file,
                       int line) {
  if (holds)
    return;
  std::fprintf(stderr, "%s:%d: expected %s\n", file, line, text);
  std::exit(1);
}

inline void expectEqual(long double actual, long double expected,
                        const char *text, const char *file, int line) {
  if (actual == expected)
    return;
  std::fprintf(stderr, "%s:%d: %s is %.20Lg, expected %.20Lg\n", file, line,
               text, actual, expected);
  std::exit(1);
}

#define EXPECT(condition) expectTrue(condition, #condition, __FILE__, __LINE__)
#define EXPECT_EQ(actual, expected)                                            \
  expectEqual(actual, expected, #actual, __FILE__, __LINE__)

#endif // EXEC_EXPECT_H
