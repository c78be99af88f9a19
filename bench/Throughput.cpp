//===- Throughput.cpp - Times kernels beside their peers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All contenders of a workload run on the same arrays, and each must first
// match a scalar reference. A benchmark's name is
// workload/count/contender/bytes, with the bytes that it must read and write.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"
#include "Registration.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <random>
#include <regex>
#include <string>

namespace bench {
namespace {

constexpr int64_t kCounts[] = {int64_t{1} << 16, int64_t{1} << 24};
constexpr int64_t kMaxCount = kCounts[1];

/// Inputs and an output. A run on fewer elements uses the start of each.
class Arrays {
public:
  template <typename T>
  static const Arrays &of() {
    static const Arrays arrays{T{}};
    return arrays;
  }

  void *x, *y, *z;
  int64_t elementBytes;

private:
  template <typename T>
  explicit Arrays(T) : elementBytes(sizeof(T)) {
    // Equal offsets within a page would make loads wait for unrelated stores.
    const size_t pitch = kMaxCount * sizeof(T) + 1024;
    memory.reset(
        static_cast<char *>(std::aligned_alloc(4096, 3 * pitch + 1024)));
    if (!memory)
      throw std::bad_alloc();
    z = memory.get();
    x = memory.get() + pitch;
    y = memory.get() + 2 * pitch;
    std::minstd_rand random(1);
    std::uniform_real_distribution<float> uniform(-8, 8);
    for (void *input : {x, y})
      for (int64_t i = 0; i < kMaxCount; ++i)
        static_cast<T *>(input)[i] = static_cast<T>(uniform(random));
  }

