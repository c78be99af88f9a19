//===- StalledLaunch.h - Launches that only others can help ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host or another launch may still write what such a launch waits for. It
// is in a deadlock only if every launch stands still, and every other thread
// sleeps until it is woken, throughout a whole repetition of every block.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_STALLEDLAUNCH_H
#define ASC_RUNTIME_CORE_STALLEDLAUNCH_H

#include <chrono>
#include <cstdint>
#include <string>
#include <sys/types.h>
#include <vector>

namespace asc_runtime {

/// A launch in which every block repeats itself, and some read global memory.
/// The object lives for as long as the launch is not seen to get anywhere.
class StalledLaunch {
public:
  /// After this long the user is told what is being waited for.
  static constexpr std::chrono::seconds kTimeToWarn{10};

  /// The launch reads the memory at `addresses`, or with `followsPointers` any.
  /// `description` names the kernel, and says where its blocks stand.
  StalledLaunch(std::vector<int64_t> addresses, bool followsPointers,
                std::string description);
  ~StalledLaunch();
  StalledLaunch(const StalledLaunch &) = delete;
  StalledLaunch &operator=(const StalledLaunch &) = delete;

  /// To be called each time that every block has repeated itself once more.
  /// `threads` are at work for this launch alone.
  bool isDeadlock(std::vector<pid_t> threads);

  /// `giveUp` is called in place of a verdict. It returns whether it has woken
  /// a thread that was waiting for a launch only as a courtesy.
  static void setLastResort(bool (*giveUp)());

private:
  struct All;

  bool mayReadSharedMemory() const;

  const std::vector<int64_t> addresses;
  const bool followsPointers;
  const std::string description;
  const std::chrono::steady_clock::time_point start;
  bool hasWarned = false;

  // Guarded by the lock of `All`.
  std::vector<pid_t> threads;
  /// The calls of `isDeadlock` since all other threads were seen asleep.
  int rounds = 0;
  bool isDoomed = false;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_STALLEDLAUNCH_H
