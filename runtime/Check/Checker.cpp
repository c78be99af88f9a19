//===- Checker.cpp - Watches one core of a checked kernel -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Checker.h"

#include "Check/Bounds.h"
#include "Check/Cores/Cores.h"
#include "Check/CubeOrder.h"
#include "Check/Findings.h"
#include "Check/Garbage.h"
#include "Check/IndexedAccesses.h"
#include "Check/Options.h"
#include "Check/Overlap.h"
#include "Check/PipeOrder.h"
#include "Core/Core.h"

#include <cstdio>

using namespace asc_runtime;

Checker::Checker(CoreState &core) : core(core) {
  auto ownedCubeOrder = std::make_unique<CubeOrder>(*this);
  auto ownedCores = std::make_unique<Cores>(*this);
  auto ownedGarbage = std::make_unique<Garbage>(*this);
  cubeOrder = ownedCubeOrder.get();
  cores = ownedCores.get();
  garbage = ownedGarbage.get();
  // Races explain garbage better than the other way round.
  parts = {makeBounds(*this),         makeOverlap(*this),
           std::move(ownedCubeOrder), makePipeOrder(*this),
           std::move(ownedCores),     std::move(ownedGarbage)};
}

Checker::~Checker() = default;

LaunchState &Checker::getLaunch() const { return core.getLaunchState(); }

Report Checker::report(Site site, FaultKind kind, std::string summary) const {
  return {kernel, core.getPlan().getName(core.task), site, kind,
          std::move(summary)};
}

std::string Checker::locate(const Access &access, int64_t address) const {
  if (!access.isGlobal()) {
    const Tensor *tensor = tensors.find(access);
    return tensor ? tensor->describe() : "";
  }
  if (!access.words->argument)
    return "";
  return concat("byte ", address - access.words->origin, " of argument '",
                access.words->argument, "'");
}

void Checker::addLocation(Report &report, const Access &access,
                          int64_t address) const {
  if (const std::string place = locate(access, address); !place.empty())
    report.line("Location is ", place);
}

void Checker::submit(const Report &report) const {
  if (report.isSuppressed())
    return;
  if (getCheckOptions().haltsOnError)
    throw report.finish();
  // Cores that cooperate take turns on one thread.
  findings->add(core.task, report,
                /*isInOrder=*/core.task == 0 || core.crossCore);
}

void Checker::warn(Site site, FaultKind kind,
                   const std::string &details) const {
  if (!getCheckOptions().suppressions.matches(kind, site) &&
      findings->addWarning(site, kind))
    std::fprintf(stderr, "%s: warning: %s in kernel '%s': %s\n", site,
                 spell(kind), kernel, details.c_str());
}

void Checker::explain(Fault &fault) const {
  if (!fault.kind || fault.kind == FaultKind::Watchpoint ||
      !fault.report.empty())
    return;
  const Site site = fault.site && *fault.site ? fault.site : kernelSite;
  // The lines after the first are a list, and follow the frames.
  const std::string &details = fault.details;
  const size_t end = std::min(details.find('\n'), details.size());
  Report story = report(site, *fault.kind, details);
  story.line(details.substr(0, end)).frames(site);
  if (end < details.size())
    story.line(details.substr(details.find_first_not_of("\n ", end)));
  fault.report = story.finishAsFatal().report;
}

void Checker::beginBlock(Site site, const char *name, int64_t newOptions,
                         uint64_t newExcused) {
  kernel = name;
  kernelSite = site;
  options = newOptions;
  excused = newExcused;
  findings = &getLaunch().get<Findings>();
  asked.clear();
  clocks.reset();
  flags.clear();
  tensors.clear();
  leftovers.clear();
  syncFollowers.clear();
  for (size_t index = 0; index < kParts; ++index) {
    Part *part = parts[index].get();
    active[index] = part && part->beginBlock() ? part : nullptr;
    if (active[index] && part->followsSync())
      syncFollowers.push_back(part);
  }
}

void Checker::endBlock() {
  flags.finish();
  leftovers.finish(*this);
  clocks.barrier(PipeId::All);
  for (Part *part : active)
    if (part)
      part->endBlock();
}

void Checker::runOp(Site site, const asc_abi::OpInfo &info,
                    const asc_abi::OpWords &words) {
  op.decode(site, info, words);
  const bool drains = op.pipe == PipeId::All;
  if (drains)
    barrier(PipeId::All, {site, op.getName()});
  flags.need(op.pipe, site);
  op.tick = clocks.issue(op.pipe);
  for (Access &access : op) {
    if (!isInMemory(access))
      checkMemory(*this, op, access);
    access.expand(words);
  }
  if (op.pipe == PipeId::V)
    refineIndexedAccesses(op, core.ub);
  // Calls that each have one target are predicted best.
#pragma unroll
  for (Part *part : active)
    if (part)
      part->onOp(op);
  if (drains)
    barrier(PipeId::All, {site, op.getName()});
}

void Checker::setFlag(const Flag &flag, const SyncSource &source) {
  // A flag from a pipe to itself is a barrier, and has no bit.
  if (flag.source == flag.target)
    return barrier(flag.source, source);
  const bool isAwaited = flags.set(flag, source);
  clocks.set(flag);
  for (Part *part : syncFollowers)
    part->onSet(flag, source);
  if (isAwaited)
    deliverWait(flag, flags.takeWaiter(flag));
}

void Checker::waitFlag(const Flag &flag, const SyncSource &source) {
  if (flag.source != flag.target && flags.wait(flag, source))
    deliverWait(flag, source);
}

void Checker::deliverWait(const Flag &flag, const SyncSource &source) {
  clocks.wait(flag);
  for (Part *part : syncFollowers)
    part->onWait(flag, source);
}

void Checker::barrier(PipeId pipe, const SyncSource &source) {
  if (pipe == PipeId::All)
    flags.need(pipe, source.site);
  clocks.barrier(pipe);
  for (Part *part : syncFollowers)
    part->onBarrier(pipe, source);
}

void Checker::clean(int64_t address, bool entire, int64_t target,
                    const SyncSource &source) {
  for (Part *part : active)
    if (part)
      part->onClean(address, entire, target, source);
}

void Checker::reserve(int64_t allocation, const Tensor &tensor) {
  tensors.add(allocation, tensor);
  garbage->onReserve(tensor);
}

void Checker::onYield() { cores->shareScalars(); }

void Checker::onSignal(const Channel &channel, PipeId pipe) {
  for (Part *part : active)
    if (part)
      part->onSignal(channel, pipe);
}

void Checker::onReceive(const Channel &channel, Site site, const char *call) {
  for (Part *part : active)
    if (part)
      part->onReceive(channel, {site, call});
}

bool Checker::isOnStack(const void *address) const {
  const std::less<const void *> isBelow;
  return isBelow(__builtin_frame_address(0), address) &&
         isBelow(address, core.stackTop);
}
