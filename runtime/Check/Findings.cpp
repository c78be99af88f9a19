//===- Findings.cpp - The reports and warnings of a launch ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Findings.h"

#include "Check/Options.h"

#include <algorithm>
#include <cstdio>

using namespace asc_runtime;

void Findings::add(int64_t task, const Report &report, bool isInOrder) {
  const Key key(report.getKind(), dropColumn(report.getSite()));
  const std::scoped_lock lock(mutex);
  if (const auto known = reports.find(key);
      known != reports.end() &&
      (known->second.isPrinted || known->second.fault.block <= task))
    return;
  const Fault fault = report.finish();
  // A kernel that goes on after a fault may never end.
  if (isInOrder)
    std::fputs(fault.report.c_str(), stderr);
  reports.insert_or_assign(key, Entry{{task, fault}, added++, isInOrder});
}

void Findings::postpone(int64_t task, const Report &report) {
  if (report.isSuppressed())
    return;
  if (!getCheckOptions().haltsOnError)
    return add(task, report, /*isInOrder=*/false);
  const std::scoped_lock lock(mutex);
  if (!postponed || task < postponed->block)
    postponed.emplace(task, report.finish());
}

bool Findings::addWarning(Site site, FaultKind kind) {
  const std::scoped_lock lock(mutex);
  return warnings.emplace(kind, dropColumn(site)).second;
}

void Findings::publish(std::optional<BlockFault> &fault) {
  if (postponed && (!fault || (fault->kind != FaultKind::CoreRace &&
                               postponed->block <= fault->block)))
    fault = postponed;
  std::vector<const Entry *> kept;
  // Whether a task after a faulting one has run is a matter of timing.
  for (const auto &[key, entry] : reports)
    if (entry.isPrinted || !fault || entry.fault.block <= fault->block)
      kept.push_back(&entry);
  const auto rank = [](const Entry *entry) {
    return std::pair(entry->isPrinted ? -1 : entry->fault.block, entry->number);
  };
  std::sort(kept.begin(), kept.end(),
            [&](const Entry *a, const Entry *b) { return rank(a) < rank(b); });
  for (const Entry *entry : kept)
    if (!entry->isPrinted)
      std::fputs(entry->fault.report.c_str(), stderr);
  if (fault || kept.empty())
    return;
  fault = kept.front()->fault;
  fault->report.clear();
  if (kept.size() > 1)
    fault->message += concat(" (the first of ", kept.size(), " reports)");
}
