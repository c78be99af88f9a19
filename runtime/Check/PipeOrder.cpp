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

  void add(const Op &op, const Access &access) {
    lastTick = op.tick;
    if (!access.isDense) {
      flush();
      lastMapped = op.tick;
      return access.forEachRun([&](int64_t begin, int64_t end) {
        mapped.assign(begin, end, {op, access});
      });
    }
    const int64_t start = access.span.begin, bytes = access.getBytes();
    size_t slot = 0;
    while (slot < count &&
           (recent[slot].start != start || recent[slot].bytes != bytes))
      ++slot;
    if (slot == recent.size()) {
      flush();
      slot = 0;
    }
    count = std::max(count, slot + 1);
    recent[slot] = {op, access};
  }

  /// Calls `visit(address, record)` for accesses after the op `known` that
  /// overlap `access`, among them the last one to each byte.
  template <class Visit>
  void forEachAfter(Tick known, const Access &access, Visit visit) const {
    if (lastTick <= known)
      return;
    access.forEachRun([&](int64_t begin, int64_t end) {
      for (size_t slot = 0; slot < count; ++slot) {
        const AccessRecord &it = recent[slot];
        if (it.tick > known && it.start < end && begin < it.start + it.bytes)
          visit(std::max(begin, it.start), it);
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
  void flush() {
    std::sort(recent.begin(), recent.begin() + count,
              [](const auto &a, const auto &b) { return a.tick < b.tick; });
    for (size_t slot = 0; slot < count; ++slot) {
      const AccessRecord &it = recent[slot];
      mapped.assign(it.start, it.start + it.bytes, it);
      lastMapped = it.tick;
    }
    count = 0;
  }

  Tick lastTick = 0, lastMapped = 0;
  size_t count = 0;
  IntervalMap<AccessRecord> mapped;
  std::array<AccessRecord, 12> recent;
};

class PipeOrder : public Part {
public:
  using Part::Part;

  bool beginBlock() override {
    histories.clear();
    return true;
  }
  void onOp(const Op &op) override;

private:
  void check(const Op &op, const Access &access) const;
  void record(const Op &op, const Access &access);
  bool isHarmless(const AccessRecord &first, const AccessRecord &second) const;
  [[noreturn]] void reportRace(const Op &op, const Access &access,
                               const AccessRecord &previous,
                               int64_t address) const;

  std::vector<History> histories;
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
  history->add(op, access);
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
  const std::string hint =
      concat("no ", missing, " orders ", spellLine(previous.site, op.site),
             " before ", spellLine(op.site, previous.site));
  Report report = checker.report(op.site, FaultKind::PipeRace, hint);
  report.access({op, access}).previous(previous);
  checker.addLocation(report, access, address);
  report.hint(hint).raise();
}

std::unique_ptr<Part> asc_runtime::makePipeOrder(Checker &checker) {
  return std::make_unique<PipeOrder>(checker);
}