  std::unique_ptr<char, void (*)(void *)> memory{nullptr, std::free};
};

struct Workload {
  const Arrays &(*arrays)();
  /// How many of the arrays pass through memory.
  int streams;
  /// Whether the first `count` elements of `z` are right.
  bool (*verify)(const Arrays &, int64_t count);
};

template <typename T, float (*function)(float, float)>
bool matchesExactly(const Arrays &arrays, int64_t count) {
  const auto *x = static_cast<const T *>(arrays.x);
  const auto *y = static_cast<const T *>(arrays.y);
  const auto *z = static_cast<const T *>(arrays.z);
  for (int64_t i = 0; i < count; ++i) {
    const auto expected = static_cast<T>(function(x[i], y[i]));
    if (std::memcmp(&expected, z + i, sizeof(T)) != 0)
      return false;
  }
  return true;
}

template <typename T, float (*function)(float, float), int streams = 3>
constexpr Workload kExact{Arrays::of<T>, streams, matchesExactly<T, function>};

float copy(float x, float) { return x; }
float add(float x, float y) { return x + y; }
float where(float x, float y) { return x < y ? x : y / 2; }

// A reference computes a row in double. A result may differ from it by
// `kRelative` times its size, plus `kAbsolute`.

struct SwiGlu {
  // One rounding to bfloat16, after arithmetic in float.
  static constexpr double kRelative = 0x1p-8 + 1e-5, kAbsolute = 0;
  static void row(const __bf16 *x, const __bf16 *y, int64_t at, double *z) {
    for (int64_t i = 0; i < kColumns; ++i) {
      const double gate = x[at + i], value = y[at + i];
      z[i] = gate / (1 + std::exp(-gate)) * value;
    }
  }
};

struct Gelu {
  // `1 + tanh` cancels for negative inputs.
  static constexpr double kRelative = 1e-5, kAbsolute = 2e-6;
  static void row(const float *x, const float *, int64_t at, double *z) {
    for (int64_t i = 0; i < kColumns; ++i) {
      const double v = x[at + i];
      z[i] =
          v / (1 + std::exp(-std::sqrt(8 / M_PI) * (v + 0.044715 * v * v * v)));
    }
  }
};

struct RmsNorm {
  static constexpr double kRelative = 1e-5, kAbsolute = 0;
  static void row(const float *x, const float *gamma, int64_t at, double *z) {
    double sum = 0;
    for (int64_t i = 0; i < kColumns; ++i)
      sum += double{x[at + i]} * x[at + i];
    const double root = std::sqrt(sum / kColumns + kEpsilon);
    for (int64_t i = 0; i < kColumns; ++i)
      z[i] = x[at + i] / root * gamma[i];
  }
};

struct Softmax {
  static constexpr double kRelative = 1e-5, kAbsolute = 0;
  static void row(const float *x, const float *, int64_t at, double *z) {
    double sum = 0;
    for (int64_t i = 0; i < kColumns; ++i) {
      z[i] = std::exp(double{x[at + i]});
      sum += z[i];
    }
    for (int64_t i = 0; i < kColumns; ++i)
      z[i] /= sum;
  }
};

template <typename T, typename Reference>
bool isClose(const Arrays &arrays, int64_t count) {
  const auto *x = static_cast<const T *>(arrays.x);
  const auto *y = static_cast<const T *>(arrays.y);
  const auto *z = static_cast<const T *>(arrays.z);
  double expected[kColumns];
  for (int64_t at = 0; at < count; at += kColumns) {
    Reference::row(x, y, at, expected);
    for (int64_t i = 0; i < kColumns; ++i) {
      const double error =
          std::abs(static_cast<double>(z[at + i]) - expected[i]);
      if (!(error <= Reference::kRelative * std::abs(expected[i]) +
                         Reference::kAbsolute))
        return false;
    }
  }
  return true;
}

template <typename T, typename Reference, int streams>
constexpr Workload kRounded{Arrays::of<T>, streams, isClose<T, Reference>};

const Workload &workloadOf(const Contender &contender) {
  static const std::map<std::string, Workload> workloads = {
      {"copy float", kExact<float, copy, 2>},
      {"add float", kExact<float, add>},
      {"add half", kExact<_Float16, add>},
      {"where float", kExact<float, where>},
      {"where half", kExact<_Float16, where>},
      {"swiglu bfloat16", kRounded<__bf16, SwiGlu, 3>},
      {"gelu float", kRounded<float, Gelu, 2>},
      {"rmsnorm float", kRounded<float, RmsNorm, 2>},
      {"softmax float", kRounded<float, Softmax, 2>},
  };
  const std::string name = contender.workload;
  return workloads.at(name.substr(0, name.find(',')));
}

std::vector<Contender> libcContenders() {
  const auto run = [](const void *x, const void *, void *z, int64_t count) {
    std::memcpy(z, x, count * sizeof(float));
  };
  return {{"copy float", "memcpy", run}};
}

/// Registers the benchmark if `filter` selects it. Returns false if the
/// contender's result is wrong.
bool enter(const Contender &contender, int64_t count,
           const std::regex &filter) {
  std::string name = std::string(contender.workload) + "/" +
                     std::to_string(count) + "/" + contender.name + "/";
  if (!std::regex_search(name, filter))
    return true;
  const Workload &workload = workloadOf(contender);
  const Arrays &arrays = workload.arrays();
  name += std::to_string(count * arrays.elementBytes * workload.streams);
  // NaNs, so that the last contender's result cannot pass for this one's.
  std::memset(arrays.z, 0xff, count * arrays.elementBytes);
  contender.run(arrays.x, arrays.y, arrays.z, count);
  if (!workload.verify(arrays, count)) {
    std::fprintf(stderr, "error: %s gives a wrong result\n", name.c_str());
    return false;
  }

  enterTimed(name, [=, &arrays] {
    contender.run(arrays.x, arrays.y, arrays.z, count);
  });
  return true;
}

} // namespace
} // namespace bench

bool bench::enterAll(const std::regex &filter) {
  for (const auto &group :
       {kernelContenders(), ascendContenders(), highwayContenders(),
        eigenContenders(), oneDnnContenders(), libcContenders()})
    for (const Contender &contender : group)
      for (int64_t count : kCounts)
        if (!enter(contender, count, filter))
          return false;
  return true;
}
