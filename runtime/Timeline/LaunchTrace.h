//===- LaunchTrace.h - The timeline of one launch -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_LAUNCHTRACE_H
#define ASC_RUNTIME_TIMELINE_LAUNCHTRACE_H

#include "Core/LaunchPlan.h"
#include "Timeline/Record.h"

#include <map>
#include <string>
#include <utility>

namespace asc_runtime::timeline {

class TraceFile;

class LaunchTrace {
public:
  /// The most slices that a launch adds to the file.
  static constexpr int64_t kMaxSlices = 200'000;

  /// Fails if the file at `path` cannot be written.
  LaunchTrace(std::string_view path, const char *kernel,
              const LaunchPlan &plan);

  const asc_abi::Chip &getChip() const { return *plan.chip; }

  /// Each task has its own, so threads need no lock.
  Record &getRecord(int64_t task) { return records[task]; }

  /// When cores see the signals given so far in a round of `channel`.
  Cycles &getSignalTime(uintptr_t channel, int64_t round) {
    return signals[{channel, round % kOpenRounds}];
  }

  /// Adds the first `tasks` tasks to the file, and prints their summary.
  void finish(int64_t tasks, bool hasFaulted);

  /// How many cores have blocks.
  const int64_t cores;
  /// An equal share, so that what is kept does not depend on who is first.
  const int64_t slicesPerBlock;

private:
  /// No core can be this many rounds ahead of another. Times
  /// only rise, so what an old round has left does no harm.
  static constexpr int64_t kOpenRounds =
      int64_t{2} * (asc_abi::kArchitecture.maxCrossCoreCount + 1);

  Cycles placeBlocks();
  std::string describeUse(Cycles cycles) const;
  std::string summarize(Cycles cycles, bool hasFaulted) const;

  const LaunchPlan plan;
  TraceFile &file;
  const char *const kernel;
  std::vector<Record> records;
  std::map<std::pair<uintptr_t, int64_t>, Cycles> signals;
};

} // namespace asc_runtime::timeline

#endif // ASC_RUNTIME_TIMELINE_LAUNCHTRACE_H
