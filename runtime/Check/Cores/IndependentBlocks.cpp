//===- IndependentBlocks.cpp - Races between blocks that never wait -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/IndependentBlocks.h"

#include "Check/Checker.h"
#include "Check/Options.h"
#include "Core/Core.h"

#include <algorithm>
#include <tuple>

using namespace asc_runtime;

static bool comesBefore(const Race &a, const Race &b) {
  const auto rank = [](const Race &race) {
    return std::tuple(race.current.block, race.hazard, race.address,
                      race.previous.block, race.current.role,
                      race.previous.role);
  };
  return rank(a) < rank(b);
}

void IndependentBlocks::note(bool sharesLine, const Use &a, const Use &b,
                             int64_t address) {
  if (a.block == b.block || (sharesLine && a.getPhase() != b.getPhase()))
    return;
  const Race race{sharesLine ? Hazard::SharedLine : Hazard::Independent,
                  (a.block > b.block ? a : b).getCopyAt(address),
                  (a.block > b.block ? b : a).getCopyAt(address), address};
  Race &first =
      races
          .try_emplace({race.current.record.site, race.previous.record.site},
                       race)
          .first->second;
  if (comesBefore(race, first))
    first = race;
}

void IndependentBlocks::add(const Checker &checker,
                            const std::vector<Entry> &entries) {
  const std::scoped_lock lock(mutex);
  kernel = checker.getKernel();
  findings = &checker.getFindings();
  plan = &checker.getCore().getPlan();
  for (const Entry &entry : entries)
    lowest.forEachRival(
        entry.role, entry.use, [&](Role role, const IntervalMap<Use> &uses) {
          uses.forEach(entry.run.begin, entry.run.end,
                       [&](int64_t begin, int64_t, const Use &other) {
                         if (entry.use.isTwinOf(other))
                           return checker.warn(entry.use.record.site,
                                               FaultKind::CoreRace,
                                               Race::kTwins);
                         note(std::max(role, entry.role) == Role::WriteBack,
                              entry.use, other, begin);
                       });
        });
  for (const Entry &entry : entries)
    if (entry.use.mindsOrder)
      lowest.get(Role::Atomic, entry.use)
          .forEach(entry.run.begin, entry.run.end,
                   [&](int64_t, int64_t, const Use &other) {
                     // Either block may end first.
                     if (other.mindsOrder)
                       for (const Use *use : {&other, &entry.use})
                         checker.warn(use->record.site, FaultKind::AtomicOrder,
                                      Race::kUnorderedSums);
                   });
  for (const Entry &entry : entries)
    lowest.get(entry.role, entry.use)
        .update(entry.run.begin, entry.run.end, [&](Use &use) {
          if (entry.use.block < use.block)
            use = entry.use;
        });
}

void IndependentBlocks::finish(std::optional<BlockFault> &fault) {
  std::vector<Race> ordered;
  ordered.reserve(races.size());
  for (const auto &[sites, race] : races)
    ordered.push_back(race);
  std::sort(ordered.begin(), ordered.end(), comesBefore);
  for (const Race &race : ordered) {
    const Report report = race.report(kernel, *plan);
    if (report.isSuppressed())
      continue;
    const int64_t block = race.current.block;
    if (!getCheckOptions().haltsOnError)
      findings->add(block, report, /*isInOrder=*/false);
    else if (!fault || block < fault->block)
      fault = BlockFault(block, report.finish());
  }
}
