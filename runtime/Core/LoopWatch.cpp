//===- LoopWatch.cpp - Seeing that a core repeats itself ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/LoopWatch.h"

#include "Core/Core.h"
#include "Core/Scheduler.h"
#include "asc/abi/loops.h"
#include "asc/abi/ops.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace asc_runtime;

/// How long a busy block runs before others get a turn: some milliseconds.
static constexpr int64_t kPausesInATurn = 128;
/// The same for a loop that polls. The timeline counts each poll of a checked
/// kernel, so those take short turns.
static constexpr int64_t kPollsInATurn = 16, kCheckedPollsInATurn = 2;
/// More than the polls between two samples of a loop.
static constexpr int64_t kStuckPolls = 128;
/// Larger writes, or more, count as a change whatever they write.
static constexpr int64_t kMaxComparedBytes = asc_abi::kUbBytes;
static constexpr size_t kMaxComparedRows = 256;

static_assert(sizeof(asc_abi::WatchedCore) > asc_abi::kIsWatchedOffset,
              "the flag must not lie in the padding of Core");

void LoopWatch::startBlock() {
  core.isWatched = false;
  pauses = polls = uncachedPolls = stuckPolls = 0;
  lastPoll = nullptr;
  loops.clear();
  variables.clear();
  writes.clear();
}

void LoopWatch::noteChange() {
  core.isWatched = false;
  stuckPolls = 0;
  writes.clear();
}

void LoopWatch::checkWrites() {
  for (const auto &[start, before] : writes)
    if (std::memcmp(start, before.data(), before.size()) != 0)
      return noteChange();
}

/// Only between ops, when all writes that were noted are done.
void LoopWatch::settleWrites() {
  checkWrites();
  writes.clear();
}

void LoopWatch::noteWrite(const char *start, int64_t rows, int64_t bytes,
                          int64_t pitch) {
  const auto address = reinterpret_cast<uintptr_t>(start);
  if (address - reinterpret_cast<uintptr_t>(core.ub) < asc_abi::kLocalBytes ||
      rows == 0 || bytes == 0)
    return;
  // Only a loop that polls is worth the copies. Another that rewrites the same
  // bytes for ever waits for nobody.
  if (!lastPoll || !start || rows < 0 || bytes < 0 ||
      bytes > kMaxComparedBytes / rows)
    return noteChange();
  checkWrites();
  for (int64_t row = 0; core.isWatched && row < rows; ++row, start += pitch) {
    std::string &before = writes[start];
    if (static_cast<int64_t>(before.size()) < bytes)
      before.assign(start, bytes);
    if (writes.size() > kMaxComparedRows)
      noteChange();
  }
}

void LoopWatch::reportProgress() {
  settleWrites();
  if (!core.isWatched)
    core.scheduler->noteProgress();
}

void LoopWatch::pause() {
  if (++pauses % kPausesInATurn != 0)
    return core.scheduler->listen(core);
  if (std::exchange(uncachedPolls, 0) < kPausesInATurn)
    core.scheduler->noteWork();
  else
    core.scheduler->notePolling(core, lastPoll);
  reportProgress();
  core.scheduler->yield(core, Scheduler::Activity::Working);
}

void LoopWatch::poll(Site site, bool isUncached) {
  lastPoll = recentPoll = site;
  uncachedPolls += isUncached ? 1 : 0;
  stuckPolls = std::max<int64_t>(stuckPolls - 1, 0);
  if (++polls % (core.observer ? kCheckedPollsInATurn : kPollsInATurn) != 0)
    return;
  reportProgress();
  using Activity = Scheduler::Activity;
  const Activity busy = isUncached ? Activity::Polling : Activity::Working;
  core.scheduler->yield(core, stuckPolls > 0 ? Activity::Repeating : busy);
}

bool LoopWatch::returnsToAnchor(Loop &loop, uint64_t state) {
  if (state == loop.anchor) {
    loop.misses = 0;
    return true;
  }
  if (++loop.misses >= loop.window)
    loop = {state, 0, loop.window * 2};
  return false;
}

