//===- Main.cpp - Verifies contenders, and then times them ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"

#include <benchmark/benchmark.h>

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv) ||
      !bench::enterAll(std::regex(benchmark::GetBenchmarkFilter())))
    return 1;
  benchmark::RunSpecifiedBenchmarks();
}
