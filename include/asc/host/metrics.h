//===- metrics.h - What measured regions did ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_METRICS_H
#define ASC_HOST_METRICS_H

#include "asc/host/abi.h"

#include <string>

namespace asc {

/// The report of the last launch that ran a region between `metrics_prof_start`
/// and `metrics_prof_stop`, as it went to stderr. Empty if there was none.
inline std::string last_metrics_report() {
  std::string report;
  // Another thread's launch may replace it between two turns.
  while (true) {
    const size_t size =
        asc_abi::asc_rt_copy_metrics_report(report.data(), report.size());
    if (size == report.size())
      return report;
    report.resize(size);
  }
}

} // namespace asc

#endif // ASC_HOST_METRICS_H
