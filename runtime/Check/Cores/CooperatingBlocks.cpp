//===- CooperatingBlocks.cpp - Races between blocks that wait -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/CooperatingBlocks.h"

using namespace asc_runtime;

/// One block may set a flag 15 times ahead of its waits, and another may wait
/// 15 times behind its sets.
static constexpr int64_t kOpenRounds = 32;
/// Enough for all cores of the chip. A launch of more blocks remembers the
/// first, so that a read takes a bounded time.
static constexpr size_t kMaxReaders = 256;

CooperatingBlocks::EventRef
CooperatingBlocks::makeEvent(const Use &use, std::shared_ptr<Completion> end,
                             const Knowledge &before) {
  Event event{use, std::move(end)};
  if (use.record.writes) {
    event.before = before;
    event.number = writes++;
  }
  return std::make_shared<const Event>(std::move(event));
}

std::optional<Race> CooperatingBlocks::findRace(Role role, Run run,
                                                const Use &use,
                                                const Knowledge &knowledge) {
  std::optional<Race> race;
  history.forEachRival(role, use, [&](Role rival, const auto &map) {
    const bool sharesLine = std::max(role, rival) == Role::WriteBack;
    map.forEach(
        run.begin, run.end, [&](int64_t begin, int64_t, const Events &events) {
          for (const EventRef &event : events) {
            const Use &other = event->use;
            if ((race && !use.isTwinOf(race->previous)) ||
                other.block == use.block ||
                (sharesLine && other.getPhase() != use.getPhase()) ||
                event->end->isKnownTo(knowledge))
              continue;
            // Without the clean, no wait would help.
            const bool isHidden = other.isScalar() && other.record.writes &&
                                  event->end->tick == kNever;
            race = Race{sharesLine ? Hazard::SharedLine
                        : isHidden ? Hazard::Dirty
                                   : Hazard::Unordered,
                        use, other, begin};
          }
        });
  });
  return race;
}

void CooperatingBlocks::add(Role role, Run run, const EventRef &event) {
  IntervalMap<Events> &map = history.get(role, event->use);
  if (role == Role::Write || role == Role::WriteBack) {
    // Whatever follows this write follows those before it.
    map.assign(run.begin, run.end, {event});
    if (role == Role::Write)
      history.get(Role::Atomic, event->use).erase(run.begin, run.end);
    return;
  }
  map.update(run.begin, run.end, [&](Events &events) {
    for (EventRef &other : events)
      if (other->use.block == event->use.block &&
          other->use.record.pipe == event->use.record.pipe) {
        if (other->use.record.tick < event->use.record.tick)
          other = event;
        return;
      }
    if (role == Role::Atomic || events.size() < kMaxReaders)
      events.push_back(event);
  });
}

Knowledge &CooperatingBlocks::getRound(const Channel &channel) {
  Round &round =
      rounds[{channel.kind, channel.id, channel.round % kOpenRounds}];
  if (round.number != channel.round)
    round = {channel.round, {}};
  return round.knowledge;
}

void CooperatingBlocks::signal(const Channel &channel,
                               const Knowledge &knowledge) {
  getRound(channel).learn(knowledge);
}

const Knowledge &CooperatingBlocks::receive(const Channel &channel) {
  return getRound(channel);
}
