//===- Workers.h - The threads that run blocks ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_HOST_WORKERS_H
#define ASC_RUNTIME_HOST_WORKERS_H

namespace asc_runtime {

/// Calls `work(job)` `times` times, side by side as far as threads are free,
/// and waits. This thread is one of them.
void runOnWorkers(int times, void (*work)(void *job), void *job);

} // namespace asc_runtime

#endif // ASC_RUNTIME_HOST_WORKERS_H
