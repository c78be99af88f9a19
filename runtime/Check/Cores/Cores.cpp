//===- Cores.cpp - Checks global memory across cores ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Cores/Cores.h"

#include "Check/AtomicOps.h"
#include "Check/Options.h"
#include "Core/Core.h"
#include "Core/CrossCoreState.h"

using namespace asc_runtime;

/// `DcciDst::CACHELINE_UB`, which leaves the lines of global memory alone.
static constexpr int64_t kCleansUb = 1;

bool Cores::beginBlock() {
  const CoreState &core = checker.getCore();
  block = core.task;
  cache.clear();
  digests.clear();
  clearCopies();
  knowledge = {};
  knowledge.own.block = block;
  independent = nullptr;
  cooperating = nullptr;
  const bool hasOthers = core.getPlan().getTasks() > 1;
  if (hasOthers && core.crossCore)
    cooperating = &checker.getLaunch().get<CooperatingBlocks>();
  else if (hasOthers)
    independent = &checker.getLaunch().get<IndependentBlocks>();
  return true;
}

/// A set that the block has not waited for is left for the next kernel, in its
/// counter or among the sets that the hardware is still collecting.
void Cores::checkCounter(int64_t setter, int64_t waiter, int flag,
                         FlagMode mode) const {
  const CoreState &core = checker.getCore();
  const CrossFlags::Counts &counts =
      core.crossCore->getState(setter).flags.get(flag, mode);
  const int64_t left =
      counts.sets -
      core.crossCore->getState(waiter).flags.get(flag, mode).waits;
  if (left == 0)
    return;
  const std::string problem =
      concat("cross-core flag ", flag, " is set ",
             left == 1 ? "once" : concat(left, " times"), " more than ",
             setter == waiter
                 ? "it is waited for"
                 : concat(core.getPlan().getName(waiter), " waits for it"));
  checker.submit(
      checker.report(counts.lastSet, FaultKind::UnmatchedFlag, problem)
          .line("When the block ends, ", problem, "; last at:")
          .frames(counts.lastSet)
          .hint(
              "the next kernel would find the counter raised; give each set a "
              "'cross_core_wait_flag' ",
              core.getPlan().cubes == 0 ? "in every block"
                                        : "on every core that it reports to"));
}

void Cores::checkCounters() const {
  const CoreState &core = checker.getCore();
  core.crossCore->getState(block).hasEnded = true;
  for (int flag = 0; flag < CrossFlags::kFlags; ++flag) {
    checkCounter(block, block, flag, FlagMode::SameKind);
    checkCounter(block, block, flag, FlagMode::SameBlock);
    // Of two cores, the one that ends later checks both directions.
    allPeers(core.getPlan(), block, FlagMode::OtherKind, [&](int64_t peer) {
      if (core.crossCore->getState(peer).hasEnded) {
        checkCounter(block, peer, flag, FlagMode::OtherKind);
        checkCounter(peer, block, flag, FlagMode::OtherKind);
      }
      return true;
    });
  }
}

void Cores::endBlock() {
  shareScalars();
  if (checker.getCore().crossCore)
    checkCounters();
  if (independent)
    independent->add(checker, summarize());
  cache.finish();
  clearCopies();
}

void Cores::clearCopies() {
  for (IntervalMap<Use> &uses : copies)
    uses.clear();
}

const std::vector<IndependentBlocks::Entry> &Cores::summarize() {
  entries.clear();
  for (const IntervalMap<Use> &uses : copies)
    uses.forEach([&](int64_t begin, int64_t end, const Use &use) {
      entries.push_back({use.role, {begin, end}, use});
      // One entry may stand for many copies.
      entries.back().use.digest = digests.find(use.record.site);
    });

  // A loop over an array needs only one entry for each of its statements.
  std::map<std::pair<Site, Role>, size_t> latest;
  const auto add = [&](Role role, Run run, const Use &use) {
    const auto [it, isNew] = latest.try_emplace({use.record.site, role});
    if (!isNew) {
      IndependentBlocks::Entry &last = entries[it->second];
      if (last.use.repeats(use) && last.run.begin <= run.begin &&
          run.begin <= last.run.end) {
        last.run.end = std::max(last.run.end, run.end);
        return;
      }
    }
    it->second = entries.size();
    entries.push_back({role, run, use});
  };
  cache.share([&](const DataCache::Line &line, const Use &use, Run run) {
    add(use.role, run, use);
    if (use.record.writes)
      add(Role::WriteBack, {line.start, line.start + kLineBytes}, use);
  });
  return entries;
}

