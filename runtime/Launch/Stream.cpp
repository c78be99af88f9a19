//===- Stream.cpp - Work that runs in order, in the background ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Stream.h"

#include "Ascend/Device.h"
#include "Core/Allocations.h"
#include "Core/StalledLaunch.h"
#include "Support/Failure.h"
#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"

#include <algorithm>
#include <system_error>
#include <utility>

using namespace asc_runtime;

/// One lock serves all streams, since they wait for each other.
struct Stream::All {
  All() { StalledLaunch::setLastResort(giveUpWaiting); }

  static All &get() {
    static LazyStatic<All> all;
    return *all;
  }

  static bool giveUpWaiting() {
    All &all = get();
    const Lock lock(all.mutex);
    ++all.stalledLaunchs;
    for (Stream *stream : all.streams)
      if (all.impatient > 0)
        stream->changed.notify_all();
    return all.impatient > 0;
  }

  static void forgetThreads() {
    get().impatient = 0;
    for (Stream *stream : get().streams)
      stream->forgetThread();
  }

  ForkSafe<std::mutex> mutex{forgetThreads};
  std::vector<Stream *> streams;
  /// The threads that wait with `Patience::UntilStuck`, and how often launches
  /// have been found stuck.
  int impatient = 0;
  uint64_t stalledLaunchs = 0;
};

Stream::Stream() {
  All &all = All::get();
  const Lock lock(all.mutex);
  all.streams.push_back(this);
}

Stream::~Stream() {
  wait(getEnd());
  All &all = All::get();
  Lock lock(all.mutex);
  changed.wait(lock, [this] { return visitors == 0; });
  all.streams.erase(std::find(all.streams.begin(), all.streams.end(), this));
  isClosing = true;
  changed.notify_all();
  lock.unlock();
  if (thread.joinable())
    thread.join();
}

/// The tasks that were queued at a fork are the parent's.
void Stream::forgetThread() {
  new (&changed) std::condition_variable;
  new (&thread) std::thread;
  isRunning = false;
  visitors = 0;
  if (std::all_of(tasks.begin(), tasks.end(), std::mem_fn(&Task::isMarker))) {
    for (const Task &marker : tasks)
      if (marker.run)
        marker.run([] { return false; });
  } else {
    failures.emplace_back(
        finished + 1,
        std::make_exception_ptr(std::runtime_error(
            "the stream's work had not ended when this process was forked, and "
            "runs only in the parent")));
  }
  finished += tasks.size();
  // Their destructors may take locks.
  new (&tasks) std::deque<Task>;
}

uint64_t Stream::push(Task task) {
  const Lock lock(All::get().mutex);
  tasks.push_back(std::move(task));
  try {
    if (!thread.joinable())
      thread = std::thread([this] { serve(); });
  } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch)
    // Whoever waits for the task will run it.
  }
  if (tasks.size() == 1)
    changed.notify_all();
  return finished + tasks.size();
}

uint64_t Stream::getEnd() {
  const Lock lock(All::get().mutex);
  return finished + tasks.size();
}

void Stream::demand(uint64_t count) {
  if (count <= demanded)
    return;
  demanded = count;
  if (!tasks.empty() && !isRunning)
    changed.notify_all();
}

/// Whether the next task may start.
bool Stream::isReady() {
  if (tasks.empty() || isRunning)
    return false;
  if (finished < abandoned)
    return true;
  const Task &task = tasks.front();
  if (const auto &[other, count] = task.after; other) {
    other->demand(count);
    if (other->finished < count)
      return false;
  }
  return finished < demanded || task.notBefore == Clock::time_point() ||
         Clock::now() >= task.notBefore;
}

void Stream::runNext(Lock &lock) {
  isRunning = true;
  const uint64_t count = finished + 1;
  auto run = std::move(tasks.front().run);
  Point after = std::move(tasks.front().after);
  lock.unlock();

  const Interruption isAbandoned = [&] { return count <= abandoned; };
  std::exception_ptr failure;
  try {
    if (run && !isAbandoned())
      run(isAbandoned);
  } catch (...) {
    failure = std::current_exception();
  }
  // These may own a library or a stream, and so take locks.
  run = nullptr;
  after = {};

  lock.lock();
  if (failure && !isAbandoned())
    failures.emplace_back(count, std::move(failure));
  tasks.pop_front();
  finished = count;
  isRunning = false;
  changed.notify_all();
  for (Stream *stream : All::get().streams)
    if (!stream->tasks.empty() &&
        stream->tasks.front().after.stream.get() == this)
      stream->changed.notify_all();
}

void Stream::serve() {
  Lock lock(All::get().mutex);
  while (!isClosing) {
    if (isReady())
      runNext(lock);
    else if (tasks.empty() || isRunning || tasks.front().after.stream)
      changed.wait(lock);
    else
      changed.wait_until(lock, Clock::time_point(tasks.front().notBefore));
  }
}

bool Stream::hasReached(uint64_t count) {
  const Lock lock(All::get().mutex);
  demand(count);
  return finished >= count;
}

bool Stream::wait(uint64_t count, Patience patience) {
  All &all = All::get();
  Lock lock(all.mutex);
  demand(count);
  if (patience == Patience::UntilStuck && thread.joinable()) {
    ++all.impatient;
    changed.wait(lock, [&, stalledLaunchs = all.stalledLaunchs] {
      return finished >= count || all.stalledLaunchs != stalledLaunchs;
    });
    --all.impatient;
    return finished >= count;
  }
  // On the CPU, a small task is done here before the stream's thread has woken.
  const bool helps = !thread.joinable() || !ascend::Device::getIfOpen();
  while (finished < count) {
    if (helps && isReady())
      runNext(lock);
    else
      changed.wait(lock);
  }
  return true;
}

bool Stream::waitUntil(uint64_t count, Clock::time_point deadline) {
  Lock lock(All::get().mutex);
  demand(count);
  due = count;
  return changed.wait_until(lock, deadline, [&] { return finished >= count; });
}

std::exception_ptr Stream::takeFailure(uint64_t count) {
  const Lock lock(All::get().mutex);
  std::exception_ptr first;
  for (; !failures.empty() && failures.front().first <= count;
       failures.pop_front())
    if (!first)
      first = failures.front().second;
  return first;
}

bool Stream::isOverdue() {
  const Lock lock(All::get().mutex);
  return finished < due;
}

void Stream::abandon() {
  const Lock lock(All::get().mutex);
  abandoned = finished + tasks.size();
  changed.notify_all();
}

void Stream::waitForUsers(const Allocation &allocation, Patience patience) {
  All &all = All::get();
  std::vector<std::pair<Stream *, uint64_t>> users;
  Lock lock(all.mutex);
  for (Stream *stream : all.streams) {
    const auto last = std::find_if(
        stream->tasks.rbegin(), stream->tasks.rend(), [&](const Task &task) {
          return task.memory.mayUse(allocation.low, allocation.high - 1);
        });
    if (last == stream->tasks.rend())
      continue;
    ++stream->visitors;
    users.emplace_back(stream,
                       stream->finished + (stream->tasks.rend() - last));
  }
  for (const auto &[stream, count] : users) {
    lock.unlock();
    stream->wait(count, patience);
    lock.lock();
    --stream->visitors;
    stream->changed.notify_all();
  }
}
