//===- Accuracy.h - The worst error of a mathematical function ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A function is given every half and a seeded sample of floats, and is compared
// with a reference in double. ASC_TEST_CASES counts thousands of floats.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_ACCURACY_H
#define ORACLE_ACCURACY_H

#include "Checked.h"
#include "Random.h"

#include <asc_builtins.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace oracle {

inline constexpr int64_t kTile = 4096;

/// `z = Call()(x, y)` for whole tiles.
template <typename Call, typename T>
[[asc::kernel]] void mapTiles(T *z, const T *x, const T *y, int64_t count) {
  for (int64_t i = 0; i < count; i += kTile) {
    asc::LocalTensorAuto<T> a(kTile), b(kTile), c(kTile);
    asc::data_copy(a, asc::GlobalTensor(x + i), kTile);
    asc::data_copy(b, asc::GlobalTensor(y + i), kTile);
    Call()(c, a, b);
    asc::data_copy(asc::GlobalTensor(z + i), c, kTile);
  }
}

/// Defines `NAME` as a call on the tensors `dst`, `x` and `y`.
#define ORACLE_CALL(NAME, ...)                                                 \
  struct NAME {                                                                \
    static constexpr const char *kName = #NAME;                                \
    template <typename Tensor>                                                 \
    void operator()(Tensor &dst, Tensor &x, [[maybe_unused]] Tensor &y) {      \
      asc::adv::__VA_ARGS__;                                                   \
    }                                                                          \
  }

/// The error allowed for a float `x` from `low` to `high`. A result smaller
/// than `floor` is measured in ulp of `floor`.
struct Bound {
  double ulps;
  double low = -INFINITY;
  double high = INFINITY;
  double floor = 0;
};

using Reference = double (*)(double x, double y);

struct Samples {
  std::vector<float> x, y;

  void add(double first, double second = 0) {
    x.push_back(static_cast<float>(first));
    y.push_back(static_cast<float>(second));
  }
};

class Accuracy {
public:
  /// Of a half: a rounding, and a little for the float before it.
  static constexpr double kHalfUlps = 0.51;

  Accuracy() {
    for (uint64_t bits = 0; bits < 65536; ++bits)
      halves.add(static_cast<double>(kHalf.decode(bits)));
    for (int64_t i = 0; i < cases / 4; ++i) {
      floats.add(draw(Palette::AnyBits));
      floats.add(draw(i % 8 == 0 ? Palette::Mixed : Palette::Moderate));
      floats.add(between(-2, 2));
      floats.add(between(-12, 12) * (i % 4 == 0 ? 8 : 1));
    }
    // Where a formula changes, or has a root or a pole.
    for (const double edge : {0., 0.5, 0.625, 1., 1.4616321, 2., 3., 4., 8.,
                              10.05, 88., 89.41599, 4096., 0x1p23, 0x1p24})
      addNeighbours(edge, 64);
    for (const double special : {INFINITY, -INFINITY, NAN})
      floats.add(special);
  }

  double draw(Palette palette, const Format &format = kFloat) {
    return static_cast<double>(format.decode(random.element(format, palette)));
  }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random.next()) * 0x1p-64;
  }

  /// Adds the floats around `centre` and its negative.
  void addNeighbours(double centre, int64_t reach) {
    const auto middle = static_cast<int64_t>(kFloat.encode(centre));
    for (int64_t bits = std::max<int64_t>(middle - reach, 0);
         bits <= middle + reach; ++bits) {
      floats.add(static_cast<double>(kFloat.decode(bits)));
      floats.add(-floats.x.back());
    }
  }

  /// The first of `bounds` that holds an `x` applies to it, else the last.
  template <typename Call>
  void check(Reference reference, const std::vector<Bound> &bounds,
             double halfUlps = kHalfUlps) {
    judge(Call::kName, kHalf, halves, run<Call, asc::half>(halves), reference,
          {{halfUlps}});
    judge(Call::kName, kFloat, floats, run<Call, float>(floats), reference,
          bounds);
  }

  int finish() const { return failed; }

  const int64_t cases =
      1000 * fromEnvironment("ASC_TEST_CASES", kChecked ? 4 : 200);
  Random random{static_cast<uint64_t>(fromEnvironment("ASC_TEST_SEED", 1))};
  Samples halves, floats;

private:
  static int64_t fromEnvironment(const char *name, int64_t otherwise) {
    const char *text = std::getenv(name);
    return text ? std::strtoll(text, nullptr, 0) : otherwise;
  }

  template <typename Call, typename T>
  static std::vector<float> run(const Samples &samples) {
    std::vector<T> x(samples.x.begin(), samples.x.end());
    std::vector<T> y(samples.y.begin(), samples.y.end());
    const int64_t count = roundUp(x.size(), kTile);
    x.resize(count);
    y.resize(count);
    std::vector<T> z(count);
    asc::launch(mapTiles<Call, T>, 1, z.data(), x.data(), y.data(), count);
    return {z.begin(), z.end()};
  }

  static double ulpsBetween(const Format &format, double actual, double exact,
                            double floor) {
    if (std::isnan(actual) || std::isnan(exact))
      return std::isnan(actual) && std::isnan(exact) ? 0 : INFINITY;
    if (std::isinf(exact) || (exact == 0 && floor == 0))
      return actual == exact && std::signbit(actual) == std::signbit(exact)
                 ? 0
                 : INFINITY;
    // An overflow is as good as the next power of two.
    const double limit = std::ldexp(2., format.maxExponent());
    const double scale = std::clamp(std::fabs(exact), floor, limit * 0.75);
    return std::ldexp(std::fabs(std::clamp(actual, -limit, limit) -
                                std::clamp(exact, -limit, limit)),
                      -format.ulpExponent(scale));
  }

  void judge(const char *name, const Format &format, const Samples &samples,
             const std::vector<float> &results, Reference reference,
             const std::vector<Bound> &bounds) {
    struct Worst {
      double ulps = -1;
      size_t index = 0;
    };
    std::vector<Worst> worst(bounds.size());
    for (size_t i = 0; i < samples.x.size(); ++i) {
      const double x = samples.x[i];
      size_t k = 0;
      while (k + 1 < bounds.size() &&
             !(x >= bounds[k].low && x <= bounds[k].high))
        ++k;
      const double ulps = ulpsBetween(
          format, results[i], reference(x, samples.y[i]), bounds[k].floor);
      if (ulps > worst[k].ulps)
        worst[k] = {ulps, i};
    }
    for (size_t k = 0; k < bounds.size(); ++k) {
      const auto [ulps, i] = worst[k];
      const bool holds = ulps >= 0 && ulps <= bounds[k].ulps;
      failed |= !holds;
      std::printf("%s %s %s [%g, %g]: %.3f ulp of %g allowed, at (%.9g, %.9g) "
                  "= %.9g\n",
                  holds ? "ok" : "FAILED", name, format.name, bounds[k].low,
                  bounds[k].high, ulps, bounds[k].ulps, samples.x[i],
                  samples.y[i], results[i]);
    }
  }

  bool failed = false;
};

/// A `Reference` from an expression in `x` and `y`.
#define ORACLE_REFERENCE(...)                                                  \
  [](double x, [[maybe_unused]] double y) -> double { return __VA_ARGS__; }

} // namespace oracle

#endif // ORACLE_ACCURACY_H
