//===- Signals.h - What the runtime does on a signal ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Our handler takes a kernel's stray access for itself. Every other signal goes
// on to what the program had set up before: its own handler, a sanitizer's, or
// the default.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_SIGNALS_H
#define ASC_RUNTIME_CORE_SIGNALS_H

#include "asc/abi.h"

namespace asc_runtime {

/// Puts our handler in front, for a launch. Test frameworks replace it, and put
/// back what was there before it.
class StrayAccessScope {
public:
  StrayAccessScope();
  ~StrayAccessScope();
  StrayAccessScope(const StrayAccessScope &) = delete;
};

/// Calls `entry`. If that touches an address that the process may not, this
/// throws a Fault, and the frames in between are dropped without being unwound.
/// So code that a kernel calls must hold no lock while it first touches memory
/// that the kernel has named.
void runKernelCode(asc_abi::Entry entry, asc_abi::Core *core,
                   const void *packedArguments);

/// Each stack knows where a stray access on it goes back to. This makes `point`
/// the thread's, and returns the last. It is null outside `runKernelCode`.
void *exchangeRecoveryPoint(void *point);

/// Has `rescue` called, within the handler, on each signal that may end the
/// process. Null undoes it. Calls must not overlap.
void setRescue(void (*rescue)());

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_SIGNALS_H
