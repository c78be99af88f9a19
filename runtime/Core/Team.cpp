//===- Team.cpp - Cores that wait for each other's flags ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Team.h"

using namespace asc_runtime;

Team::Team(const Roster &roster)
    : roster(roster), states(fitsChip() ? roster.getTasks() : 0) {}

/// The caller holds the lock.
Team::Block &Team::getBlock(int64_t task) {
  return blocks.try_emplace(roster.getBlock(task), roster.getTasksPerBlock())
      .first->second;
}

Team::WaitState &Team::getState(int64_t task) {
  if (!states.empty())
    return states[task];
  const std::scoped_lock lock(mutex);
  return getBlock(task).states[task % roster.getTasksPerBlock()];
}

void Team::endTask(int64_t task) {
  if (!states.empty())
    return;
  const std::scoped_lock lock(mutex);
  if (--getBlock(task).running == 0)
    blocks.erase(roster.getBlock(task));
}

void Team::checkFitsChip(Site site) const {
  if (!fitsChip())
    fault(site, FaultKind::Deadlock,
          "blocks that wait for each other must all ", "run at once, but ",
          roster.blocks, " were launched and the chip has ",
          roster.getBlocksAtOnce(), " ", roster.spellScarceCores());
}
