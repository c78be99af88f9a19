//===- Registration.h - What a program of contenders defines --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_BENCH_REGISTRATION_H
#define ASC_BENCH_REGISTRATION_H

#include <regex>

namespace bench {

/// Registers the benchmarks that `filter` selects. Returns false if a
/// contender's result is wrong.
bool enterAll(const std::regex &filter);

} // namespace bench

#endif // ASC_BENCH_REGISTRATION_H
