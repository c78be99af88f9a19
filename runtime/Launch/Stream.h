//===- Stream.h - Work that runs in order, in the background --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_STREAM_H
#define ASC_RUNTIME_LAUNCH_STREAM_H

#include "Launch/Launch.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace asc_runtime {

struct Allocation;

/// What lies behind both an `asc::Stream` and an `aclrtStream`. It has a thread
/// of its own, so that streams run side by side whatever ASC_THREADS says.
class Stream {
public:
  using Clock = std::chrono::steady_clock;

  /// The moment at which a stream has finished `count` tasks.
  struct Point {
    std::shared_ptr<Stream> stream;
    uint64_t count = 0;
  };

  struct Task {
    /// What it throws is kept for `takeFailure`. It may be empty.
    std::function<void(const Interruption &)> run;
    MemoryUse memory = {};
    /// It starts only after this point of another stream.
    Point after = {};
    /// It does not start before this time, unless somebody asks for it.
    Clock::time_point notBefore = {};
    /// It only takes the time or waits, so a forked child can do it too.
    bool isMarker = false;
  };

  /// How long to wait for a launch that needs the host in order to end.
  enum class Patience : uint8_t {
    /// Until it is reported as a deadlock.
    Full,
    /// Until it would be. The caller may be about to write what it needs.
    UntilStuck,
  };

  Stream();
  /// Waits for the tasks.
  ~Stream();
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;

  /// Returns the count at which `task` is finished.
  uint64_t push(Task task);
  /// The count at which all tasks so far are.
  uint64_t getEnd();

  // These return whether the stream has reached `count`.
  bool hasReached(uint64_t count);
  bool wait(uint64_t count, Patience patience = Patience::Full);
  bool waitUntil(uint64_t count, Clock::time_point deadline);

  /// The first failure among the first `count` tasks. It forgets the others.
  std::exception_ptr takeFailure(uint64_t count);

  /// Interrupts the task that is running, and drops those behind it.
  void abandon();

  /// Whether a wait has timed out on a task that has still not ended.
  bool isOverdue();

  /// Waits for the tasks of all streams that may use `allocation`.
  static void waitForUsers(const Allocation &allocation, Patience patience);

private:
  struct All;
  using Lock = std::unique_lock<std::mutex>;

  void demand(uint64_t count);
  bool isReady();
  void runNext(Lock &lock);
  void serve();
  void forgetThread();

  // The lock of `All` guards all this.
  std::condition_variable changed;
  /// The first may be running.
  std::deque<Task> tasks;
  bool isRunning = false, isClosing = false;
  uint64_t finished = 0;
  /// The most tasks that anybody has waited or asked for.
  uint64_t demanded = 0;
  /// The count for which the last wait with a deadline was.
  uint64_t due = 0;
  /// Tasks up to this count are to end.
  std::atomic<uint64_t> abandoned = 0;
  /// The threads in `waitForUsers` that wait for it, but do not own it.
  int visitors = 0;
  /// Each with the count at which its task is finished.
  std::deque<std::pair<uint64_t, std::exception_ptr>> failures;
  std::thread thread;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_STREAM_H
