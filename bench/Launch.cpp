//===- Launch.cpp - Times empty launches and a compute-bound kernel -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <benchmark/benchmark.h>

#include <vector>

namespace {

[[asc::kernel]] void nothing() {}

void emptyLaunch(benchmark::State &state) {
  const auto blocks = state.range(0);
  for ([[maybe_unused]] auto iteration : state)
    asc::launch(nothing, blocks);
}
BENCHMARK(emptyLaunch)->Arg(1)->Arg(48)->UseRealTime();

constexpr int kBlocks = 48, kTile = 2048, kRounds = 500;

/// Iterates the logistic map on one tile, which never leaves the L1 cache.
[[asc::kernel]] void logistic(const float *x, float *z, int rounds) {
  const int64_t start = int64_t{kTile} * asc::get_block_idx();
  asc::LocalTensorAuto<float> a(kTile), square(kTile);
  asc::data_copy(a, asc::GlobalTensor(x + start, kTile), kTile);
  for (int round = 0; round < rounds; ++round) {
    asc::mul(square, a, a, kTile);
    asc::sub(a, a, square, kTile);
    asc::muls(a, a, 3.9f, kTile);
  }
  asc::data_copy(asc::GlobalTensor(z + start, kTile), a, kTile);
}

/// The map is chaotic, so one wrong bit on the way shows in the result.
std::vector<float> logisticOnHost(std::vector<float> values) {
#pragma STDC FP_CONTRACT OFF
  for (int round = 0; round < kRounds; ++round)
    for (float &a : values)
      a = (a - a * a) * 3.9f;
  return values;
}

void computeBound(benchmark::State &state) {
  std::vector<float> x(size_t{kBlocks} * kTile), z(x.size());
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = static_cast<float>(i + 1) / static_cast<float>(x.size() + 1);
  asc::launch(logistic, kBlocks, x.data(), z.data(), kRounds);
  if (z != logisticOnHost(x))
    state.SkipWithError("wrong result");
  for ([[maybe_unused]] auto iteration : state)
    asc::launch(logistic, kBlocks, x.data(), z.data(), kRounds);
}
BENCHMARK(computeBound)->UseRealTime();

} // namespace

BENCHMARK_MAIN();
