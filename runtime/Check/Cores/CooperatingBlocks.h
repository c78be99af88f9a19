//===- CooperatingBlocks.h - Races between blocks that wait ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Such blocks take turns on one thread, so nothing here needs a lock.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_CORES_COOPERATINGBLOCKS_H
#define ASC_RUNTIME_CHECK_CORES_COOPERATINGBLOCKS_H

#include "Check/Cores/Knowledge.h"
#include "Check/Cores/Use.h"
#include "Check/IntervalMap.h"
#include "Core/LaunchState.h"
#include "Core/Observer.h"

#include <tuple>

namespace asc_runtime {

class CooperatingBlocks : public LaunchState::Shared {
public:
  /// An access, with its place in the order of the launch.
  struct Event {
    Use use;
    std::shared_ptr<Completion> end;
    /// For a write, what is complete before it starts.
    Knowledge before = {};
    /// How many writes the launch had seen before it.
    uint64_t number = 0;
  };
  using EventRef = std::shared_ptr<const Event>;

  EventRef makeEvent(const Use &use, std::shared_ptr<Completion> end,
                     const Knowledge &before);
  uint64_t getWrites() const { return writes; }

  /// The first earlier access of another block that conflicts with `use` in
  /// `role`, and is not among what `knowledge` knows to be complete.
  std::optional<Race> findRace(Role role, Run run, const Use &use,
                               const Knowledge &knowledge);
  void add(Role role, Run run, const EventRef &event);

  /// Calls `visit(address, event)` for the writes of other blocks that make up
  /// what `read` finds in `run`.
  template <class Visit>
  void forEachSource(Run run, const Use &read, Visit visit) {
    for (const Role role : {Role::Write, Role::Atomic})
      history.get(role, read)
          .forEach(run.begin, run.end,
                   [&](int64_t begin, int64_t, const Events &events) {
                     for (const EventRef &event : events)
                       if (event->use.block != read.block)
                         visit(begin, *event);
                   });
  }

  void signal(const Channel &channel, const Knowledge &knowledge);
  /// What the signals on `channel` have told so far.
  const Knowledge &receive(const Channel &channel);

private:
  /// For one byte and role: the last write, or each block's last other access.
  using Events = std::vector<EventRef>;

  struct Round {
    int64_t number = 0;
    Knowledge knowledge;
  };
  Knowledge &getRound(const Channel &channel);

  ByRole<IntervalMap<Events>> history;
  uint64_t writes = 0;
  std::map<std::tuple<Channel::Kind, int64_t, int64_t>, Round> rounds;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_CORES_COOPERATINGBLOCKS_H
