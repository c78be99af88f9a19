//===- Metrics.h - What a launch's measured regions did -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_METRICS_H
#define ASC_RUNTIME_CORE_METRICS_H

#include "asc/abi.h"

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string_view>

namespace asc_runtime {

struct OpCounts {
  int64_t calls = 0;
  int64_t bytesRead = 0;
  int64_t bytesWritten = 0;
};

/// By builtin. The names are constants of the kernel's code.
using CountsByOp = std::map<std::string_view, OpCounts>;

/// Adds up the runs of each region, over all blocks.
class Metrics {
public:
  /// Adds one run of the region that starts at `site`.
  void add(asc_abi::Site site, std::chrono::nanoseconds time,
           const CountsByOp &counts);

  /// If any region has run, prints a report to stderr and keeps it as the last.
  void report() const {
    if (!regions.empty())
      publish();
  }

private:
  struct Region {
    int64_t runs = 0;
    std::chrono::nanoseconds time{};
    CountsByOp counts;
  };

  void publish() const;

  std::mutex mutex;
  std::map<std::string_view, Region> regions;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_METRICS_H
