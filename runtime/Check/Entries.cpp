//===- Entries.cpp - What checked kernels call ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Checker.h"
#include "Check/Suppressions.h"
#include "Core/Core.h"

using namespace asc_runtime;
using namespace asc_abi;

void asc_abi::asc_rt_check_op(Core *core, Site site, const OpInfo *info,
                              const OpWords *words) {
  Checker::of(core).runOp(site, *info, *words);
}

namespace {
struct PointerInfo {
  OpInfo op;
  AccessInfo access;
};
} // namespace

static constexpr PointerInfo describePointer(AccessEffect effect,
                                             uint8_t flags) {
  PointerInfo info = {};
  info.op.id =
      effect == AccessEffect::Read ? OpId::PointerLoad : OpId::PointerStore;
  info.op.accessCount = 1;
  info.access.effect = effect;
  info.access.elementType = static_cast<uint8_t>(ElementType::UInt8);
  info.access.elementBits = 8;
  info.access.flags = kRawAccess | flags;
  return info;
}

void asc_abi::asc_rt_check_pointer(Core *core, Site site, int64_t effect,
                                   int64_t flags, const void *address,
                                   int64_t bytes, const void *origin,
                                   const char *argument) {
  static constexpr PointerInfo kLoad = describePointer(AccessEffect::Read, 0),
                               kPoll = describePointer(AccessEffect::Read,
                                                       kPollingAccess),
                               kStore = describePointer(AccessEffect::Write, 0);
  Checker &checker = Checker::of(core);
  if (checker.isOnStack(address))
    return;
  const PointerInfo *info = flags & kPollingAccess ? &kPoll : &kLoad;
  if (static_cast<AccessEffect>(effect) != AccessEffect::Read)
    info = &kStore;
  const struct {
    OpWords op;
    AccessWords access;
  } words = {{},
             {reinterpret_cast<int64_t>(address), kUnknownBytes,
              reinterpret_cast<int64_t>(origin), argument, 0, 1, bytes, 0}};
  checker.runOp(site, info->op, words.op);
}

void asc_abi::asc_rt_report_wrap(Core *core, Site site, const char *what,
                                 int64_t value, int64_t high) {
  const Checker &checker = Checker::of(core);
  if (!checker.isNew(site, FaultKind::BadArgument, what))
    return;
  const std::string problem =
      concat(what, " is ", value, ", which wraps to ", value & high, " in its ",
             __builtin_popcountll(high), "-bit field");
  checker.submit(checker.report(site, FaultKind::BadArgument, problem)
                     .line(problem)
                     .frames(site)
                     .hint("the field holds 0 to ", high, "; split the call"));
}

void asc_abi::asc_rt_warn_of_lost_bits(Core *core, Site site, const char *how) {
  const Checker &checker = Checker::of(core);
  if (checker.isNew(site, FaultKind::LostBits))
    checker.warn(site, FaultKind::LostBits,
                 concat("a count, stride or offset has lost bits on its way "
                        "here: ",
                        how));
}

void asc_abi::asc_rt_report_rule(Core *core, Site site, const char *kindName,
                                 const char *message, int64_t isWarning) {
  const Checker &checker = Checker::of(core);
  if (!checker.isNew(site, FaultKind::BadArgument, message))
    return;
  const FaultKind kind = parseKind(kindName).value_or(FaultKind::BadArgument);
  if (isWarning)
    return checker.warn(site, kind, message);
  checker.submit(
      checker.report(site, kind, message).line(message).frames(site));
}

static Flag toFlag(Site site, int64_t event, int64_t id) {
  checkRange(site, "the event id", id, 0, EventPool::kIdsPerKind - 1);
  return {static_cast<Event>(event), static_cast<int>(id)};
}

static SyncSource getSource(Site site, const char *call, int64_t inserted) {
  return {site, call, nullptr, inserted != 0};
}

void asc_abi::asc_rt_check_set_flag(Core *core, Site site, int64_t event,
                                    int64_t id, int64_t inserted) {
  Checker::of(core).setFlag(toFlag(site, event, id),
                            getSource(site, "set_flag", inserted));
}

void asc_abi::asc_rt_check_wait_flag(Core *core, Site site, int64_t event,
                                     int64_t id, int64_t inserted) {
  Checker::of(core).waitFlag(toFlag(site, event, id),
                             getSource(site, "wait_flag", inserted));
}

void asc_abi::asc_rt_check_barrier(Core *core, Site site, int64_t pipe,
                                   int64_t inserted) {
  Checker::of(core).barrier(toPipeId(pipe),
                            getSource(site, "pipe_barrier", inserted));
}

void asc_abi::asc_rt_check_scalar_barrier(Core *core, Site site,
                                          int64_t /*memory*/,
                                          int64_t inserted) {
  Checker::of(core).barrier(PipeId::S,
                            getSource(site, "data_sync_barrier", inserted));
}

void asc_abi::asc_rt_check_clean(Core *core, Site site, const void *address,
                                 int64_t entire, int64_t target,
                                 int64_t inserted) {
  Checker::of(core).clean(
      reinterpret_cast<int64_t>(address), entire != 0, target,
      getSource(site, "data_cache_clean_and_invalid", inserted));
}

void asc_abi::asc_rt_check_reserve(Core *core, Site site, int64_t id,
                                   int64_t offset, int64_t bytes,
                                   const char *name) {
  Checker::of(core).reserve(
      id, {Tensor::Kind::Automatic, name, site, offset, bytes});
}

void asc_abi::asc_rt_check_release(Core *core, Site site, int64_t id) {
  Checker::of(core).getTensors().setEnd(id, site);
}

void asc_abi::asc_rt_check_place(Core *core, Site site, int64_t space,
                                 int64_t offset, int64_t bytes,
                                 const char *name) {
  Checker::of(core).getTensors().add(0,
                                     {Tensor::Kind::Placed, name, site, offset,
                                      bytes, static_cast<Space>(space)});
}
