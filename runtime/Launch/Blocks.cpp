//===- Blocks.cpp - Running a launch on the CPU's threads -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Blocks.h"

#include "Core/Scheduler.h"
#include "Core/Signals.h"
#include "Launch/Cpu.h"
#include "Launch/Settings.h"
#include "Launch/Workers.h"

#include <algorithm>

using namespace asc_runtime;

namespace {
class SharedLaunch final : public Job {
public:
  explicit SharedLaunch(Scheduler &scheduler) : scheduler(scheduler) {}

  void work() override {
    const DeviceFloatMode floatMode;
    scheduler.work();
  }
  void whileWaiting() override { scheduler.listenFromOutside(); }

private:
  Scheduler &scheduler;
};
} // namespace

std::optional<BlockFault> asc_runtime::runBlocks(const LaunchPlan &plan,
                                                 const LaunchRequest &request,
                                                 bool takesTurns) {
  const auto threads = static_cast<int>(std::min<int64_t>(
      {getSettings().threads, plan.getTasks(), plan.getTasksAtOnce()}));
  const StrayAccessScope strayAccesses;
  const DeviceFloatMode floatMode;
  Scheduler scheduler(plan, request);
  if (threads == 1 || takesTurns) {
    scheduler.work();
  } else {
    SharedLaunch launch(scheduler);
    runOnWorkers(launch, threads - 1,
                 request.isInterrupted ? Scheduler::kTimeBetweenQuestions
                                       : std::chrono::milliseconds());
  }
  return scheduler.finish();
}
