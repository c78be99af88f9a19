//===- HeldText.cpp - Text that waits for its turn ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/HeldText.h"

#include "Core/Signals.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <poll.h>
#include <string>
#include <unistd.h>
#include <utility>

using namespace asc_runtime;

/// How long a signal's handler waits for a thread that changes the texts, or
/// for a reader of stdout.
constexpr int kPatienceMilliseconds = 1000;

using Texts = std::map<std::pair<const void *, int64_t>, std::string>;

/// By launch and task. Made on first use, and never destroyed.
static Texts *texts = nullptr;
static std::atomic_flag isLocked = ATOMIC_FLAG_INIT;

namespace {
/// Keeps the handlers of all threads away from `texts`.
class Lock {
public:
  Lock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask);
    while (isLocked.test_and_set(std::memory_order_acquire))
      poll(nullptr, 0, 1);
  }
  ~Lock() {
    isLocked.clear(std::memory_order_release);
    pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  }
  Lock(const Lock &) = delete;

private:
  sigset_t mask;
};
} // namespace

/// Returns false if stdout takes no more.
static bool writeUnbuffered(std::string_view text) {
  while (!text.empty()) {
    pollfd out = {STDOUT_FILENO, POLLOUT, 0};
    if (poll(&out, 1, kPatienceMilliseconds) == 0)
      return false;
    // So much never blocks.
    const ssize_t written =
        write(out.fd, text.data(), std::min<size_t>(text.size(), PIPE_BUF));
    if (written < 0 && errno != EINTR)
      return false;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

/// May run in a signal's handler, so it neither allocates nor frees.
static void rescue() {
  for (int waited = 0; isLocked.test_and_set(std::memory_order_acquire);
       ++waited) {
    if (waited == kPatienceMilliseconds)
      return;
    poll(nullptr, 0, 1);
  }
  if (texts)
    for (auto &[task, text] : *texts) {
      if (!writeUnbuffered(text))
        break;
      text.clear();
    }
  isLocked.clear(std::memory_order_release);
}

static bool isWatching = false;

void asc_runtime::holdText(const void *launch, int64_t task,
                           std::string_view text) {
  if (!std::exchange(isWatching, true)) {
    [[maybe_unused]] static const int registered = std::atexit(rescue);
    // What the program has printed so far comes first.
    std::fflush(stdout);
    setRescue(rescue);
  }
  const Lock lock;
  if (!texts)
    texts = new Texts;
  (*texts)[{launch, task}] += text;
}

/// Removes the first text of the launch's tasks up to `lastTask`, if any.
static Texts::node_type take(const void *launch, int64_t lastTask) {
  if (!texts)
    return {};
  // A handler changes only the strings.
  const auto first = texts->lower_bound({launch, 0});
  if (first == texts->end() || first->first > std::pair(launch, lastTask))
    return {};
  const Lock lock;
  return texts->extract(first);
}

void asc_runtime::writeHeldText(const void *launch, int64_t lastTask) {
  while (const Texts::node_type node = take(launch, lastTask))
    std::fwrite(node.mapped().data(), 1, node.mapped().size(), stdout);
  std::fflush(stdout);
}

void asc_runtime::dropHeldText(const void *launch) {
  while (take(launch, INT64_MAX)) {
  }
  if ((!texts || texts->empty()) && std::exchange(isWatching, false))
    setRescue(nullptr);
}

void asc_runtime::abandonHeldText() {
  if (texts)
    texts->clear();
  isLocked.clear();
}
