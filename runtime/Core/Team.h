//===- Team.h - Blocks that wait for each other ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block runs on a stack of its own. One that must wait goes to the back of
// a queue, and whichever thread is free resumes the block at its front. So any
// number of threads will do.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_TEAM_H
#define ASC_RUNTIME_CORE_TEAM_H

#include "Core/Core.h"
#include "Core/CrossFlags.h"
#include "Core/Fault.h"

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

namespace asc_runtime {

class Team {
public:
  /// What a core remembers of its waits.
  struct WaitState {
    CrossFlags flags;
    /// Whether the checker has seen its task end.
    bool hasEnded = false;
    /// By polling loop, the hashes of its recent turns.
    std::vector<std::unordered_set<int64_t>> polls;
    /// A hash of UB when a polling loop last seemed stuck, and when that was.
    size_t ubHash = 0;
    std::optional<std::chrono::steady_clock::time_point> ubHashTime;
    /// Turns of polling loops since the core last let others run.
    int64_t pollsInARow = 0;
  };

  /// On x86-64, blocks keep the floating-point mode that this is called in.
  Team(const Roster &roster, const void *packedArguments);
  ~Team();

  /// Runs blocks on this thread until the launch has ended.
  void work();
  /// Once all threads are done: writes the output, and gives the lowest fault.
  std::optional<BlockFault> finish();

  // For a running block.

  /// Only for a task of the caller's block, unless the launch fits the chip.
  WaitState &getState(int64_t task);

  /// Faults if there are more blocks than cores, as some would never start.
  void checkFitsChip(Site site) const;

  /// Lets other blocks run. `madeProgress` says whether this one has done
  /// anything since it last did so, but see that it must wait in `what`.
  void yield(const CoreState &core, Site site, const char *what,
             bool madeProgress);

  template <class Condition>
  void waitUntil(const CoreState &core, Site site, const char *what,
                 Condition isMet) {
    for (bool isFirst = true; !isMet(); isFirst = false)
      yield(core, site, what, isFirst);
  }

private:
  struct Member;
  using Clock = std::chrono::steady_clock;

  Member &getMember(int64_t task);
  void startBlock(int64_t seat);
  void start(Member &member, int64_t task);
  void afterTurn(Member &member, uint64_t startEpoch);
  void noteProgress();
  void checkForDeadlock();
  std::string describeCores() const;

  const Roster &roster;
  const void *const packedArguments;
  Output output;
  /// One for each core of the chip that is used. Those that take a block
  /// together are neighbours, and make up a seat.
  std::vector<Member> members;
  /// By block, once it has started.
  std::vector<int64_t> seats;

  /// Guards all that follows.
  std::mutex mutex;
  std::deque<Member *> ready;
  int64_t nextBlock = 0;
  /// By seat, the tasks of its block that have not ended.
  std::vector<int64_t> running;
  /// The members that have a task which has not ended.
  int64_t alive = 0;
  /// Goes up whenever a block may have done what another waits for.
  uint64_t epoch = 1;
  /// The members that have had a turn in this epoch, and got nowhere.
  int64_t stalled = 0;
  std::optional<Clock::time_point> allStalledSince, faultedSince;
  /// No block gets another turn, unless a running one reports progress.
  bool isOverdue = false;
  bool ended = false;
  std::optional<BlockFault> lowestFault;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_TEAM_H
