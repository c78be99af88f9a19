//===- CrossCoreState.cpp - Cores that wait for each other ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/CrossCoreState.h"

using namespace asc_runtime;

CrossCoreState::CrossCoreState(const LaunchPlan &plan)
    : plan(plan), states(fitsChip() ? plan.getTasks() : 0) {}

/// The caller holds the lock.
CrossCoreState::Block &CrossCoreState::getBlock(int64_t task) {
  return blocks.try_emplace(plan.getBlock(task), plan.getTasksPerBlock())
      .first->second;
}

CrossCoreState::WaitState &CrossCoreState::getState(int64_t task) {
  if (!states.empty())
    return states[task];
  const std::scoped_lock lock(mutex);
  return getBlock(task).states[task % plan.getTasksPerBlock()];
}

void CrossCoreState::endTask(int64_t task) {
  if (!states.empty())
    return;
  const std::scoped_lock lock(mutex);
  if (--getBlock(task).running == 0)
    blocks.erase(plan.getBlock(task));
}

void CrossCoreState::checkFitsChip(Site site) const {
  if (!fitsChip())
    fault(site, FaultKind::Deadlock,
          "blocks that wait for each other must all ", "run at once, but ",
          plan.blocks, " were launched and the chip has ",
          plan.getBlocksAtOnce(), " ", plan.spellScarceCores());
}
