//===- PipeOrder.cpp - Finds races between the pipes of a core ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A clock covers all ops of a pipe up to one, so if any earlier access of a pipe
// to a byte is unordered, its last one is. Only that is kept.
//
//===----------------------------------------------------------------------===//

#include "Check/PipeOrder.h"

#include "Check/IntervalMap.h"

using namespace asc_runtime;

namespace {

/// The reads, or the writes, of one pipe in one space. Loops come back to a few
/// dense ranges, so those are kept in a short list before they enter the map.
class History {
public:
  History(Space space, PipeId pipe, bool writes)
      : space(space), pipe(pipe), writes(writes) {}

  /// A scalar access that adjoins one of its statement after the op `sealed`
  /// joins that: no clock can tell the two apart.
  void add(const Op &op, const Access &access, Tick sealed) {
    lastTick = op.tick;
    if (!access.isDense) {
      flush();
      lastMapped = op.tick;
      return access.forEachRun([&](int64_t begin, int64_t end) {
        mapped.assign(begin, end, {op, access});
      });
    }
    const AccessRecord record(op, access);
    Run run = access.span;
    size_t slot = 0;
    for (; slot < count; ++slot) {
      const Recent &it = recent[slot];
      if (it.run.begin == run.begin && it.run.end == run.end)
        break;
      if (pipe == PipeId::S && it.record.tick > sealed &&
          it.isContinuedBy(record)) {
        run = {std::min(run.begin, it.run.begin),
               std::max(run.end, it.run.end)};
        break;
      }
    }
    if (slot == recent.size()) {
      flush();
      slot = 0;
    }
    count = std::max(count, slot + 1);
    recent[slot] = {run, record};
  }

  /// Calls `visit(address, record)` for accesses after the op `known` that
  /// overlap `access`, among them the last one to each byte.
  template <class Visit>
  void forEachAfter(Tick known, const Access &access, Visit visit) const {
    if (lastTick <= known)
      return;
    access.forEachRun([&](int64_t begin, int64_t end) {
      for (size_t slot = 0; slot < count; ++slot) {
        const auto &[run, record] = recent[slot];
        if (record.tick > known && run.begin < end && begin < run.end)
          visit(std::max(begin, run.begin), record);
      }
      if (lastMapped > known)
        mapped.forEach(begin, end,
                       [&](int64_t at, int64_t, const AccessRecord &it) {
                         if (it.tick > known)
                           visit(at, it);
                       });
    });
  }

  Space space;
  PipeId pipe;
  bool writes;

private:
  struct Recent {
    bool isContinuedBy(const AccessRecord &next) const {
      return next.site == record.site && next.info == record.info &&
             next.bytes == record.bytes &&
             (next.start == run.end || next.start + next.bytes == run.begin);
    }

    Run run;
    AccessRecord record;
  };

  void flush() {
    std::sort(recent.begin(), recent.begin() + count,
              [](const Recent &a, const Recent &b) {
                return a.record.tick < b.record.tick;
              });
    for (size_t slot = 0; slot < count; ++slot) {
      const auto &[run, record] = recent[slot];
      mapped.assign(run.begin, run.end, record);
      lastMapped = record.tick;
    }
    count = 0;
  }

  Tick lastTick = 0, lastMapped = 0;
  size_t count = 0;
  IntervalMap<AccessRecord> mapped;
  std::array<Recent, 12> recent;
};

class PipeOrder : public Part {
public:
  using Part::Part;

  bool beginBlock() override {
    histories.clear();
    sealed = 0;
    return true;
  }
  void onOp(const Op &op) override;
  void onSet(const Flag &flag, const SyncSource &) override {
    seal(flag.source);
  }
  void onBarrier(PipeId pipe, const SyncSource &) override { seal(pipe); }

private:
  void seal(PipeId drained) {
    if (drained == PipeId::S || drained == PipeId::All)
      sealed = checker.getClocks().getIssued()[PipeId::S];
  }
  void check(const Op &op, const Access &access) const;
  void record(const Op &op, const Access &access);
  bool isHarmless(const AccessRecord &first, const AccessRecord &second) const;
  [[noreturn]] void reportRace(const Op &op, const Access &access,
                               const AccessRecord &previous,
                               int64_t address) const;

  std::vector<History> histories;
  /// The last op of S that a flag or a barrier has waited for.
  Tick sealed = 0;
};

} // namespace

/// Whether the vendor's compiler sees the access when it adds sync.
static bool isCovered(const AccessRecord &access) {
  return !access.has(asc_abi::kRawAccess) &&
         !(access.pipe == PipeId::S && access.writes &&
           access.info->space == Space::Global);
}

bool PipeOrder::isHarmless(const AccessRecord &first,
                           const AccessRecord &second) const {
  if (first.has(asc_abi::kAtomicAccess) && second.has(asc_abi::kAtomicAccess))
    return true;
  return checker.isExcused(first.pipe, second.pipe) && isCovered(first) &&
         isCovered(second);
}

void PipeOrder::check(const Op &op, const Access &access) const {
  const Clock &known = checker.getClocks().getKnown(op.pipe);
  for (const History &history : histories) {
    if (history.space != access.getSpace() ||
        !(history.writes || access.writes()) ||
        (history.pipe == PipeId::S && op.pipe == PipeId::S))
      continue;
    history.forEachAfter(known[history.pipe], access,
                         [&](int64_t address, const AccessRecord &earlier) {
                           if (!isHarmless(earlier, {op, access}))
                             reportRace(op, access, earlier, address);
                         });
  }
}

void PipeOrder::record(const Op &op, const Access &access) {
  auto history =
      std::find_if(histories.begin(), histories.end(), [&](const History &it) {
        return it.space == access.getSpace() && it.pipe == op.pipe &&
               it.writes == access.writes();
      });
  if (history == histories.end())
    history =
        histories.emplace(history, access.getSpace(), op.pipe, access.writes());
  history->add(op, access, sealed);
}

void PipeOrder::onOp(const Op &op) {
  // A dump waits for all pipes on the device. It orders nothing here, so that
  // adding one neither causes a report nor hides one.
  if (op.pipe == PipeId::All || op.is("dump_tensor"))
    return;
  for (const Access &access : op)
    if (access.getSpace() != Space::CmpMask)
      check(op, access);
  for (const Access &access : op)
    if (access.getSpace() != Space::CmpMask && !access.isEmpty())
      record(op, access);
}

void PipeOrder::reportRace(const Op &op, const Access &access,
                           const AccessRecord &previous,
                           int64_t address) const {
  const std::string missing =
      previous.pipe == op.pipe
          ? concat("pipe_barrier(PIPE_", spell(op.pipe), ")")
          : concat(spell(previous.pipe), " -> ", spell(op.pipe), " flag");
  const std::string earlier = spellLine(previous.site, op.site);
  const std::string hint =
      previous.site == op.site
          ? concat("no ", missing, " orders one run of ", earlier,
                   " before the next")
          : concat("no ", missing, " orders ", earlier, " before ",
                   spellLine(op.site, previous.site));
  Report report = checker.report(op.site, FaultKind::PipeRace, hint);
  report.access({op, access}).previous(previous.getTurnAt(address));
  checker.addLocation(report, access, address);
  report.hint(hint).raise();
}

std::unique_ptr<Part> asc_runtime::makePipeOrder(Checker &checker) {
  return std::make_unique<PipeOrder>(checker);
}
