//===- Fault.h - Ends a block early ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_FAULT_H
#define ASC_RUNTIME_CORE_FAULT_H

#include "Support/Message.h"
#include "asc/abi.h"

#include <optional>
#include <stdexcept>
#include <string>

namespace asc_runtime {

using asc_abi::Site;

enum class FaultKind {
  AtomicOrder,
  BadArgument,
  CoreRace,
  Deadlock,
  LeftoverState,
  LostBits,
  Misaligned,
  OutOfBounds,
  OutOfLocalMemory,
  Overlap,
  PipeRace,
  QueueMisuse,
  UninitializedRead,
  UnmatchedFlag,
  UseAfterFree,
  Watchpoint,
};

const char *spell(FaultKind kind);

/// Thrown through a kernel's code, and caught where its block was started.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
  Fault(Site site, FaultKind kind, const std::string &details);

  /// The parts of the message, if the checker may make a report of them.
  Site site = nullptr;
  std::optional<FaultKind> kind;
  std::string details;
  /// What the checker has to say.
  std::string report;
};

/// The fault that ends a launch.
struct BlockFault {
  BlockFault(int64_t block, const Fault &fault)
      : block(block), kind(fault.kind), message(fault.what()),
        report(fault.report) {}

  /// A task of the launch.
  int64_t block;
  std::optional<FaultKind> kind;
  std::string message;
  std::string report;
};

[[noreturn]] void throwFault(Site site, FaultKind kind,
                             const std::string &details);

/// Throws a fault whose details are `parts`. Stays out of line, and takes
/// values, so that a check costs its caller only a branch.
template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fault(Site site, FaultKind kind,
                                                  Parts... parts) {
  throwFault(site, kind, concat(parts...));
}

[[noreturn]] void faultRange(Site site, const char *what, int64_t value,
                             int64_t low, int64_t high);

inline void checkRange(Site site, const char *what, int64_t value, int64_t low,
                       int64_t high) {
  if (value < low || value > high)
    faultRange(site, what, value, low, high);
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_FAULT_H
