//===- Threads.h - Who else could write memory ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_THREADS_H
#define ASC_RUNTIME_CORE_THREADS_H

#include <cstdint>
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

/// Whether one of `addresses` is in memory that another process may write.
bool isAnyShared(const std::vector<uintptr_t> &addresses);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_THREADS_H
