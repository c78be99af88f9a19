//===- Fault.h - Ends a block early ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_FAULT_H
#define ASC_RUNTIME_CORE_FAULT_H

#include "Message.h"
#include "asc/abi.h"

#include <stdexcept>
#include <string>

namespace asc_runtime {

using asc_abi::Site;

/// Thrown through a kernel's code, and caught where its block was started.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The fault that ends a launch.
struct BlockFault {
  int64_t block;
  std::string message;
};

enum class FaultKind {
  BadArgument,
  Deadlock,
  OutOfBounds,
  OutOfLocalMemory,
  QueueMisuse,
  Watchpoint,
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
