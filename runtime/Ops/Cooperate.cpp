//===- Cooperate.cpp - Barriers, signals and turns between blocks ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/ops.h"

#include "Core/Scheduler.h"
#include "asc/abi/window.h"

#include <algorithm>

using namespace asc_runtime;
using asc_abi::Core;

static constexpr int64_t kSlotWords = asc_abi::kBlockBytes / sizeof(int32_t);

static int32_t readSlot(const int32_t *slots, int64_t slot) {
  return __atomic_load_n(slots + (slot * kSlotWords), __ATOMIC_ACQUIRE);
}

static void writeSlot(int32_t *slots, int64_t slot, int32_t value) {
  __atomic_store_n(slots + (slot * kSlotWords), value, __ATOMIC_RELEASE);
}

/// The device passes the slots through UB.
static void spoil(int32_t *scratch, int64_t slots) {
  std::fill_n(scratch, slots * kSlotWords, -1);
}

/// For a core that the call does not count, whose slot has had no guard.
static void guardSlot(Core *core, Site site, const char *what,
                      const int32_t *slots, int64_t slot) {
  asc_abi::asc_rt_guard_access(
      core, site, what, asc_abi::asc_rt_find_window(core, slots), /*writes=*/1,
      slots + (slot * kSlotWords), sizeof(*slots));
}

static void signal(Core *core, const Channel &channel) {
  if (Observer *observer = CoreState::from(core).observer)
    observer->onSignal(channel, PipeId::All);
}

static void receive(Core *core, Site site, const char *call,
                    const Channel &channel) {
  if (Observer *observer = CoreState::from(core).observer)
    observer->onReceive(channel, site, call);
}

static Channel getChannel(Channel::Kind kind, const int32_t *slots,
                          int64_t round = 0) {
  return {kind, reinterpret_cast<int64_t>(slots), round};
}

/// Waits until `holds(index)` for every index below `count`.
template <class Predicate>
static void waitForAll(Core *core, Site site, const char *what, int64_t count,
                       Predicate holds) {
  CoreState &self = CoreState::from(core);
  if (self.observer)
    self.observer->onYield();
  self.crossCore->checkFitsChip(site);
  self.scheduler->waitUntil(self, {site, what, /*readsMemory=*/true}, [&] {
    for (int64_t index = 0; index < count; ++index)
      if (!holds(index))
        return false;
    return true;
  });
}

void asc_abi::asc_rt_soft_sync_all(Core *core, Site site, ElementType,
                                   int32_t *gmWorkspace, int32_t *ubWorkspace,
                                   int64_t cores, int64_t byBlock) {
  const int64_t coresPerSlot = byBlock != 0 ? core->subBlockNum : 1;
  const int64_t own = core->blockIdx / coresPerSlot;
  CoreState::from(core).crossCore->checkFitsChip(site);
  checkRange(site, "'used_cores' of 'sync_all'", cores, 1,
             core->blockNum * core->subBlockNum / coresPerSlot);
  guardSlot(core, site, "'gm_workspace' of 'sync_all'", gmWorkspace, own);
  spoil(ubWorkspace, cores);
  // Unsigned, since the count may wrap in a workspace that is used for long.
  const uint32_t round = readSlot(gmWorkspace, own) + 1U;
  const Channel channel =
      getChannel(Channel::Kind::Barrier, gmWorkspace, round);
  if (own < cores)
    signal(core, channel);
  writeSlot(gmWorkspace, own, static_cast<int32_t>(round));
  waitForAll(core, site, "'sync_all'", cores, [&](int64_t block) {
    return static_cast<int32_t>(readSlot(gmWorkspace, block) - round) >= 0;
  });
  receive(core, site, "sync_all", channel);
}

/// `call` is the builtin's name, and `what` the same in quotes.
static void flipSlot(Core *core, Site site, const char *call, const char *what,
                     int32_t *slots, int64_t slot, int32_t from) {
  waitForAll(core, site, what, 1,
             [&](int64_t) { return readSlot(slots, slot) == from; });
  // Each of the two calls waits for the other.
  const Channel channel =
      getChannel(Channel::Kind::Signal, slots + (slot * kSlotWords));
  receive(core, site, call, channel);
  signal(core, channel);
  writeSlot(slots, slot, 1 - from);
}

void asc_abi::asc_rt_ib_set(Core *core, Site site, ElementType,
                            int32_t *gmWorkspace, int32_t *ubWorkspace,
                            int64_t slot) {
  spoil(ubWorkspace, 1);
  flipSlot(core, site, "ib_set", "'ib_set'", gmWorkspace, slot, 0);
}

void asc_abi::asc_rt_ib_wait(Core *core, Site site, ElementType,
                             int32_t *gmWorkspace, int32_t *ubWorkspace,
                             int64_t slot) {
  spoil(ubWorkspace, 1);
  flipSlot(core, site, "ib_wait", "'ib_wait'", gmWorkspace, slot, 1);
}

// In turn k, the slots of the blocks that have had theirs hold k, and the
// others 0. The last block clears them all. Each block keeps k in its scratch.

static int32_t getTurn(Site site, const int32_t *scratch, int64_t cores) {
  const int32_t turn = readSlot(scratch, cores);
  if (turn < 1)
    fault(site, FaultKind::BadArgument,
          "'ub_workspace' lacks the count that "
          "'init_determine_compute_workspace' puts into its last 32 bytes");
  return turn;
}

static void clearSlots(int32_t *slots, int64_t cores) {
  for (int64_t block = 0; block < cores; ++block)
    writeSlot(slots, block, 0);
}

void asc_abi::asc_rt_init_determine_compute_workspace(Core *core, Site,
                                                      ElementType,
                                                      int32_t *gmWorkspace,
                                                      int32_t *ubWorkspace,
                                                      int64_t cores) {
  if (core->blockIdx == 0)
    clearSlots(gmWorkspace, cores);
  spoil(ubWorkspace, cores);
  writeSlot(ubWorkspace, cores, 1);
}

void asc_abi::asc_rt_wait_pre_block(Core *core, Site site, ElementType,
                                    int32_t *gmWorkspace, int32_t *ubWorkspace,
                                    int64_t cores) {
  const int32_t turn = getTurn(site, ubWorkspace, cores);
  spoil(ubWorkspace, cores);
  waitForAll(core, site, "'wait_pre_block'", cores, [&](int64_t block) {
    return readSlot(gmWorkspace, block) == (block < core->blockIdx ? turn : 0);
  });
  receive(core, site, "wait_pre_block",
          getChannel(Channel::Kind::Turn, gmWorkspace));
}

void asc_abi::asc_rt_notify_next_block(Core *core, Site site, ElementType,
                                       int32_t *gmWorkspace,
                                       int32_t *ubWorkspace, int64_t cores) {
  const int32_t turn = getTurn(site, ubWorkspace, cores);
  spoil(ubWorkspace, cores);
  guardSlot(core, site, "'gm_workspace' of 'notify_next_block'", gmWorkspace,
            core->blockIdx);
  writeSlot(ubWorkspace, cores, static_cast<int32_t>(turn + 1U));
  signal(core, getChannel(Channel::Kind::Turn, gmWorkspace));
  if (core->blockIdx == cores - 1)
    clearSlots(gmWorkspace, cores);
  else
    writeSlot(gmWorkspace, core->blockIdx, turn);
}