const Knowledge &Cores::getKnowledge(PipeId pipe) {
  const Clocks &clocks = checker.getClocks();
  knowledge.own.pipes = clocks.getKnown(pipe);
  knowledge.own.loads = clocks.getIssued()[PipeId::S];
  return knowledge;
}

void Cores::onOp(const Op &op) {
  const uint64_t digest =
      (independent || cooperating) && checker.hasOption(asc_abi::kLenient)
          ? digests.add(op, checker.getCore().ub)
          : 0;
  // A dump is no part of what the kernel computes, and leaves no line cached.
  if (!op.touchesGlobal || op.is<ops::DumpTensor>())
    return;
  for (const Access &access : op) {
    // The slots of the library's waits are ordered by those waits.
    if (!access.isGlobal() || op.pipe == PipeId::All)
      continue;
    Use use(op, access, block);
    use.digest = digest;
    use.mindsOrder = use.role == Role::Atomic &&
                     getCheckOptions().reportsAtomicOrder &&
                     AtomicWrite(op).addsFloats();
    const bool polls =
        cooperating && !access.writes() && access.has(asc_abi::kPollingAccess);
    if (op.pipe != PipeId::S || access.has(asc_abi::kUncachedAccess))
      runCopy(access, use, polls);
    else
      access.forEachRun([&](int64_t begin, int64_t end) {
        runScalar({begin, end}, use, polls);
      });
  }
}

void Cores::onClean(int64_t address, bool entire, int64_t target,
                    const SyncSource &) {
  if (target == kCleansUb)
    return;
  shareScalars();
  cache.clean(address, entire);
}

[[gnu::noinline]] void Cores::runScalar(Run run, const Use &use, bool polls) {
  for (int64_t start = use.getLine(run.begin); start < run.end;
       start += kLineBytes) {
    const Run part{std::max(run.begin, start),
                   std::min(run.end, start + kLineBytes)};
    DataCache::Line &line = cache.fill(start, use);
    if (cooperating && !line.stay)
      line.stay = std::make_unique<DataCache::Stay>(
          DataCache::Stay{getKnowledge(PipeId::S), cooperating->getWrites()});
    if (cooperating && use.record.writes) {
      if (!line.stay->writeBack) {
        // The store may be a signal, which covers only the loads so far.
        shareScalars();
        line.stay->writeBack = std::make_shared<Completion>(Completion{
            block, PipeId::S, kNever, /*isLoad=*/false, /*isDirty=*/true});
      }
      line.stay->stored = getKnowledge(PipeId::S);
    }
    cache.touch(line, part, use, /*isShared=*/!polls);
    if (polls)
      acquire(part, use, line.stay.get());
  }
}

void Cores::runCopy(const Access &access, const Use &use, bool polls) {
  CooperatingBlocks::EventRef event;
  if (cooperating && !polls) {
    shareScalars();
    event = cooperating->makeEvent(
        use,
        std::make_shared<Completion>(
            Completion{block, use.record.pipe, use.record.tick,
                       /*isLoad=*/use.isScalar() && !use.record.writes}),
        getKnowledge(use.record.pipe));
  }
  access.forEachRun([&](int64_t begin, int64_t end) {
    cache.copy({begin, end}, use);
    if (independent)
      copies[static_cast<size_t>(use.role)].assignOrJoin(
          begin, end, use,
          [&](const Use &last) { return last.isContinuedBy(use); });
    if (polls)
      acquire({begin, end}, use, nullptr);
    if (event) {
      check(use.role, {begin, end}, use, knowledge);
      // What a plain write would race with, if an atomic one does not.
      if (use.mindsOrder)
        if (const auto race = cooperating->findRace(Role::Write, {begin, end},
                                                    use, knowledge);
            race && race->previous.mindsOrder)
          checker.warn(use.record.site, FaultKind::AtomicOrder,
                       Race::kUnorderedSums);
      cooperating->add(use.role, {begin, end}, event);
    }
  });
}

