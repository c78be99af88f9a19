//===- StalledLaunch.cpp - Launches that only others can help -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/StalledLaunch.h"

#include "Support/ForkSafe.h"
#include "Support/LazyStatic.h"
#include "Support/Threads.h"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

using namespace asc_runtime;

static std::atomic<bool (*)()> lastResort = nullptr;

struct StalledLaunch::All {
  static All &get() {
    static LazyStatic<All> all;
    return *all;
  }

  void judge();

  ForkSafe<std::mutex> mutex{[] { get().launches.clear(); }};
  std::vector<StalledLaunch *> launches;
  /// Set if all other threads were asleep when `rounds` were last reset.
  std::optional<std::string> sleepers;
};

void StalledLaunch::All::judge() {
  // A launch's first round may have begun before the threads were seen.
  if (sleepers && std::any_of(launches.begin(), launches.end(),
                              [](const StalledLaunch *launch) {
                                return launch->rounds < 2;
                              }))
    return;
  std::vector<pid_t> threads;
  for (StalledLaunch *launch : launches) {
    launch->rounds = 0;
    threads.insert(threads.end(), launch->threads.begin(),
                   launch->threads.end());
  }
  const auto before = std::exchange(sleepers, findSleepingThreads(threads));
  if (!sleepers || sleepers != before)
    return;
  sleepers.reset();
  if (const auto giveUp = lastResort.load();
      (giveUp && giveUp()) ||
      std::any_of(launches.begin(), launches.end(),
                  std::mem_fn(&StalledLaunch::mayReadSharedMemory)))
    return;
  // The end of one launch may let the others go on. It is the same one on
  // every run.
  (*std::min_element(launches.begin(), launches.end(),
                     [](const StalledLaunch *a, const StalledLaunch *b) {
                       return a->description < b->description;
                     }))
      ->isDoomed = true;
}

bool StalledLaunch::mayReadSharedMemory() const {
  return hasSharedMemory([&](Mapping shared) {
    // The C library shares read-only tables in many a process.
    return (followsPointers && shared.isWritable) ||
           std::any_of(addresses.begin(), addresses.end(),
                       [&](int64_t address) {
                         return address >= shared.begin && address < shared.end;
                       });
  });
}

StalledLaunch::StalledLaunch(std::vector<int64_t> addresses,
                             bool followsPointers, std::string description)
    : addresses(std::move(addresses)), followsPointers(followsPointers),
      description(std::move(description)),
      start(std::chrono::steady_clock::now()) {
  All &all = All::get();
  const std::scoped_lock lock(all.mutex);
  all.launches.push_back(this);
  all.sleepers.reset();
}

StalledLaunch::~StalledLaunch() {
  All &all = All::get();
  const std::scoped_lock lock(all.mutex);
  all.launches.erase(std::find(all.launches.begin(), all.launches.end(), this));
  all.sleepers.reset();
}

bool StalledLaunch::isDeadlock(std::vector<pid_t> newThreads) {
  if (!hasWarned && std::chrono::steady_clock::now() - start >= kTimeToWarn) {
    hasWarned = true;
    std::fprintf(stderr,
                 "asc: warning: no block has got anywhere for %d seconds, and "
                 "none will unless another thread or process writes what it "
                 "waits for, in %s\n",
                 static_cast<int>(kTimeToWarn.count()), description.c_str());
  }
  All &all = All::get();
  const std::scoped_lock lock(all.mutex);
  threads = std::move(newThreads);
  ++rounds;
  if (!isDoomed)
    all.judge();
  return isDoomed;
}

void StalledLaunch::setLastResort(bool (*giveUp)()) { lastResort = giveUp; }
