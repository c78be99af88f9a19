//===- Registration.h - What a program of contenders defines --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BENCH_REGISTRATION_H
#define ASC_BENCH_REGISTRATION_H

#include <benchmark/benchmark.h>

#include <regex>
#include <string>

namespace bench {

/// Registers a benchmark of the wall-clock time of `run()`.
template <class Run>
void enterTimed(const std::string &name, Run run) {
  const auto measure = [run](benchmark::State &state) {
    for ([[maybe_unused]] auto iteration : state) {
      run();
      benchmark::ClobberMemory();
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->UseRealTime();
}

/// Registers the benchmarks that `filter` selects. Returns false if a
/// contender's result is wrong.
bool enterAll(const std::regex &filter);

} // namespace bench

#endif // ASC_BENCH_REGISTRATION_H
