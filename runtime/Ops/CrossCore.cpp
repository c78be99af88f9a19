//===- CrossCore.cpp - Cross-core flags, and the barriers on them ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Scheduler.h"
#include "asc/abi/ops.h"

using namespace asc_runtime;
using asc_abi::Core;

// The flags that the vendor's `sync_all` takes.
static constexpr int64_t kAmongCubesFlag = 11;
static constexpr int64_t kToCubeFlag = 12;
static constexpr int64_t kToVectorsFlag = 13;
static constexpr int64_t kOneKindFlag = 14;

namespace {

/// One flag, as one core uses it in one call.
class CrossFlag {
public:
  CrossFlag(Core *core, Site site, int64_t id)
      : self(CoreState::from(core)), crossCore(*self.crossCore),
        plan(self.getPlan()), observer(self.observer), site(site),
        flag(id & (CrossFlags::kFlags - 1)) {}

  void set(FlagMode mode, PipeId pipe);
  /// `call` is the builtin's name, and `what` the same in quotes.
  void wait(const char *call, const char *what);

private:
  CrossFlags::Counts &getCounts(int64_t task, FlagMode mode) const {
    return crossCore.getState(task).flags.get(flag, mode);
  }
  /// The same for all cores that report together. It is negative, so as to be
  /// no address.
  int64_t getChannel(FlagMode mode, bool isFromCube) const {
    const int64_t block =
        mode == FlagMode::SameKind ? 0 : plan.getBlock(self.task);
    return ~((block << 7) | (int64_t{isFromCube} << 6) |
             (static_cast<int64_t>(mode) << 4) | flag);
  }
  bool hasRoom(FlagMode mode) const;
  bool isRaised(FlagMode mode) const;

  CoreState &self;
  CrossCoreState &crossCore;
  const LaunchPlan &plan;
  /// Null unless the kernel is checked.
  Observer *const observer;
  const Site site;
  const int64_t flag;
};

} // namespace

bool CrossFlag::hasRoom(FlagMode mode) const {
  const int64_t sets = getCounts(self.task, mode).sets;
  const auto keepsUp = [&](int64_t task) {
    return sets - getCounts(task, mode).waits < CrossFlags::kMaxCount;
  };
  return mode == FlagMode::OtherKind ? allPeers(plan, self.task, mode, keepsUp)
                                     : keepsUp(self.task);
}

void CrossFlag::set(FlagMode mode, PipeId pipe) {
  // On the device, whether the others catch up in time is a matter of timing.
  // Unchecked, it must not be a matter of threads, so they get their chance.
  if (!hasRoom(mode)) {
    if (observer || mode != FlagMode::OtherKind)
      fault(site, observer ? FaultKind::UnmatchedFlag : FaultKind::BadArgument,
            "cross-core flag ", flag, " is set ", CrossFlags::kMaxCount + 1,
            " times without a wait, but counts only to ",
            CrossFlags::kMaxCount);
    self.scheduler->waitUntil(
        self,
        {site, "'cross_core_set_flag', as the flag counts only to 15",
         /*readsMemory=*/false},
        [&] { return hasRoom(mode); });
  }
  CrossFlags::Counts &counts = getCounts(self.task, mode);
  counts.lastSet = site;
  const int64_t round = ++counts.sets;
  const int64_t channel = getChannel(mode, self.kind == CoreKind::Cube);
  if (observer)
    observer->onSignal({Channel::Kind::Flag, channel, round}, pipe);
}

bool CrossFlag::isRaised(FlagMode mode) const {
  const CrossFlags::Counts &own = getCounts(self.task, mode);
  const int64_t needed = own.waits + 1;
  if (mode == FlagMode::OtherKind ? plan.getTasksPerBlock() == 1
                                  : own.sets < needed)
    return false;
  if (mode == FlagMode::SameKind)
    crossCore.checkFitsChip(site);
  return allPeers(plan, self.task, mode, [&](int64_t task) {
    return getCounts(task, mode).sets >= needed;
  });
}

void CrossFlag::wait(const char *call, const char *what) {
  if (plan.getTasksPerBlock() == 1)
    crossCore.checkFitsChip(site);
  if (observer)
    observer->onYield();
  // A wait names no mode, and takes from whichever has counted.
  FlagMode mode = {};
  self.scheduler->waitUntil(self, {site, what, /*readsMemory=*/false}, [&] {
    for (const FlagMode candidate : kFlagModes)
      if (isRaised(candidate)) {
        mode = candidate;
        return true;
      }
    return false;
  });
  const int64_t round = ++getCounts(self.task, mode).waits;
  const int64_t channel = getChannel(mode, (self.kind == CoreKind::Cube) !=
                                               (mode == FlagMode::OtherKind));
  if (observer)
    observer->onReceive({Channel::Kind::Flag, channel, round}, site, call);
}

void asc_abi::asc_rt_cross_core_set_flag(Core *core, Site site, int64_t flag,
                                         int64_t mode, int64_t pipe) {
  CrossFlag(core, site, flag).set(static_cast<FlagMode>(mode), toPipeId(pipe));
}

void asc_abi::asc_rt_cross_core_wait_flag(Core *core, Site site, int64_t flag) {
  CrossFlag(core, site, flag)
      .wait("cross_core_wait_flag", "'cross_core_wait_flag'");
}

void asc_abi::asc_rt_sync_all(Core *core, Site site, int64_t isAivOnly) {
  const auto set = [&](int64_t flag, FlagMode mode) {
    CrossFlag(core, site, flag).set(mode, PipeId::All);
  };
  const auto wait = [&](int64_t flag) {
    CrossFlag(core, site, flag).wait("sync_all", "'sync_all'");
  };
  if (isAivOnly != 0) {
    set(kOneKindFlag, FlagMode::SameKind);
    return wait(kOneKindFlag);
  }
  const CoreState &self = CoreState::from(core);
  const bool isCube = self.kind == CoreKind::Cube;
  if (self.getPlan().getTasksPerBlock() == 1)
    fault(site, FaultKind::Deadlock, "'sync_all(false)' waits for ",
          isCube ? "vector cores, but a cube" : "cube cores, but a vector",
          " kernel has none");
  if (!isCube) {
    set(kToCubeFlag, FlagMode::OtherKind);
    return wait(kToVectorsFlag);
  }
  wait(kToCubeFlag);
  set(kAmongCubesFlag, FlagMode::SameKind);
  wait(kAmongCubesFlag);
  set(kToVectorsFlag, FlagMode::OtherKind);
}
