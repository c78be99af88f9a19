//===- BoundsViolation.h - How an access leaves its memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_BOUNDSVIOLATION_H
#define ASC_RUNTIME_CORE_BOUNDSVIOLATION_H

#include "Core/Allocations.h"
#include "Core/Fault.h"

#include <optional>
#include <string>

namespace asc_runtime {

/// `ends 4 bytes past its tensor of 64 bytes`, if `what` is `tensor`.
std::string describeExcess(int64_t excess, const char *what, int64_t bytes);
/// `starts 4 bytes before its tensor`.
std::string describeShortfall(int64_t shortfall, const char *what);

/// What is wrong with an access to global memory.
struct BoundsViolation {
  FaultKind kind;
  /// Follows the name of the access in a sentence.
  std::string problem;
};

/// Judges an access through a pointer into `allocation`.
std::optional<BoundsViolation> findBoundsViolation(const Allocation &allocation,
                                                   bool writes, int64_t begin,
                                                   int64_t end);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_BOUNDSVIOLATION_H
