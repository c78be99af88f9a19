//===- Threads.h - Who else could write memory ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_SUPPORT_THREADS_H
#define ASC_RUNTIME_SUPPORT_THREADS_H

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace asc_runtime {

/// Gives a value if every thread of the process, but those `ignored`, sleeps
/// with no timeout until another thread wakes it. If two calls give the same
/// value, none of those threads has run between them.
std::optional<std::string>
findSleepingThreads(const std::vector<pid_t> &ignored);

struct Mapping {
  int64_t begin, end;
  bool isWritable;
};

/// Whether a range of memory that another process may write `matters`.
bool hasSharedMemory(const std::function<bool(Mapping)> &matters);

} // namespace asc_runtime

#endif // ASC_RUNTIME_SUPPORT_THREADS_H
