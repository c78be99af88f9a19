//===- Metrics.cpp - What a launch's measured regions did -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Metrics.h"

#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"
#include "Support/Message.h"
#include "asc/host/abi.h"

#include <cstdio>
#include <iomanip>
#include <string>

using namespace asc_runtime;

static ForkSafe<std::mutex> lastReportMutex;

static std::string &getLastReport() {
  static LazyStatic<std::string> report;
  return *report;
}

void Metrics::add(asc_abi::Site site, std::chrono::nanoseconds time,
                  const CountsByOp &counts) {
  const std::scoped_lock lock(mutex);
  Region &region = regions[site];
  ++region.runs;
  region.time += time;
  for (const auto &[builtin, some] : counts) {
    OpCounts &total = region.counts[builtin];
    total.calls += some.calls;
    total.bytesRead += some.bytesRead;
    total.bytesWritten += some.bytesWritten;
  }
}

template <typename Number>
static std::string formatRow(std::string_view builtin, Number calls,
                             Number read, Number written) {
  using std::setw;
  return concat("  ", std::left, setw(24), builtin, std::right, ' ', setw(10),
                calls, ' ', setw(14), read, ' ', setw(14), written, '\n');
}

void Metrics::publish() const {
  std::string text;
  for (const auto &[site, region] : regions) {
    const std::chrono::duration<double, std::micro> time = region.time;
    text += concat("metrics of ", site, ": ", region.runs,
                   region.runs == 1 ? " run, " : " runs, ", std::fixed,
                   std::setprecision(1), time.count(), " us on the CPU\n");
    text += formatRow("builtin", "calls", "bytes read", "bytes written");
    for (const auto &[builtin, counts] : region.counts)
      text += formatRow(builtin, counts.calls, counts.bytesRead,
                        counts.bytesWritten);
  }
  std::fputs(text.c_str(), stderr);
  const std::scoped_lock lock(lastReportMutex);
  getLastReport() = std::move(text);
}

size_t asc_abi::asc_rt_copy_metrics_report(char *text,
                                           size_t capacity) noexcept {
  const std::scoped_lock lock(lastReportMutex);
  getLastReport().copy(text, capacity);
  return getLastReport().size();
}
