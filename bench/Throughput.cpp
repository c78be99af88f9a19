//===- Throughput.cpp - Times kernels beside their peers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All contenders of a workload run on the same arrays, and each must first
// match a scalar loop bit for bit. A benchmark's name is
// workload/count/contender.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <random>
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

template <typename T, float (*function)(float, float)>
constexpr Workload kElementwise{Arrays::of<T>, matchesExactly<T, function>};

float add(float x, float y) { return x + y; }
float where(float x, float y) { return x < y ? x : y / 2; }

const Workload &workloadOf(const Contender &contender) {
  static const std::map<std::string, Workload> workloads = {
      {"add float", kElementwise<float, add>},
      {"add half", kElementwise<_Float16, add>},
      {"where float", kElementwise<float, where>},
      {"where half", kElementwise<_Float16, where>},
  };
  return workloads.at(contender.workload);
}

/// Registers the benchmark if the contender's result is right.
bool enter(const Contender &contender, int64_t count) {
  const Workload &workload = workloadOf(contender);
  const Arrays &arrays = workload.arrays();
  const std::string name = std::string(contender.workload) + "/" +
                           std::to_string(count) + "/" + contender.name;
  // NaNs, so that the last contender's result cannot pass for this one's.
  std::memset(arrays.z, 0xff, count * arrays.elementBytes);
  contender.run(arrays.x, arrays.y, arrays.z, count);
  if (!workload.verify(arrays, count)) {
    std::fprintf(stderr, "error: %s gives a wrong result\n", name.c_str());
    return false;
  }

  const auto measure = [=, &arrays](benchmark::State &state) {
    for ([[maybe_unused]] auto iteration : state) {
      contender.run(arrays.x, arrays.y, arrays.z, count);
      benchmark::ClobberMemory();
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->UseRealTime();
  return true;
}

} // namespace
} // namespace bench

int main(int argc, char **argv) {
  using namespace bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 1;
  for (const auto &group :
       {kernelContenders(), highwayContenders(), eigenContenders()})
    for (const Contender &contender : group)
      for (int64_t count : kCounts)
        if (!enter(contender, count))
          return 1;
  benchmark::RunSpecifiedBenchmarks();
}
