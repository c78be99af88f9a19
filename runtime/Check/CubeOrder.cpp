//===- CubeOrder.cpp - The order that the cube keeps itself ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/CubeOrder.h"

#include "Core/Core.h"
#include "asc/abi/ops.h"

using namespace asc_runtime;

static std::string spellUnit(int64_t unit) {
  return concat("the unit flag at byte ", unit * kUnitBytes, " of L0C");
}

bool CubeOrder::beginBlock() {
  raised.reset();
  lastFlips.clear();
  afterLargeMmad.reset();
  return true;
}

void CubeOrder::endBlock() {
  if (raised.none())
    return;
  int64_t unit = 0;
  while (!raised[unit])
    ++unit;
  checker.warn(lastFlips[unit].site, FaultKind::UnmatchedFlag,
               spellUnit(unit) +
                   " is still set when the block ends, so the next kernel's "
                   "'mmad' could wait for ever");
}

void CubeOrder::onOp(const Op &op) {
  if (op.pipe != PipeId::M && op.pipe != PipeId::Fix)
    return;
  Clocks &clocks = checker.getClocks();
  if (const int64_t flag = getUnitFlag(op))
    passUnits(op, flag == asc_abi::kUnitFlagFlip);
  if (!MmadOperands::matches(op))
    return;
  if (afterLargeMmad)
    clocks.await(PipeId::M, *afterLargeMmad);
  const MmadOperands mmad(op);
  if ((mmad.m / cube::kFractalSide) * (mmad.n / cube::kFractalSide) >=
      asc_abi::kSelfOrderingFractals)
    afterLargeMmad = clocks.getDrained(PipeId::M);
}

void CubeOrder::passUnits(const Op &op, bool flips) {
  lastFlips.resize(kUnits);
  Clocks &clocks = checker.getClocks();
  const std::bitset<kUnits> units = findUnits(op);
  for (int64_t unit = 0; unit < kUnits; ++unit) {
    if (!units[unit])
      continue;
    if (raised[unit] != (op.pipe == PipeId::Fix) &&
        checker.isNew(op.site, FaultKind::Deadlock))
      reportDeadlock(op, unit);
    clocks.await(op.pipe, lastFlips[unit].clock);
  }
  if (!flips)
    return;
  raised ^= units;
  const Flip flip = {op.site, clocks.getDrained(op.pipe)};
  for (int64_t unit = 0; unit < kUnits; ++unit)
    if (units[unit])
      lastFlips[unit] = flip;
}

void CubeOrder::reportDeadlock(const Op &op, int64_t unit) const {
  const bool reads = op.pipe == PipeId::Fix;
  const std::string summary = concat(
      "'", op.getName(), "' waits for ", spellUnit(unit),
      reads ? ", which no 'mmad' has set" : ", which no 'fixpipe' has cleared");
  Report report = checker.report(op.site, FaultKind::Deadlock, summary);
  report.line(summary, ":").frames(op.site);
  if (const Site site = lastFlips[unit].site)
    report.line("It was last flipped by:").frames(site);
  checker.submit(report.hint(
      reads ? "give the last 'mmad' into these sums a 'unit_flag' of 3"
            : "read all of these sums with a 'unit_flag' of 3 first"));
}

void asc_abi::asc_rt_clear_unit_flags(Core *core, Site) {
  if (CoreState::from(core).observer)
    Checker::of(core).getCubeOrder().clearUnitFlags();
}
