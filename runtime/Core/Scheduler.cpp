//===- Scheduler.cpp - Running the tasks of one launch --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Scheduler.h"

#include <algorithm>
#include <cstdio>
#include <unistd.h>
#include <utility>

using namespace asc_runtime;
using namespace std::chrono_literals;

/// A loop that counts its tries may poll for a block that has faulted, and must
/// not hold the error back for long. A turn of work takes as long as many
/// polls.
static constexpr int64_t kAllowance = 65536, kCostOfWork = 256;
/// The turns in which all cores wait before threads sleep, and sleep longer.
static constexpr uint64_t kTurnsBeforeNap = 2000, kTurnsBeforeSleep = 50000;

namespace {
/// Thrown through a kernel's code to end it for the sake of its launch.
struct Cancellation {};
} // namespace

Scheduler::Scheduler(const LaunchPlan &plan, const LaunchRequest &request)
    : plan(plan), request(request), capacity(plan.getTasksAtOnce()),
      limit(plan.getTasks()), allowance(kAllowance) {
  if (request.isInterrupted)
    nextQuestion = Clock::now() + kTimeBetweenQuestions;
  if (!plan.cooperates)
    return;
  // Such cores are sure to wait, and one on a thread's stack could not go on
  // while that thread runs another.
  crossCore = std::make_unique<CrossCoreState>(plan);
  startFibers();
}

bool Scheduler::takeCore() {
  if (static_cast<int64_t>(state++ % kEpoch) < capacity)
    return true;
  releaseCore();
  return false;
}

void Scheduler::stop(int64_t task, const Fault &fault) {
  const std::scoped_lock lock(mutex);
  if (lowestFault && lowestFault->block < task)
    return;
  lowestFault = BlockFault{task, fault};
  hasFault = true;
  // Cores that wait for each other go as far as they can, all of them.
  const int64_t blockEnd = (plan.getBlock(task) + 1) * plan.getTasksPerBlock();
  limit = std::min<int64_t>(limit, crossCore ? std::max(capacity, blockEnd)
                                             : task + 1);
}

void Scheduler::runTask(CoreState::Lease &core, Fiber *fiber, int64_t task) {
  try {
    if (!core)
      core = CoreState::acquire();
    core->scheduler = this;
    core->crossCore = crossCore.get();
    core->fiber = fiber;
    core->runTask(plan, task, request.packedArguments, output);
  } catch (const Fault &fault) {
    stop(task, fault);
  } catch (const Cancellation &) { // NOLINT(bugprone-empty-catch)
  } catch (const std::exception &error) {
    stop(task, Fault(error.what()));
  }
  if (crossCore) {
    crossCore->endTask(task);
    noteProgress();
  }
}

/// Is the life of a core that has been taken.
void Scheduler::runTasks(Fiber *fiber) {
  CoreState::Lease core;
  for (int64_t task = next++; task < limit; task = next++) {
    runTask(core, fiber, task);
    if (task + 1 >= limit)
      break;
    if (fiber)
      noteWork();
    if (request.isInterrupted)
      askCaller(fiber);
  }
  releaseCore();
}

void Scheduler::startFibers() {
  const std::scoped_lock lock(mutex);
  const int64_t unstarted =
      std::count_if(ready.begin(), ready.end(),
                    [](const Fiber &fiber) { return !fiber.hasStarted(); });
  for (int64_t wanted = limit - next - unstarted;
       wanted > 0 && static_cast<int64_t>(state % kEpoch) < capacity;
       --wanted) {
    ready.emplace_back([this](Fiber &fiber) { runTasks(&fiber); });
    if (!takeCore())
      return ready.pop_back();
    ++fibers;
  }
}

/// Gives the fiber that has waited longest a turn, if there is one.
bool Scheduler::resumeNext() {
  std::list<Fiber> running;
  std::unique_lock lock(mutex);
  if (ready.empty())
    return false;
  running.splice(running.end(), ready, ready.begin());
  lock.unlock();
  running.front().resume();
  if (running.front().hasEnded()) {
    --fibers;
    return true;
  }
  lock.lock();
  ready.splice(ready.end(), running);
  return true;
}

