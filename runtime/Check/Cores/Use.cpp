//===- Use.cpp - An access to global memory by one block ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/Use.h"

#include "Check/Checker.h"
#include "Core/Core.h"

using namespace asc_runtime;

static std::string getHint(const Race &race, const LaunchPlan &plan) {
  const Site site = race.current.record.site;
  const std::string here = spellLine(site, site);
  const std::string there = spellLine(race.previous.record.site, site);
  const int64_t block = race.current.block, other = race.previous.block;
  switch (race.hazard) {
  case Hazard::Independent:
    if (plan.cubes != 0)
      return concat(plan.getName(other), " and ", plan.getName(block),
                    " never wait for each other; give them separate bytes, or "
                    "put a cross-core flag between the accesses");
    return concat("blocks ", other, " and ", block,
                  " never wait for each other; give them separate bytes, or "
                  "put 'sync_all' between the accesses");
  case Hazard::Unordered:
    return concat("nothing makes ", plan.getName(block), " wait before ", here,
                  " for pipe ", spell(race.previous.record.pipe), " of ",
                  plan.getName(other), " to finish ", there,
                  "; use 'sync_all', or signal only after that pipe is done");
  case Hazard::Dirty:
    return concat("the store may still be in the data cache; call "
                  "'data_cache_clean_and_invalid' and 'data_sync_barrier' "
                  "after ",
                  there);
  case Hazard::Leaving:
    return concat("the store's cache line may still be on its way to memory; "
                  "call 'data_sync_barrier' after the clean that follows ",
                  there);
  case Hazard::Stale:
    return concat("the data cache may hold the line from before the write; "
                  "once the write is complete, call "
                  "'data_cache_clean_and_invalid' before ",
                  here);
  case Hazard::SharedLine:
    break;
  }
  return concat("a scalar store writes back its whole 64-byte cache line, "
                "which may undo the other write; ",
                block == other
                    ? "keep them in separate lines, or order them with "
                      "'data_cache_clean_and_invalid' between"
                    : "give each block a line of its own, or copy the value "
                      "out with 'data_copy_pad'");
}

void Race::submit(const Checker &checker) const {
  const FaultKind kind = current.block == previous.block ? FaultKind::PipeRace
                                                         : FaultKind::CoreRace;
  if (checker.isNew(current.record.site, kind, previous.record.site))
    checker.submit(report(checker.getKernel(), checker.getCore().getPlan()));
}

Report Race::report(const char *kernel, const LaunchPlan &plan) const {
  const bool isOneCore = current.block == previous.block;
  const std::string ofBlock =
      isOneCore ? "" : concat(" of ", plan.getName(previous.block));
  const std::string other =
      concat(previous.record.writes ? "the write" : "the read", ofBlock, " at ",
             spellLine(previous.record.site, current.record.site));
  const bool sharesLine = hazard == Hazard::SharedLine;
  Report report(
      kernel, plan.getName(current.block), current.record.site,
      isOneCore ? FaultKind::PipeRace : FaultKind::CoreRace,
      concat(current.record.writes ? "a write" : "a read",
             sharesLine ? " shares a cache line with " : " races with ",
             other));
  report.access(sharesLine ? current.record
                           : current.record.getTurnAt(address));
  report.previous(sharesLine ? previous.record
                             : previous.record.getTurnAt(address),
                  ofBlock);
  if (current.argument)
    report.line("Location is ", sharesLine ? "the cache line at " : "", "byte ",
                (sharesLine ? current.getLine(address) : address) -
                    current.origin,
                " of argument '", current.argument, "'");
  return report.hint(getHint(*this, plan));
}
