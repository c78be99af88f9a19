//===- Fault.cpp - Ends a block early -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Fault.h"

using namespace asc_runtime;

static const char *spell(FaultKind kind) {
  switch (kind) {
  case FaultKind::BadArgument:
    return "bad argument";
  case FaultKind::Deadlock:
    return "deadlock";
  case FaultKind::OutOfBounds:
    return "out of bounds";
  case FaultKind::OutOfLocalMemory:
    return "out of local memory";
  case FaultKind::QueueMisuse:
    return "queue misuse";
  case FaultKind::Watchpoint:
    return "watchpoint";
  }
  __builtin_unreachable();
}

[[noreturn]] static void throwAt(Site site, const std::string &message) {
  throw Fault(site && *site ? concat(site, ": ", message) : message);
}

void asc_runtime::throwFault(Site site, FaultKind kind,
                             const std::string &details) {
  throwAt(site, concat(spell(kind), ": ", details));
}

void asc_runtime::faultRange(Site site, const char *what, int64_t value,
                             int64_t low, int64_t high) {
  if (high == INT64_MAX)
    fault(site, FaultKind::BadArgument, what, " is ", value,
          ", but must be at least ", low);
  fault(site, FaultKind::BadArgument, what, " is ", value, ", but must be in [",
        low, ", ", high, "]");
}

void asc_abi::asc_rt_fault(Core *, Site site, const char *message) {
  throwAt(site, message);
}

void asc_abi::asc_rt_fault_range(Core *, Site site, const char *what,
                                 int64_t value, int64_t low, int64_t high) {
  faultRange(site, what, value, low, high);
}

void asc_abi::asc_rt_fault_bounds(Core *, Site site, const char *what,
                                  int64_t offset, int64_t bytes) {
  fault(site, FaultKind::OutOfBounds, what, " reaches ", bytes,
        " bytes from offset ", offset, " of UB, which has ", kUbBytes);
}
