//===- Flags.cpp - Pairs each wait with its set ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Flags.h"

#include "Check/Checker.h"

#include <algorithm>

using namespace asc_runtime;

static PipeId findPipe(std::string_view name) {
  auto pipe = PipeId::S;
  while (name != spell(pipe))
    pipe = static_cast<PipeId>(static_cast<int>(pipe) + 1);
  return pipe;
}

Flag::Flag(Event event, int id) : event(event), id(id) {
  static const auto kEnds = [] {
    std::array<std::array<PipeId, 2>, EventPool::kKinds> ends;
    for (size_t kind = 0; kind < ends.size(); ++kind) {
      const std::string_view name = EventPool::spell(static_cast<Event>(kind));
      const size_t gap = name.find('_');
      ends[kind] = {findPipe(name.substr(0, gap)),
                    findPipe(name.substr(gap + 1))};
    }
    return ends;
  }();
  source = kEnds[static_cast<int>(event)][0];
  target = kEnds[static_cast<int>(event)][1];
}

static std::string describe(const Flag &flag) {
  return concat("flag ", EventPool::spell(flag.event), " ", flag.id);
}

static void addUse(Report &report, const char *verb, const Flags::Use &use) {
  const SyncSource &source = use.source;
  report
      .line(verb, " ", describe(use.flag), " by ",
            source.isInserted ? "the compiler's " : "", source.call,
            source.queue ? concat(" of queue '", source.queue, "'") : "", ":")
      .frames(source.site);
}

static auto findUse(std::vector<Flags::Use> &uses, const Flag &flag) {
  return std::find_if(uses.begin(), uses.end(), [&](const Flags::Use &use) {
    return use.flag.getIndex() == flag.getIndex();
  });
}

void Flags::clear() {
  raised.clear();
  stalled.clear();
}

std::optional<SyncSource> Flags::set(const Flag &flag,
                                     const SyncSource &source) {
  need(flag.source, source.site);
  if (const auto earlier = findUse(raised, flag); earlier != raised.end()) {
    Report report = checker.report(source.site, FaultKind::UnmatchedFlag,
                                   describe(flag) + " is set while it is up");
    addUse(report, "Set of", {flag, source});
    addUse(report, "Previous set of", *earlier);
    if (!source.queue != !earlier->source.queue)
      report.hint("queues use flags too; take an id with alloc_event_id");
    else
      report.hint("a flag is one bit; wait for it before setting it again");
    report.raise();
  }
  const auto wait = findUse(stalled, flag);
  if (wait == stalled.end()) {
    raised.push_back({flag, source});
    return std::nullopt;
  }
  const SyncSource waiter = wait->source;
  stalled.erase(wait);
  return waiter;
}

bool Flags::wait(const Flag &flag, const SyncSource &source) {
  if (const auto set = findUse(raised, flag); set != raised.end()) {
    raised.erase(set);
    return true;
  }
  if (flag.target == PipeId::S)
    reportLoneWait({flag, source}, nullptr);
  if (const auto earlier = findUse(stalled, flag); earlier != stalled.end())
    reportLoneWait(*earlier, nullptr);
  stalled.push_back({flag, source});
  return false;
}

void Flags::checkNotStalled(PipeId pipe, Site site) const {
  for (const Use &wait : stalled)
    if (pipe == PipeId::All || wait.flag.target == pipe)
      reportLoneWait(wait, site);
}

void Flags::reportLoneWait(const Use &wait, Site needed) const {
  const Flag &flag = wait.flag;
  Report report = checker.report(wait.source.site, FaultKind::UnmatchedFlag,
                                 concat("nothing has set ", describe(flag),
                                        ", so its wait would deadlock"));
  addUse(report, "Wait for", wait);
  if (needed)
    report.line("Pipe ", spell(flag.target), " is needed again by:")
        .frames(needed);
  report
      .hint("no set_flag raises it first, so pipe ", spell(flag.target),
            " would deadlock")
      .raise();
}

void Flags::finish() const {
  if (!stalled.empty())
    reportLoneWait(stalled.front(), nullptr);
  if (raised.empty())
    return;
  const Use &set = raised.front();
  Report report =
      checker.report(set.source.site, FaultKind::UnmatchedFlag,
                     describe(set.flag) + " is still set when the block ends");
  addUse(report, "Set of", set);
  report
      .hint("no ", set.source.queue ? "deque" : "wait_flag",
            " clears it, so the next kernel would start with it up")
      .raise();
}
