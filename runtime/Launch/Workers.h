//===- Workers.h - The threads that help launches -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_WORKERS_H
#define ASC_RUNTIME_LAUNCH_WORKERS_H

#include <chrono>

namespace asc_runtime {

/// Work that any number of threads can share.
class Job {
public:
  virtual void work() = 0;
  /// Called while the first thread waits for the others, at intervals.
  virtual void whileWaiting() = 0;

protected:
  ~Job() = default;
};

/// Calls `job.work()` on this thread, and on up to `helpers` more as far as
/// they become free before that call ends. Then waits for those, and calls
/// `job.whileWaiting()` after each `interval` unless that is 0.
void runOnWorkers(Job &job, int helpers, std::chrono::milliseconds interval);

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_WORKERS_H
