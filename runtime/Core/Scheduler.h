//===- Scheduler.h - Running the tasks of one launch ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A core claims tasks from one counter. That balances uneven tasks, and starts
// them in order: when one faults, every lower task has been claimed and will
// finish, so the lowest fault is always the same one.
//
// Each thread runs one core on its own stack, which is all that most launches
// need. Once a core gives way, the rest of the chip's cores are started as
// fibers, and any thread resumes any of them. So any number of threads will do.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_SCHEDULER_H
#define ASC_RUNTIME_CORE_SCHEDULER_H

#include "Core/Core.h"
#include "Core/CrossCoreState.h"
#include "Core/Fault.h"
#include "Core/Fiber.h"
#include "Core/StalledLaunch.h"

#include <atomic>
#include <chrono>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace asc_runtime {

/// A launch, as its caller hands it over.
struct LaunchRequest {
  const char *kernel;
  const void *packedArguments;
  size_t argumentBytes;
  /// Whether the kernel finds more addresses in global memory.
  bool followsPointers;
  /// If not null, the launching thread asks it from time to time, on its own
  /// stack, whether to end the launch.
  const Interruption *isInterrupted;
};

class Scheduler {
public:
  static constexpr std::chrono::milliseconds kTimeBetweenQuestions{50};

  /// Why a core lets others run.
  enum class Activity : uint8_t {
    /// It has had its turn.
    Working,
    /// It is in a loop that polls, and may yet end that by itself.
    Polling,
    /// Only others can help it, and it is amid a repetition.
    Repeating,
    /// Only others can help it, and it has just seen that they have not.
    Waiting,
  };

  /// Where a core is stuck.
  struct Wait {
    Site site;
    const char *what;
    /// If not, it waits for flags, which only this launch can set.
    bool readsMemory;
  };

  /// To be made on the launching thread.
  Scheduler(const LaunchPlan &plan, const LaunchRequest &request);

  /// Runs tasks on this thread, which is in the device's floating-point mode,
  /// until none needs it.
  void work();
  /// For the launching thread, while it waits for the others.
  void listenFromOutside();
  /// Once all threads are done: writes the output, and gives the lowest fault.
  std::optional<BlockFault> finish();

  // For a running core. `listen` and `yield` throw if it is to end.

  /// Looks for a reason to end the launch.
  void listen(CoreState &core);
  /// Lets other cores run.
  void yield(CoreState &core, Activity activity);

  /// Says that a core has done something other than polling.
  void noteWork() { hasWorked.store(true, std::memory_order_relaxed); }
  /// Tells the user, once, if all cores have long done nothing but poll. A loop
  /// that counts its tries may yet end by itself, so that is no deadlock.
  void notePolling(const CoreState &core, Site site);

  /// Goes up whenever a core may have done what another waits for.
  uint64_t getEpoch() const { return state / kEpoch; }
  /// A core calls this after such a deed, at the latest before it stalls.
  void noteProgress() { state += kEpoch; }
  /// Says that `core` has been stuck at `wait` since some time in `epoch`.
  void noteStall(const CoreState &core, Wait wait, uint64_t epoch);

  template <class Condition>
  void waitUntil(CoreState &core, Wait wait, Condition isMet) {
    if (isMet())
      return;
    noteProgress();
    yield(core, Activity::Waiting);
    for (uint64_t epoch = getEpoch(); !isMet(); epoch = getEpoch()) {
      noteStall(core, wait, epoch);
      yield(core, Activity::Waiting);
    }
  }

private:
  using Clock = std::chrono::steady_clock;

  /// `state` counts the cores in use, and above them the epochs. One atomic
  /// operation thus lets a core go and tells of its progress.
  static constexpr uint64_t kEpoch = 1 << 16;

  struct Stall {
    int64_t task;
    Wait wait;
  };

  bool takeCore();
  void releaseCore() { state += kEpoch - 1; }
  void runTasks(Fiber *fiber);
  void runTask(CoreState::Lease &core, Fiber *fiber, int64_t task);
  void stop(int64_t task, const Fault &fault);

  void startFibers();
  bool resumeNext();
  void askCaller(Fiber *fiber);
  void rest();

  void enlistThread();
  void dismissThread();
  void judge(uint64_t epoch);
  std::string describeStalls() const;

  const LaunchPlan &plan;
  const LaunchRequest request;
  /// The tasks that the chip can run at once.
  const int64_t capacity;
  Output output;
  std::unique_ptr<CrossCoreState> crossCore;

  // Only for the launching thread.
  const std::thread::id launcher = std::this_thread::get_id();
  Clock::time_point nextQuestion;
  bool wasInterrupted = false;

  /// No task from this one on is started.
  std::atomic<int64_t> limit;
  std::atomic<int64_t> fibers = 0;
  std::atomic<bool> hasFault = false, isEnding = false, hasThreads = false;
  std::atomic<bool> hasWorked = true;
  /// How many turns have passed in which every core only waited.
  std::atomic<uint64_t> idleTurns = 0, idleEpoch = 0;
  /// What the cores may still spend after a fault, in turns of polling.
  std::atomic<int64_t> allowance;

  /// Guards what follows it, up to the atomics.
  std::mutex mutex;
  std::list<Fiber> ready;
  std::optional<BlockFault> lowestFault;
  /// The cores that have got nowhere in `stallEpoch`.
  std::vector<Stall> stalls;
  uint64_t stallEpoch = 0;
  /// Those at work here, as far as they have had to wait.
  std::vector<pid_t> threads;
  std::unique_ptr<StalledLaunch> stalledLaunch;
  /// The epoch that follows the last look at `stalledLaunch`.
  uint64_t stalledLaunchEpoch = 0;
  /// When a core was last seen to work. In the future once the user was told.
  Clock::time_point lastWork;
  /// The task that reports a deadlock, and its report.
  std::optional<std::pair<int64_t, Fault>> deadlock;

  /// In a cache line of their own, as all threads write them.
  alignas(64) std::atomic<int64_t> next = 0;
  std::atomic<uint64_t> state = 0;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_SCHEDULER_H
