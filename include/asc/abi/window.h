//===- window.h - Where a pointer may reach -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Generated code compares each access to global memory with the window of the
// pointer that its address was computed from. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_WINDOW_H
#define ASC_ABI_WINDOW_H

#include "../abi.h"

namespace asc_abi {

struct AddressRange {
  int64_t begin = 0, bytes = 0;
};

/// The addresses that are surely allowed to what is computed from one pointer.
/// It does not change while a block runs.
struct Window {
  AddressRange readable, writable;
  /// The runtime's record of the memory, or null for a kernel's own variable.
  const void *allocation = nullptr;
};

extern "C" {

/// The window of the memory that `origin` points into.
const Window *asc_rt_find_window(Core *core, const void *origin);

/// Makes `*room` the window of a kernel's variable, and returns it.
const Window *asc_rt_make_window(Window *room, const void *variable,
                                 int64_t bytes);

/// Faults unless `what` may make this access. It need not be called for one
/// that is within the window.
void asc_rt_guard_access(Core *core, Site site, const char *what,
                         const Window *window, int64_t writes,
                         const void *address, int64_t bytes);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_WINDOW_H
