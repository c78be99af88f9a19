//===- Blocks.cpp - Spreads the blocks of a launch over threads -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each thread takes a core, then claims blocks from one counter. That balances
// uneven blocks, and starts them in order: when one faults, every lower block
// has been claimed and will finish, so the lowest fault is always the same one.
//
//===----------------------------------------------------------------------===//

#include "Host/Blocks.h"

#include "Core/Core.h"
#include "Core/Team.h"
#include "Host/Cpu.h"
#include "Host/Settings.h"
#include "Host/Workers.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

using namespace asc_runtime;

namespace {

/// The tasks of one launch.
class Grid {
public:
  Grid(const Roster &roster, const void *packedArguments)
      : roster(roster), tasks(roster.getTasks()),
        packedArguments(packedArguments) {}

  /// Runs tasks on this thread until none is left.
  void work() {
    int64_t task = claim();
    if (task >= tasks)
      return;
    const CoreState::Lease core = CoreState::acquire();
    try {
      for (; task < tasks; task = claim())
        core->runTask(roster, task, packedArguments, output);
    } catch (const Fault &fault) {
      stop(task, fault);
    }
  }

  std::optional<BlockFault> finish() {
    output.checks.finish(lowestFault);
    // Whether a task after a faulting one has run is a matter of timing.
    output.write(lowestFault ? lowestFault->block : tasks);
    return std::move(lowestFault);
  }

private:
  int64_t claim() { return next.fetch_add(1, std::memory_order_relaxed); }

  void stop(int64_t task, const Fault &fault) {
    next.store(tasks, std::memory_order_relaxed);
    const std::scoped_lock lock(faultMutex);
    if (!lowestFault || task < lowestFault->block)
      lowestFault = BlockFault{task, fault};
  }

  const Roster &roster;
  const int64_t tasks;
  const void *const packedArguments;
  Output output;
  std::mutex faultMutex;
  std::optional<BlockFault> lowestFault;
  /// In a cache line of its own, as all threads write it.
  alignas(64) std::atomic<int64_t> next = 0;
};

} // namespace

/// `Blocks` is a Grid or a Team. This thread has the device's mode already.
template <class Blocks>
static std::optional<BlockFault> run(Blocks &&blocks, int threads) {
  if (threads == 1) {
    blocks.work();
    return blocks.finish();
  }
  const auto work = [](void *job) {
    const DeviceFloatMode floatMode;
    static_cast<Blocks *>(job)->work();
  };
  runOnWorkers(threads, work, &blocks);
  return blocks.finish();
}

std::optional<BlockFault> asc_runtime::runBlocks(const Roster &roster,
                                                 const void *packedArguments,
                                                 bool takesTurns) {
  const auto threads = static_cast<int>(
      std::min<int64_t>(getSettings().threads, roster.getTasks()));
  const DeviceFloatMode floatMode;
  if (roster.cooperates)
    return run(Team(roster, packedArguments),
               takesTurns ? 1 : std::min<int>(threads, asc_abi::kVectorCores));
  return run(Grid(roster, packedArguments), threads);
}