std::vector<std::string_view> LoopWatch::listMemory() const {
  const auto *local = reinterpret_cast<const char *>(core.ub);
  std::vector<std::string_view> parts = variables;
  parts.emplace_back(reinterpret_cast<const char *>(core.cmpMask),
                     sizeof(core.cmpMask));
  if (core.kind == CoreKind::Vector)
    parts.emplace_back(local, asc_abi::kUbBytes);
  else
    parts.emplace_back(local, asc_abi::kLocalBytes);
  return parts;
}

void LoopWatch::compareMemory(Loop &loop, Site site) {
  // While others get somewhere, only the first repetition is worth finding.
  const uint64_t epoch = core.scheduler->getEpoch();
  if (std::exchange(loop.lastEpoch, epoch) != epoch && loop.repeats)
    return;
  const std::vector<std::string_view> parts = listMemory();
  if (loop.snapshot) {
    size_t at = 0;
    loop.repeats = std::all_of(parts.begin(), parts.end(), [&](auto part) {
      return loop.snapshot->compare(std::exchange(at, at + part.size()),
                                    part.size(), part) == 0;
    });
    if (loop.repeats) {
      loop.failures = 0;
      if (std::exchange(loop.snapshotEpoch, epoch) != epoch)
        return;
      return core.scheduler->noteStall(
          core,
          {recentPoll ? recentPoll : site,
           recentPoll ? "a loop that polls global memory"
                      : "a loop that repeats itself exactly",
           /*readsMemory=*/true},
          epoch);
    }
  }
  if (++loop.failures >= loop.stride) {
    loop.stride *= 2;
    loop.failures = 0;
  } else if (loop.snapshot) {
    return;
  }
  loop.snapshotEpoch = epoch;
  loop.snapshot.emplace();
  for (const std::string_view part : parts)
    *loop.snapshot += part;
  recentPoll = nullptr;
}

void LoopWatch::sample(Site site, size_t number, bool isFirst, uint64_t state) {
  loops.resize(std::max(loops.size(), number + 1));
  Loop &loop = loops[number];
  settleWrites();
  if (isFirst) {
    loop = {state};
  } else if (returnsToAnchor(loop, state)) {
    if (!core.isWatched) {
      // The new epoch also voids what was seen under an earlier watch.
      core.scheduler->noteProgress();
      core.isWatched = true;
      loop.repeats = false;
      loop.returns = 0;
      loop.snapshot.reset();
    } else if (++loop.returns % loop.stride == 0) {
      compareMemory(loop, site);
    }
  }
  variables.clear();
  if (!loop.repeats || !core.isWatched)
    return;
  stuckPolls = kStuckPolls;
  core.scheduler->yield(core, loop.misses == 0
                                  ? Scheduler::Activity::Waiting
                                  : Scheduler::Activity::Repeating);
}

static LoopWatch &getWatch(asc_abi::Core *core) {
  return CoreState::from(core).loops;
}

void asc_abi::asc_rt_pause(Core *core) { getWatch(core).pause(); }

void asc_abi::asc_rt_poll(Core *core, Site site, int64_t isUncached) {
  getWatch(core).poll(site, isUncached != 0);
}

void asc_abi::asc_rt_sample_loop(Core *core, Site site, int64_t loop,
                                 int64_t isFirst, uint64_t state) {
  getWatch(core).sample(site, loop, isFirst != 0, state);
}

void asc_abi::asc_rt_sample_variable(Core *core, const void *start,
                                     int64_t bytes) {
  getWatch(core).sampleVariable(
      {static_cast<const char *>(start), static_cast<size_t>(bytes)});
}

void asc_abi::asc_rt_note_write(Core *core, const void *start, int64_t rows,
                                int64_t bytes, int64_t pitch) {
  getWatch(core).noteWrite(static_cast<const char *>(start), rows, bytes,
                           pitch);
}

void asc_abi::asc_rt_note_change(Core *core) { getWatch(core).noteChange(); }