void Scheduler::work() {
  // A lone task has a lone thread, which can do without atomic operations.
  if (!crossCore && plan.getTasks() == 1) {
    next.store(1, std::memory_order_relaxed);
    state.store(1, std::memory_order_relaxed);
    CoreState::Lease core;
    return runTask(core, nullptr, 0);
  }
  if (!crossCore && takeCore())
    runTasks(nullptr);
  for (uint64_t misses = 0; fibers > 0;) {
    if (resumeNext()) {
      misses = 0;
      continue;
    }
    // Other threads have all the fibers for now.
    if (++misses == kTurnsBeforeNap) {
      const std::scoped_lock lock(mutex);
      enlistThread();
    }
    if (request.isInterrupted)
      askCaller(nullptr);
    if (misses >= kTurnsBeforeNap)
      std::this_thread::sleep_for(50us);
  }
  if (hasThreads)
    dismissThread();
}

/// `fiber` is the one that runs on this thread, if any.
void Scheduler::askCaller(Fiber *fiber) {
  if (std::this_thread::get_id() != launcher || Clock::now() < nextQuestion ||
      isEnding)
    return;
  bool isInterrupted = false;
  const auto ask = [&] { isInterrupted = (*request.isInterrupted)(); };
  if (fiber)
    fiber->callOnThread(ask);
  else
    ask();
  nextQuestion = Clock::now() + kTimeBetweenQuestions;
  if (!isInterrupted)
    return;
  stop(0, Fault("the launch was interrupted"));
  const std::scoped_lock lock(mutex);
  limit = 0;
  isEnding = wasInterrupted = true;
}

void Scheduler::listenFromOutside() {
  {
    const std::scoped_lock lock(mutex);
    enlistThread();
  }
  askCaller(nullptr);
}

void Scheduler::listen(CoreState &core) {
  if (request.isInterrupted)
    askCaller(core.fiber);
  if (!isEnding)
    return;
  const std::scoped_lock lock(mutex);
  if (deadlock && deadlock->first == core.task)
    throw Fault(deadlock->second);
  throw Cancellation();
}

/// A running core says nothing when it writes a flag, and nor does the host. So
/// threads keep looking, but less and less often.
void Scheduler::rest() {
  if (const uint64_t epoch = getEpoch(); idleEpoch != epoch) {
    idleEpoch = epoch;
    idleTurns = 0;
  }
  const uint64_t turns = ++idleTurns;
  if (turns % (state % kEpoch) != 0)
    return;
  if (turns > kTurnsBeforeNap)
    std::this_thread::sleep_for(turns > kTurnsBeforeSleep ? 500us : 50us);
}

void Scheduler::yield(CoreState &core, Activity activity) {
  if (activity == Activity::Waiting) {
    rest();
  } else if (activity != Activity::Repeating) {
    idleTurns = 0;
    const bool isWorking = activity == Activity::Working;
    // Tasks below the fault finish their work, as one may have a lower fault.
    if (hasFault && (allowance -= isWorking ? kCostOfWork : 1) < 0) {
      const std::scoped_lock lock(mutex);
      if (!isWorking || core.task > lowestFault->block)
        throw Cancellation();
    }
  }
  if (core.observer)
    core.observer->onYield();
  // Another thread may be the one to go on with it.
  if (core.hasStreamed)
    asc_abi::asc_rt_fence_streamed_stores(&core, nullptr);

  if (next < limit && static_cast<int64_t>(state % kEpoch) < capacity)
    startFibers();
  if (core.fiber)
    core.fiber->suspend();
  else
    for (int64_t turns = fibers; turns > 0 && resumeNext();)
      --turns;
  listen(core);
}

void Scheduler::notePolling(const CoreState &core, Site site) {
  const Clock::time_point now = Clock::now();
  const std::scoped_lock lock(mutex);
  if (hasWorked.exchange(false) || stalledLaunch)
    lastWork = std::max(lastWork, now);
  if (now - lastWork < StalledLaunch::kTimeToWarn)
    return;
  lastWork = Clock::time_point::max();
  std::fputs(concat("asc: warning: kernel '", request.kernel,
                    "' has done nothing but poll for ",
                    StalledLaunch::kTimeToWarn.count(), " seconds; block ",
                    plan.getBlock(core.task), " is at ", site, "\n")
                 .c_str(),
             stderr);
}

