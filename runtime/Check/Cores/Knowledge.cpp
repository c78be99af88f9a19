//===- Knowledge.cpp - Happens-before across cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/Knowledge.h"

using namespace asc_runtime;

static bool isBefore(const Progress &progress, int64_t block) {
  return progress.block < block;
}

const Progress *Knowledge::find(int64_t block) const {
  if (block == own.block)
    return &own;
  return findLearnt(block);
}

const Progress *Knowledge::findLearnt(int64_t block) const {
  if (!others)
    return nullptr;
  const auto it =
      std::lower_bound(others->begin(), others->end(), block, isBefore);
  return it != others->end() && it->block == block ? &*it : nullptr;
}

void Knowledge::learn(const Knowledge &other) {
  std::vector<Progress> merged = others ? *others : std::vector<Progress>();
  const auto add = [&](const Progress &progress) {
    const auto it = std::lower_bound(merged.begin(), merged.end(),
                                     progress.block, isBefore);
    if (it != merged.end() && it->block == progress.block)
      it->merge(progress);
    else
      merged.insert(it, progress);
  };
  if (other.others && other.others != others)
    for (const Progress &progress : *other.others)
      add(progress);
  add(other.own);
  others = std::make_shared<const std::vector<Progress>>(std::move(merged));
}

bool Completion::isKnownTo(const Knowledge &knowledge) const {
  if (const Progress *progress = knowledge.find(block))
    if (tick <= (isLoad ? progress->loads : progress->pipes[pipe]))
      return true;
  return std::any_of(witnesses.begin(), witnesses.end(), [&](const auto &seen) {
    const Progress *progress = knowledge.find(seen.first);
    return progress && seen.second <= progress->loads;
  });
}

bool Completion::addWitness(int64_t block, Tick tick) {
  for (const auto &seen : witnesses)
    if (seen.first == block)
      return false;
  witnesses.emplace_back(block, tick);
  return true;
}
