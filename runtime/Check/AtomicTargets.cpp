//===- AtomicTargets.cpp - Garbage where atomic copies meet ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/AtomicTargets.h"

using namespace asc_runtime;

void AtomicTargets::addResults(Run run) {
  if (run.begin >= run.end)
    return;
  const std::scoped_lock lock(mutex);
  results.assign(run.begin, run.end, true);
}

void AtomicTargets::addTail(Run run, int64_t task,
                            const std::shared_ptr<const Report> &report,
                            Findings &to) {
  const std::scoped_lock lock(mutex);
  findings = &to;
  tails.update(run.begin, run.end, [&](Tail &tail) {
    if (task < tail.task)
      tail = {task, report};
  });
}

void AtomicTargets::finish(std::optional<BlockFault> &) {
  tails.forEach([&](int64_t begin, int64_t end, const Tail &tail) {
    bool meetsResults = false;
    results.forEach(begin, end,
                    [&](int64_t, int64_t, bool) { meetsResults = true; });
    if (meetsResults)
      findings->postpone(tail.task, *tail.report);
  });
}
