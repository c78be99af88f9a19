//===- DataCache.cpp - The scalar unit's cache ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/DataCache.h"

#include "Check/Checker.h"

using namespace asc_runtime;
using Bytes = DataCache::Bytes;

/// The part of `run` in `line`, which it must overlap.
static Bytes getBytes(const DataCache::Line &line, Run run) {
  const int64_t begin = std::max<int64_t>(run.begin - line.start, 0);
  const int64_t end = std::min(run.end - line.start, kLineBytes);
  return (~Bytes{0} >> (kLineBytes - (end - begin))) << begin;
}

static bool isInPhase(const DataCache::Line &line, const Use &use) {
  return use.getLine(line.start) == line.start;
}

static void markStale(DataCache::Line &line, Run run, const Use &copy) {
  line.stale |= getBytes(line, run);
  line.wouldUndo |= isInPhase(line, copy);
}

Run DataCache::takeRun(const Line &line, Bytes &bytes) {
  const int begin = __builtin_ctzll(bytes);
  // The carry runs through the first run, and stops just after it.
  const Bytes carried = bytes + (Bytes{1} << begin);
  bytes &= carried;
  return {line.start + begin,
          line.start + (carried == 0 ? kLineBytes : __builtin_ctzll(carried))};
}

template <class Visit>
void DataCache::forEachLine(Run run, Visit visit) {
  for (auto it = lines.upper_bound(run.begin - kLineBytes);
       it != lines.end() && it->first < run.end; ++it)
    visit(it->second);
}

void DataCache::clear() {
  lines.clear();
  recent = {};
  cached.clear();
  unshared.clear();
  copied.clear();
}

DataCache::Line &DataCache::fill(int64_t start, const Use &use) {
  // Hashed, or arrays that a loop walks in step would evict each other.
  const uint64_t hash =
      static_cast<uint64_t>(start) / kLineBytes * 0x9e3779b97f4a7c15;
  Line *&slot = recent[hash / ((UINT64_MAX / recent.size()) + 1)];
  if (!slot || slot->start != start) {
    slot = &lines.try_emplace(lines.end(), start)->second;
    slot->start = start;
  }
  Line &line = *slot;
  if (std::exchange(line.isCached, true))
    return line;
  if (!std::exchange(line.isInCachedList, true))
    cached.push_back(&line);

  const bool mayBeExcused =
      !use.record.writes && !use.record.has(asc_abi::kRawAccess);
  copied.forEach(
      start, start + kLineBytes,
      [&](int64_t begin, int64_t end, const Use &copy) {
        const PipeId pipe = copy.record.pipe;
        if (!checker.getClocks().orders(pipe, copy.record.tick, PipeId::S) &&
            !(mayBeExcused && checker.isExcused(pipe, PipeId::S)))
          markStale(line, {begin, end}, copy);
      });
  return line;
}

void DataCache::reportStale(const Line &line, Bytes bytes,
                            const Use &use) const {
  const bool isStore = use.record.writes;
  Race race{isStore ? Hazard::SharedLine : Hazard::Stale, use, {}, 0};
  copied.forEach(line.start, line.start + kLineBytes,
                 [&](int64_t begin, int64_t end, const Use &copy) {
                   const Bytes common = bytes & getBytes(line, {begin, end});
                   if (common == 0 || race.address != 0)
                     return;
                   race.previous = copy;
                   race.address = line.start + __builtin_ctzll(common);
                 });
  if (race.address != 0)
    race.submit(checker);
}

void DataCache::touch(Line &line, Run run, const Use &use, bool isShared) {
  const Bytes bytes = getBytes(line, run);
  if (use.record.writes && line.wouldUndo)
    reportStale(line, line.stale, use);
  if ((line.stale & bytes) != 0)
    reportStale(line, line.stale & bytes, use);
  if (!isShared)
    return;

  auto it =
      std::find_if(line.touches.begin(), line.touches.end(),
                   [&](const Touch &touch) { return touch.use.repeats(use); });
  if (it == line.touches.end())
    it = line.touches.insert(it, Touch{use});
  it->use.record.start = use.record.start;
  it->use.record.tick = use.record.tick;
  it->unshared |= bytes;
  if (use.record.writes)
    it->dirty |= bytes;
  if (!std::exchange(line.isUnshared, true))
    unshared.push_back(&line);
}

/// Reports a store to `line` that has not reached memory before `copy`.
void DataCache::checkStores(const Line &line, Bytes bytes,
                            const Use &copy) const {
  for (const Touch &touch : line.touches) {
    const bool hasLeft = checker.getClocks().orders(PipeId::S, touch.cleanedAt,
                                                    copy.record.pipe);
    const Bytes held = touch.dirty | (hasLeft ? 0 : touch.leaving);
    const Bytes common = held & bytes;
    if (common == 0 &&
        (held == 0 || !copy.record.writes || !isInPhase(line, copy)))
      continue;
    Hazard hazard = Hazard::Leaving;
    if (touch.dirty != 0)
      hazard = common != 0 ? Hazard::Dirty : Hazard::SharedLine;
    const int64_t byte = __builtin_ctzll(common != 0 ? common : held);
    Race{hazard, copy, touch.use, line.start + byte}.submit(checker);
  }
}

void DataCache::copy(Run run, const Use &use) {
  forEachLine(run, [&](Line &line) {
    checkStores(line, getBytes(line, run), use);
    if (use.record.writes && line.isCached)
      markStale(line, run, use);
  });
  if (use.record.writes)
    copied.assign(run.begin, run.end, use);
}

void DataCache::drop(Line &line, Tick tick) {
  const Tick complete = checker.getClocks().getKnown(PipeId::S)[PipeId::S];
  for (Touch &touch : line.touches) {
    if (touch.dirty == 0)
      continue;
    if (touch.cleanedAt <= complete)
      touch.leaving = 0;
    touch.leaving |= std::exchange(touch.dirty, 0);
    touch.cleanedAt = tick;
  }
  if (line.stay && line.stay->writeBack) {
    line.stay->writeBack->tick = tick;
    line.stay->writeBack->isDirty = false;
  }
  line.stay.reset();
  line.stale = 0;
  line.wouldUndo = line.isCached = false;
}

void DataCache::clean(int64_t address, bool entire) {
  // A clean is work of S, which flags and barriers wait for.
  const Tick tick = checker.getClocks().issue(PipeId::S);
  if (!entire)
    return forEachLine({address, address + 1},
                       [&](Line &line) { drop(line, tick); });
  for (Line *line : cached) {
    drop(*line, tick);
    line->isInCachedList = false;
  }
  cached.clear();
}

void DataCache::finish() {
  for (const Line *line : cached)
    if (line->stay && line->stay->writeBack)
      line->stay->writeBack->isDirty = false;
  clear();
}
