//===- CrossCoreState.h - Cores that wait for each other ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_CROSSCORESTATE_H
#define ASC_RUNTIME_CORE_CROSSCORESTATE_H

#include "Core/CrossFlags.h"
#include "Core/Fault.h"

#include <map>
#include <mutex>
#include <vector>

namespace asc_runtime {

/// What the cores of a kernel with cross-core calls know of each other.
class CrossCoreState {
public:
  /// What a core remembers of its waits.
  struct WaitState {
    CrossFlags flags;
    /// Whether the checker has seen its task end.
    bool hasEnded = false;
  };

  explicit CrossCoreState(const LaunchPlan &plan);

  /// Only for a task of the caller's block, unless the launch fits the chip.
  WaitState &getState(int64_t task);
  void endTask(int64_t task);

  /// Faults if there are more blocks than cores, as some would never start.
  void checkFitsChip(Site site) const;

private:
  struct Block {
    explicit Block(int64_t tasks) : states(tasks), running(tasks) {}

    std::vector<WaitState> states;
    int64_t running;
  };

  bool fitsChip() const { return plan.blocks <= plan.getBlocksAtOnce(); }
  Block &getBlock(int64_t task);

  const LaunchPlan &plan;
  /// By task, if the launch fits the chip.
  std::vector<WaitState> states;
  /// Otherwise, the blocks that are under way.
  std::map<int64_t, Block> blocks;
  std::mutex mutex;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_CROSSCORESTATE_H
