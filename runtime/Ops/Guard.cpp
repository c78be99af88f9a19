//===- Guard.cpp - Judges accesses that leave their windows ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/BoundsViolation.h"
#include "Core/Core.h"
#include "asc/abi/window.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace asc_runtime;
using asc_abi::Window;

const Window *asc_abi::asc_rt_find_window(Core *core, const void *origin) {
  CoreState &self = CoreState::from(core);
  return &self.allocations.findWindow(self.getPlan(),
                                      reinterpret_cast<int64_t>(origin));
}

const Window *asc_abi::asc_rt_make_window(Window *room, const void *variable,
                                          int64_t bytes) {
  *room = {{0, INT64_MAX}, {reinterpret_cast<int64_t>(variable), bytes}};
  return room;
}

static bool holds(const asc_abi::AddressRange &range, int64_t begin,
                  int64_t end) {
  return begin >= range.begin && end <= range.begin + range.bytes;
}

static const Allocation *getAllocation(const Window &window) {
  return static_cast<const Allocation *>(window.allocation);
}

static bool isNullPage(const Window &window) {
  const Allocation *allocation = getAllocation(window);
  return allocation && allocation->surrounds(0);
}

static bool isMapped(const void *address) {
  const auto *bytes = static_cast<const char *>(address);
  const uintptr_t rest = reinterpret_cast<uintptr_t>(address) % getpagesize();
  return msync(const_cast<char *>(bytes - rest), 1, MS_ASYNC) == 0;
}

/// Judges an access that leaves `window`, whose bounds are known.
static BoundsViolation judge(const Window &window, bool writes, int64_t begin,
                             int64_t end) {
  const Allocation *allocation = getAllocation(window);
  if (allocation)
    if (std::optional<BoundsViolation> violation =
            findBoundsViolation(*allocation, writes, begin, end))
      return *violation;
  // Of an array, only a view may be writable.
  const char *what = allocation ? "array" : "variable";
  const auto [low, bytes] = window.writable;
  return {FaultKind::OutOfBounds,
          begin < low ? describeShortfall(low - begin, what)
                      : describeExcess(end - low - bytes, what, bytes)};
}

void asc_abi::asc_rt_guard_access(Core *core, Site site, const char *what,
                                  const Window *window, int64_t writes,
                                  const void *address, int64_t bytes) {
  if (bytes == 0)
    return;
  const auto begin = reinterpret_cast<int64_t>(address);
  int64_t end = 0;
  if (bytes < 0 || __builtin_add_overflow(begin, bytes, &end))
    fault(site, FaultKind::OutOfBounds, what, " leaves global memory");
  const auto allows = [&](const Window &it) {
    return holds(writes ? it.writable : it.readable, begin, end);
  };
  if (allows(*window))
    return;

  const Window &there = *asc_rt_find_window(core, address);
  if (isNullPage(*window) && (isNullPage(there) || !isMapped(address)))
    fault(site, FaultKind::BadArgument, what,
          *what == '\'' ? " is a null pointer" : " uses a null pointer");
  const bool isThereKnown = getAllocation(there)->isKnown();
  const Allocation *own = getAllocation(*window);
  if (own && !own->isKnown()) {
    // All that is known of this pointer is where it ends up.
    if (!isThereKnown && writes && begin >= kNullPageBytes && !allows(there))
      fault(site, FaultKind::OutOfBounds, what,
            " runs from the host's memory into an array or a device buffer");
    if (!isThereKnown || allows(there))
      return;
    window = &there;
  } else if (!writes && isThereKnown && allows(there)) {
    // On the device too, the distance between two buffers is an offset.
    return;
  }
  const BoundsViolation violation = judge(*window, writes != 0, begin, end);
  throwFault(site, violation.kind, concat(what, " ", violation.problem));
}
