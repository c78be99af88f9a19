//===- DebugState.h - A core's watchpoints and measured region ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_DEBUGSTATE_H
#define ASC_RUNTIME_CORE_DEBUGSTATE_H

#include "Core/Metrics.h"

#include <array>
#include <chrono>
#include <cstdint>

namespace asc_runtime {

/// Stale unless the kernel has called `asc_rt_start_debugging`, so that other
/// kernels do not pay for resetting it.
struct DebugState {
  using Clock = std::chrono::steady_clock;

  struct Watchpoint {
    /// Bytes of UB, without `end`.
    int64_t begin = 0, end = 0;
    /// A set of `asc_abi::AccessKind`.
    int64_t kinds = 0;
    asc_abi::Site site = nullptr;
  };

  Clock::time_point blockStart;
  std::array<Watchpoint, 4> watchpoints;
  /// The op whose accesses are being told.
  const char *builtin = nullptr;

  /// Null outside a measured region.
  asc_abi::Site regionSite = nullptr;
  Clock::time_point regionStart;
  CountsByOp counts;
  /// Those of `builtin`, or null outside a measured region.
  OpCounts *opCounts = nullptr;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_DEBUGSTATE_H
