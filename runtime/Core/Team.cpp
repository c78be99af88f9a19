//===- Team.cpp - Blocks that wait for each other -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Team.h"

#include "Check/Checker.h"
#include "Core/Fiber.h"

#include <algorithm>
#include <thread>
#include <utility>

using namespace asc_runtime;
using namespace std::chrono_literals;

/// How long every block may be stuck before that counts as a deadlock. Until
/// then the host, or another launch, may still write what they wait for.
static constexpr auto kPatience = 1s;
/// The turns that a thread finds nothing to do before it starts to sleep.
static constexpr uint64_t kTurnsBeforeSleep = 2000;

struct Team::Member {
  CoreState::Lease core;
  int64_t task = 0;
  std::optional<WaitState> state;
  std::optional<Fault> fault;

  /// Where it last waited.
  Site site = nullptr;
  const char *what = nullptr;
  bool madeProgress = false;
  uint64_t stalledIn = 0;

  std::optional<Fiber> fiber;
};

Team::Team(const Roster &roster, const void *packedArguments)
    : roster(roster), packedArguments(packedArguments),
      members(std::min(roster.blocks, roster.getBlocksAtOnce()) *
              roster.getTasksPerBlock()),
      seats(roster.blocks),
      running(members.size() / roster.getTasksPerBlock()) {
  for (Member &member : members) {
    member.core = CoreState::acquire();
    member.core->team = this;
  }
  for (size_t seat = 0; seat < running.size(); ++seat)
    startBlock(static_cast<int64_t>(seat));
}

Team::~Team() {
  // The cores go back to the pool.
  for (Member &member : members)
    member.core->team = nullptr;
}

Team::Member &Team::getMember(int64_t task) {
  const int64_t block = roster.getBlock(task);
  return members[task + ((seats[block] - block) * roster.getTasksPerBlock())];
}

/// Gives `seat` the next block.
void Team::startBlock(int64_t seat) {
  const int64_t block = nextBlock++, count = roster.getTasksPerBlock();
  seats[block] = seat;
  running[seat] = count;
  for (int64_t task = block * count; task < (block + 1) * count; ++task)
    start(getMember(task), task);
}

void Team::start(Member &member, int64_t task) {
  member.task = task;
  member.state.emplace();
  member.fiber.emplace([this, &member] {
    try {
      member.core->runTask(roster, member.task, packedArguments, output);
    } catch (const Fault &fault) {
      member.fault = fault;
    }
  });
  ++alive;
  ready.push_back(&member);
}

Team::WaitState &Team::getState(int64_t task) { return *getMember(task).state; }

void Team::checkFitsChip(Site site) const {
  if (roster.blocks > roster.getBlocksAtOnce())
    fault(site, FaultKind::Deadlock,
          "blocks that wait for each other must all ", "run at once, but ",
          roster.blocks, " were launched and the chip has ",
          roster.getBlocksAtOnce(), " ", roster.spellScarceCores());
}

void Team::yield(const CoreState &core, Site site, const char *what,
                 bool madeProgress) {
  Member &member = getMember(core.task);
  member.site = site;
  member.what = what;
  member.madeProgress = madeProgress;
  member.fiber->suspend();
}

void Team::noteProgress() {
  ++epoch;
  stalled = 0;
  allStalledSince.reset();
  isOverdue = false;
}

void Team::afterTurn(Member &member, uint64_t startEpoch) {
  if (!member.fiber->hasEnded()) {
    ready.push_back(&member);
    // A loop that counts its tries would hold the checker's report back.
    if (lowestFault && member.core->checker) {
      if (!faultedSince)
        faultedSince = Clock::now();
      ended = Clock::now() - *faultedSince >= kPatience;
      if (ended)
        return;
    }
    if (member.madeProgress)
      return noteProgress();
    // In a later epoch, it may have looked just before the news.
    if (startEpoch == epoch && std::exchange(member.stalledIn, epoch) != epoch)
      ++stalled;
    return checkForDeadlock();
  }

  --alive;
  noteProgress();
  if (member.fault && (!lowestFault || member.task < lowestFault->block))
    lowestFault = BlockFault{member.task, *member.fault};
  const int64_t seat = seats[roster.getBlock(member.task)];
  if (--running[seat] == 0 && !lowestFault && nextBlock < roster.blocks)
    startBlock(seat);
  ended = alive == 0;
}

void Team::checkForDeadlock() {
  if (stalled < alive)
    return;
  if (!allStalledSince)
    allStalledSince = Clock::now();
  // After a fault, the others have gone as far as they can.
  isOverdue = lowestFault || Clock::now() - *allStalledSince >= kPatience;
  // A block that is still running may have got past its wait.
  ended = isOverdue && static_cast<int64_t>(ready.size()) == alive;
  if (!ended || lowestFault)
    return;
  const Member &first = **std::min_element(
      ready.begin(), ready.end(),
      [](const Member *a, const Member *b) { return a->task < b->task; });
  Fault fault(first.site, FaultKind::Deadlock,
              "no block can go on" + describeCores());
  if (first.core->checker)
    first.core->checker->explain(fault);
  lowestFault = BlockFault{first.task, fault};
}

/// A line for each run of cores of one kind that stand at the same place.
std::string Team::describeCores() const {
  std::vector<std::string> places(nextBlock * roster.getTasksPerBlock(),
                                  "ended");
  for (const Member *member : ready)
    places[member->task] = concat(member->site, ": waiting in ", member->what);
  places.resize(roster.getTasks(), concat("not started, as the chip has ",
                                          roster.getBlocksAtOnce(), " ",
                                          roster.spellScarceCores()));

  std::string text;
  for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector}) {
    const int64_t each = roster.getCores(kind), count = roster.blocks * each;
    const auto getPlace = [&](int64_t index) -> const std::string & {
      return places[roster.getTask(index / each, kind, index % each)];
    };
    for (int64_t first = 0, end = 0; first < count; first = end) {
      while (end < count && getPlace(end) == getPlace(first))
        ++end;
      text += concat("\n  ", roster.spell(kind),
                     end - first == 1 ? concat(" ", first)
                                      : concat("s ", first, "-", end - 1),
                     ": ", getPlace(first));
    }
  }
  return text;
}

void Team::work() {
  std::unique_lock lock(mutex);
  for (uint64_t idleTurns = 0; !ended;) {
    const uint64_t startEpoch = epoch;
    Member *member = ready.empty() || isOverdue ? nullptr : ready.front();
    if (member)
      ready.pop_front();
    const bool isIdle = !member || member->stalledIn == epoch;
    idleTurns = isIdle ? idleTurns + 1 : 0;
    lock.unlock();

    // A running block says nothing when it writes a flag, so keep looking.
    if (idleTurns > kTurnsBeforeSleep && idleTurns % members.size() == 0)
      std::this_thread::sleep_for(50us);
    else if (!member)
      std::this_thread::yield();
    if (member)
      member->fiber->resume();

    lock.lock();
    if (member)
      afterTurn(*member, startEpoch);
  }
}

std::optional<BlockFault> Team::finish() {
  for (Member &member : members)
    member.fiber.reset();
  output.checks.finish(lowestFault);
  output.write();
  return std::move(lowestFault);
}
