//===- Fault.cpp - Ends a block early -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Fault.h"

#include "asc/abi/memories.h"
#include "asc/abi/ops.h"

using namespace asc_runtime;

const char *asc_runtime::spell(FaultKind kind) {
  switch (kind) {
  case FaultKind::AtomicOrder:
    return "atomic order";
  case FaultKind::BadArgument:
    return "bad argument";
  case FaultKind::CoreRace:
    return "core race";
  case FaultKind::Deadlock:
    return "deadlock";
  case FaultKind::LeftoverState:
    return "leftover state";
  case FaultKind::LostBits:
    return "lost bits";
  case FaultKind::Misaligned:
    return "misaligned";
  case FaultKind::OutOfBounds:
    return "out of bounds";
  case FaultKind::OutOfLocalMemory:
    return "out of local memory";
  case FaultKind::Overlap:
    return "overlap";
  case FaultKind::PipeRace:
    return "pipe race";
  case FaultKind::QueueMisuse:
    return "queue misuse";
  case FaultKind::UninitializedRead:
    return "uninitialized read";
  case FaultKind::UnmatchedFlag:
    return "unmatched flag";
  case FaultKind::UseAfterFree:
    return "use after free";
  case FaultKind::Watchpoint:
    return "watchpoint";
  }
  __builtin_unreachable();
}

static std::string locate(Site site, const std::string &message) {
  return site && *site ? concat(site, ": ", message) : message;
}

Fault::Fault(Site site, FaultKind kind, const std::string &details)
    : runtime_error(locate(site, concat(spell(kind), ": ", details))),
      site(site), kind(kind), details(details) {}

void asc_runtime::throwFault(Site site, FaultKind kind,
                             const std::string &details) {
  throw Fault(site, kind, details);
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
  const std::string prefix = concat(spell(FaultKind::BadArgument), ": ");
  if (std::string_view(message).substr(0, prefix.size()) == prefix)
    throwFault(site, FaultKind::BadArgument, message + prefix.size());
  throw Fault(locate(site, message));
}

void asc_abi::asc_rt_fault_range(Core *, Site site, const char *what,
                                 int64_t value, int64_t low, int64_t high) {
  faultRange(site, what, value, low, high);
}

void asc_abi::asc_rt_fault_memory(Core *, Site site, const char *what,
                                  Memory memory, int64_t offset,
                                  int64_t bytes) {
  fault(site, FaultKind::OutOfBounds, what, " reaches ", bytes,
        " bytes from offset ", offset, " of ", getInfo(memory).name,
        ", which has ", getInfo(memory).bytes);
}