void Scheduler::enlistThread() {
  const pid_t self = gettid();
  if (std::find(threads.begin(), threads.end(), self) == threads.end())
    threads.push_back(self);
  hasThreads = true;
}

void Scheduler::dismissThread() {
  const std::scoped_lock lock(mutex);
  threads.erase(std::remove(threads.begin(), threads.end(), gettid()),
                threads.end());
}

void Scheduler::noteStall(const CoreState &core, Wait wait, uint64_t epoch) {
  const std::scoped_lock lock(mutex);
  const uint64_t now = state;
  if (epoch != now / kEpoch || isEnding)
    return;
  if (std::exchange(stallEpoch, epoch) != epoch)
    stalls.clear();
  const auto place = std::find_if(stalls.begin(), stalls.end(), [&](Stall it) {
    return it.task >= core.task;
  });
  if (stalledLaunch)
    enlistThread();
  if (place != stalls.end() && place->task == core.task)
    return;
  stalls.insert(place, {core.task, wait});
  const auto cores = static_cast<int64_t>(now % kEpoch);
  if (static_cast<int64_t>(stalls.size()) == cores &&
      (cores == capacity || next >= limit))
    judge(epoch);
  else if (static_cast<int64_t>(stalls.size()) == cores)
    // The core is about to yield, which starts more.
    noteProgress();
}

/// Every core is stuck, and no other can start.
void Scheduler::judge(uint64_t epoch) {
  // After a fault, the others have gone as far as they can.
  if (!lowestFault &&
      std::any_of(stalls.begin(), stalls.end(),
                  [](const Stall &stall) { return stall.wait.readsMemory; })) {
    if (!stalledLaunch || epoch != stalledLaunchEpoch) {
      stalledLaunch = std::make_unique<StalledLaunch>(
          findAddresses(request.packedArguments, request.argumentBytes),
          request.followsPointers,
          concat("kernel '", request.kernel, "':", describeStalls()));
    }
    enlistThread();
    if (!stalledLaunch->isDeadlock(threads)) {
      // Each core has to show once more that it is stuck.
      idleEpoch = stalledLaunchEpoch = epoch + 1;
      return noteProgress();
    }
  }
  if (!lowestFault)
    deadlock.emplace(stalls.front().task,
                     Fault(stalls.front().wait.site, FaultKind::Deadlock,
                           "no block can go on" + describeStalls()));
  limit = 0;
  isEnding = true;
}

/// A line for each run of cores of one kind that stand at the same place.
std::string Scheduler::describeStalls() const {
  std::vector<std::string> places(std::min<int64_t>(next, plan.getTasks()),
                                  "ended");
  for (const Stall &stall : stalls)
    places[stall.task] =
        concat(stall.wait.site, ": waiting in ", stall.wait.what);
  places.resize(plan.getTasks(),
                concat("not started, as the chip has ", plan.getBlocksAtOnce(),
                       " ", plan.spellScarceCores()));

  std::string text;
  for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector}) {
    const int64_t each = plan.getCores(kind), count = plan.blocks * each;
    const auto getPlace = [&](int64_t index) -> const std::string & {
      return places[plan.getTask(index / each, kind, index % each)];
    };
    for (int64_t first = 0, end = 0; first < count; first = end) {
      while (end < count && getPlace(end) == getPlace(first))
        ++end;
      text += concat("\n  ", plan.spell(kind),
                     end - first == 1 ? concat(" ", first)
                                      : concat("s ", first, "-", end - 1),
                     ": ", getPlace(first));
    }
  }
  return text;
}

std::optional<BlockFault> Scheduler::finish() {
  output.launchState.finish(lowestFault);
  // Whether an independent task after a faulting one has run is a matter of
  // timing.
  output.write(lowestFault && !crossCore && !deadlock && !wasInterrupted
                   ? lowestFault->block
                   : INT64_MAX);
  return std::move(lowestFault);
}
