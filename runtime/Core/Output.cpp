//===- Output.cpp - What a launch's blocks print --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Output.h"
#include "Support/ForkSafe.h"

#include "Core/HeldText.h"

#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>

using namespace asc_runtime;
using namespace std::chrono_literals;

/// How long a launch that has ended waits for another to finish its text, which
/// may never happen. It decides only whether the two texts are mixed.
static constexpr auto kPatience = 1s;

/// The launch that has begun to write its text, and has not ended.
static Output *writer = nullptr;

/// Guards that, the held text, and the turns of all launches.
static ForkSafe<std::mutex> stdoutMutex([] {
  writer = nullptr;
  abandonHeldText();
});

/// Whether this launch may write now. If so, others may not until it has ended.
bool Output::takeStdout() {
  if (writer && writer != this && !writer->isSlow && !isSlow)
    return false;
  if (!isSlow)
    writer = this;
  return true;
}

bool Output::print(int64_t task, std::string_view text, bool atOnce) {
  const auto size = static_cast<int64_t>(text.size());
  if (bytes.fetch_add(size, std::memory_order_relaxed) > kMaxBytes - size)
    return false;
  const std::scoped_lock lock(stdoutMutex);
  if (!atOnce && (task != turn || !takeStdout())) {
    holdText(this, task, text);
    return true;
  }
  writeHeldText(this, turn);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  return true;
}

void Output::end(int64_t task) {
  const std::scoped_lock lock(stdoutMutex);
  if (task != turn) {
    ended.insert(task);
    return;
  }
  for (++turn; ended.erase(turn) != 0;)
    ++turn;
  if (bytes != 0 && takeStdout())
    writeHeldText(this, turn);
}

void Output::finishText(int64_t lastTask) {
  std::unique_lock lock(stdoutMutex);
  const auto start = std::chrono::steady_clock::now();
  while (!takeStdout()) {
    if (std::chrono::steady_clock::now() - start >= kPatience) {
      writer->isSlow = true;
      continue;
    }
    lock.unlock();
    std::this_thread::sleep_for(100us);
    lock.lock();
  }
  writeHeldText(this, lastTask);
  dropHeldText(this);
  if (writer == this)
    writer = nullptr;
  bytes = 0;
}

void Output::write(int64_t lastTask) {
  metrics.report();
  if (bytes != 0)
    finishText(lastTask);
}
