//===- Threads.cpp - Who else could write memory --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Linux tells all this in /proc. Where that cannot be read, anyone could.
//
//===----------------------------------------------------------------------===//

#include "Support/Threads.h"

#include "Support/Sanitizers.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <linux/futex.h>
#include <sys/syscall.h>

using namespace asc_runtime;
namespace fs = std::filesystem;

namespace {
/// What a thread is blocked in.
struct SystemCall {
  explicit SystemCall(const fs::path &thread) {
    std::ifstream file(thread / "syscall");
    uint64_t unused = 0;
    if (!(file >> number >> std::hex >> unused >> operation >> unused >>
          timeout))
      number = -1;
  }

  /// Negative if the thread is running, or if Linux does not say.
  int64_t number = -1;
  /// The arguments that matter if it is `futex`.
  uint64_t operation = 0, timeout = 0;
};
} // namespace

/// Under an emulator the numbers are those of the real machine. This thread is
/// found in `read`, whose number is 0 only on x86-64.
static int64_t getFutexNumber() {
  constexpr int64_t kFutexOnX86 = 202;
  return SystemCall("/proc/thread-self").number == 0 ? kFutexOnX86 : SYS_futex;
}

/// Locks, condition variables, semaphores and joins all wait in this way.
static bool sleeps(const fs::path &thread, int64_t futex) {
  const SystemCall call(thread);
  const uint64_t command = call.operation & FUTEX_CMD_MASK;
  return call.number == futex && call.timeout == 0 &&
         (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET);
}

/// The counts of how often `thread` has stopped running.
static std::string getSwitches(const fs::path &thread) {
  std::ifstream status(thread / "status");
  std::string counts;
  for (std::string line; std::getline(status, line);)
    if (line.find("ctxt_switches") != std::string::npos)
      counts += line;
  return counts;
}

std::optional<std::string>
asc_runtime::findSleepingThreads(const std::vector<pid_t> &ignored) {
  const int64_t futex = getFutexNumber();
  // ThreadSanitizer has a thread that wakes by itself.
  int excused = __tsan_acquire ? 1 : 0;
  std::string sleepers;
  std::error_code error;
  for (fs::directory_iterator it("/proc/self/task", error), end; it != end;
       it.increment(error)) {
    const std::string id = it->path().filename();
    if (std::count(ignored.begin(), ignored.end(), std::stoi(id)) != 0)
      continue;
    if (sleeps(it->path(), futex))
      sleepers += id + getSwitches(it->path());
    else if (excused-- == 0)
      return std::nullopt;
  }
  return error ? std::nullopt : std::optional(sleepers);
}

bool asc_runtime::hasSharedMemory(const std::function<bool(Mapping)> &matters) {
  std::ifstream maps("/proc/self/maps");
  uintptr_t begin = 0, end = 0;
  char dash = 0;
  std::string permissions, rest;
  while (maps >> std::hex >> begin >> dash >> end >> permissions &&
         std::getline(maps, rest))
    if (permissions.back() == 's' &&
        matters({static_cast<int64_t>(begin), static_cast<int64_t>(end),
                 permissions[1] == 'w'}))
      return true;
  return false;
}
