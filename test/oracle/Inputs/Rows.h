//===- Rows.h - What the tests of softmax and rmsnorm share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_ROWS_H
#define ORACLE_ROWS_H

#include "Numbers.h"
#include "Random.h"

#include <asc_builtins.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace oracle {

using Floats = std::vector<float>;

[[asc::kernel]] inline void mapOnCore(float *values, int64_t count,
                                      bool isLog) {
  asc::LocalTensorAuto<float> local(32768);
  asc::data_copy(local, asc::GlobalTensor(values), count);
  if (isLog)
    asc::ln(local, local, count);
  else
    asc::exp(local, local, count);
  asc::data_copy(asc::GlobalTensor(values), local, count);
}

/// The core's own `exp` or `ln`, which other tests check. With it, the order of
/// all that follows can be checked bit for bit.
inline Floats onCore(Floats values, bool isLog = false) {
  const size_t count = values.size();
  values.resize((count + 15) / 16 * 16);
  asc::launch(mapOnCore, 1, values.data(), values.size(), isLog);
  values.resize(count);
  return values;
}

/// Adds adjacent pairs until one number is left.
inline float treeSum(Floats terms) {
  while (terms.size() > 1) {
    Floats sums;
    for (size_t i = 0; i < terms.size(); i += 2)
      sums.push_back(i + 1 < terms.size() ? terms[i] + terms[i + 1] : terms[i]);
    terms = sums;
  }
  return terms[0];
}

/// Adds the terms from `start` on to `lanes`, in turn.
inline Floats wrapOnto(Floats lanes, const Floats &terms, size_t start) {
  for (size_t i = start; i < terms.size(); ++i)
    lanes[i % lanes.size()] += terms[i];
  return lanes;
}

/// Sums the terms whose indices agree modulo `width`.
inline Floats laneSums(const Floats &terms, size_t width) {
  return wrapOnto(Floats(std::min(width, terms.size())), terms, 0);
}

template <typename T>
constexpr const Format &kFormatOf = sizeof(T) == 2 ? kHalf : kFloat;

template <typename T>
float narrowTo(float value, Rounding rounding) {
  return kFormatOf<T>.decode(kFormatOf<T>.convert(value, rounding));
}

/// Numbers in [-limit, limit].
template <typename T>
std::vector<T> drawValues(Random &random, int64_t count, float limit) {
  std::vector<T> values(count);
  for (T &value : values)
    value =
        static_cast<T>(limit * 0x1p-23f * random.between(-(1 << 23), 1 << 23));
  return values;
}

inline uint64_t getSeed() {
  const char *text = std::getenv("ASC_TEST_SEED");
  return text ? std::strtoull(text, nullptr, 0) : 1;
}

/// Ends the test at the first wrong result.
struct Judge {
  void same(float actual, float expected, const char *what) const {
    if (actual != expected && !(std::isnan(actual) && std::isnan(expected)))
      fail(actual, expected, what);
  }

  /// Allows `ulps` of `T` from the exact result.
  template <typename T>
  void near(T actual, Real exact, Real ulps) const {
    if (!std::isfinite(exact) || exact == 0)
      return same(actual, exact, "a special result");
    if (!(std::abs(static_cast<float>(actual) - exact) <=
          std::ldexp(ulps, kFormatOf<T>.ulpExponent(exact))))
      fail(actual, exact, "the distance from the exact result");
  }

  void fail(float actual, float expected, const char *what) const {
    std::fprintf(stderr,
                 "FAIL: %s, ASC_TEST_SEED=%" PRIu64 ", %" PRId64 " x %" PRId64
                 ": %s: %a, expected %a\n",
                 name, getSeed(), rows, columns, what, actual, expected);
    std::exit(1);
  }

  const char *name;
  int64_t rows, columns;
};

} // namespace oracle

#endif // ORACLE_ROWS_H
