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

/// The reads, or the writes, of one pipe in one space.
struct History {
  Space space;
  PipeId pipe;
  bool writes;
  Tick lastTick;
  IntervalMap<AccessRecord> records;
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
  const Clocks &clocks = checker.getClocks();
  for (const History &history : histories) {
    if (history.space != access.getSpace() ||
        !(history.writes || access.writes()) ||
        clocks.orders(history.pipe, history.lastTick, op.pipe))
      continue;
    const auto compare = [&](int64_t at, int64_t, const AccessRecord &earlier) {
      if (!clocks.orders(earlier.pipe, earlier.tick, op.pipe) &&
          !isHarmless(earlier, {op, access}))
        reportRace(op, access, earlier, at);
    };
    access.forEachRun([&](int64_t begin, int64_t end) {
      history.records.forEach(begin, end, compare);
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
    history = histories.insert(
        history, {access.getSpace(), op.pipe, access.writes(), 0, {}});
  history->lastTick = op.tick;
  const AccessRecord record(op, access);
  access.forEachRun([&](int64_t begin, int64_t end) {
    history->records.assign(begin, end, record);
  });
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
    if (access.getSpace() != Space::CmpMask)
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
