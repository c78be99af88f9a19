//===- IndependentBlocks.h - Races between blocks that never wait ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Nothing orders such blocks, so any two conflicting accesses race. Blocks end
// in any order, but keeping the lowest block that has used each byte in each
// role is enough to find the same race on every run.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CORES_INDEPENDENTBLOCKS_H
#define ASC_RUNTIME_CHECK_CORES_INDEPENDENTBLOCKS_H

#include "Check/Cores/Use.h"
#include "Check/Findings.h"
#include "Check/IntervalMap.h"
#include "Core/LaunchState.h"

#include <map>

namespace asc_runtime {

class IndependentBlocks : public LaunchState::Shared {
public:
  /// What a block has done to one run.
  struct Entry {
    Role role;
    Run run;
    Use use;
  };

  /// Adds all accesses of a block that has ended.
  void add(const Checker &checker, const std::vector<Entry> &entries);
  void finish(std::optional<BlockFault> &fault) override;

private:
  void note(bool sharesLine, const Use &a, const Use &b, int64_t address);

  std::mutex mutex;
  const char *kernel = nullptr;
  const LaunchPlan *plan = nullptr;
  ByRole<IntervalMap<Use>> lowest;
  Findings *findings = nullptr;
  /// The first race between each two sites.
  std::map<std::pair<const void *, const void *>, Race> races;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CORES_INDEPENDENTBLOCKS_H