/// A read that polls follows the writes that it sees. `stay` is null for a
/// copy.
void Cores::acquire(Run run, const Use &read, DataCache::Stay *stay) {
  shareScalars();
  // A load sees memory as it was when its line was filled.
  const Tick tick =
      stay ? stay->fill.own.loads : checker.getClocks().issue(PipeId::S);
  cooperating->forEachSource(
      run, read, [&](int64_t address, const CooperatingBlocks::Event &write) {
        const CoreState &core = checker.getCore();
        if (core.getPlan().getBlock(write.use.block) !=
            core.getPlan().getBlock(block))
          core.crossCore->checkFitsChip(read.record.site);
        if (write.end->isDirty || (stay && write.number >= stay->writesAtFill))
          Race{write.end->isDirty ? Hazard::Dirty : Hazard::Stale, read,
               write.use, address}
              .submit(checker);
        if (!write.end->addWitness(block, tick))
          return;
        knowledge.learn(write.before);
        if (stay)
          stay->fill.learn(write.before);
      });
}

void Cores::check(Role role, Run run, const Use &use,
                  const Knowledge &knowledge) {
  const auto race = cooperating->findRace(role, run, use, knowledge);
  if (!race)
    return;
  if (!use.isTwinOf(race->previous))
    return race->submit(checker);
  checker.warn(use.record.site, FaultKind::CoreRace, Race::kTwins);
}

void Cores::shareScalar(const DataCache::Line &line, const Use &use, Run run) {
  const DataCache::Stay &stay = *line.stay;
  check(use.role, run, use, getKnowledge(PipeId::S));
  if (!use.record.writes) {
    if (auto race = cooperating->findRace(Role::Read, run, use, stay.fill)) {
      race->hazard = Hazard::Stale;
      race->submit(checker);
    }
    auto end = std::make_shared<Completion>(
        Completion{block, PipeId::S, use.record.tick, /*isLoad=*/true});
    return cooperating->add(Role::Read, run,
                            cooperating->makeEvent(use, std::move(end), {}));
  }
  const Run whole{line.start, line.start + kLineBytes};
  check(Role::WriteBack, whole, use, stay.fill);
  const auto event = cooperating->makeEvent(use, stay.writeBack, stay.stored);
  cooperating->add(Role::Write, run, event);
  cooperating->add(Role::WriteBack, whole, event);
}

void Cores::shareScalars() {
  if (cooperating)
    cache.share([&](const DataCache::Line &line, const Use &use, Run run) {
      shareScalar(line, use, run);
    });
}

void Cores::onSignal(const Channel &channel, PipeId pipe) {
  shareScalars();
  const Clocks &clocks = checker.getClocks();
  Knowledge complete = getKnowledge(PipeId::S);
  complete.own.pipes =
      pipe == PipeId::All ? clocks.getIssued() : clocks.getDrained(pipe);
  // Even a block that is alone waits for its own signals.
  checker.getLaunch().get<CooperatingBlocks>().signal(channel, complete);
}

void Cores::onReceive(const Channel &channel, const SyncSource &) {
  shareScalars();
  knowledge.learn(
      checker.getLaunch().get<CooperatingBlocks>().receive(channel));
  // The wait may follow from this block's own signal, at first or second hand.
  if (const Progress *echo = knowledge.findLearnt(block))
    checker.getClocks().await(PipeId::S, echo->pipes);
}
