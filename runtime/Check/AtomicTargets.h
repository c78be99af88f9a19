//===- AtomicTargets.h - Garbage where atomic copies meet -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_ATOMICTARGETS_H
#define ASC_RUNTIME_CHECK_ATOMICTARGETS_H

#include "Check/Findings.h"
#include "Check/IntervalMap.h"

namespace asc_runtime {

/// What the atomic copies of a launch have done to global memory.
class AtomicTargets : public LaunchState::Shared {
public:
  /// The bytes of `access` that `find` finds unwritten, or did before another
  /// copy changed them. So it does not matter which block runs first.
  template <class Find>
  std::vector<Run> findUnwritten(const Access &access, Find find) {
    const std::scoped_lock lock(mutex);
    for (const Run &run : find())
      spoiled.assign(run.begin, run.end, true);
    std::vector<Run> runs;
    access.forEachRun([&](int64_t begin, int64_t end) {
      spoiled.forEach(begin, end, [&](int64_t from, int64_t to, bool) {
        runs.push_back({from, to});
      });
    });
    return runs;
  }

  /// A copy has combined real values into `run`.
  void addResults(Run run);
  /// A copy has combined the garbage that fills up a block into `run`. That is
  /// harmless unless there are results too, and then `report` tells of it.
  void addTail(Run run, int64_t task,
               const std::shared_ptr<const Report> &report, Findings &to);

  void finish(std::optional<BlockFault> &) override;

private:
  struct Tail {
    int64_t task = INT64_MAX;
    std::shared_ptr<const Report> report;
  };

  std::mutex mutex;
  IntervalMap<bool> spoiled, results;
  IntervalMap<Tail> tails;
  Findings *findings = nullptr;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_ATOMICTARGETS_H
