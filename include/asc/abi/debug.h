//===- debug.h - The runtime's part in debugging --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_DEBUG_H
#define ASC_ABI_DEBUG_H

#include "../abi.h"

namespace asc_abi {

/// Who makes an access, and how. A set of these is what a watchpoint catches.
enum AccessKind : int64_t {
  kScalarRead = 1 << 0,
  kScalarWrite = 1 << 1,
  kVectorRead = 1 << 2,
  kVectorWrite = 1 << 3,
  kMteRead = 1 << 4,
  kMteWrite = 1 << 5,
  kAnyRead = kScalarRead | kVectorRead | kMteRead,
  kAnyWrite = kScalarWrite | kVectorWrite | kMteWrite,
};

extern "C" {

/// `format` has been checked, and `values` has a word for each conversion: an
/// integer, an address, or the bits of a float.
void asc_rt_printf(Core *core, Site site, const char *format,
                   const int64_t *values);
[[noreturn]] void asc_rt_fault_assertion(Core *core, Site site,
                                         const char *condition,
                                         const char *format,
                                         const int64_t *values);
/// `place` is 0 for global memory, else 1 more than a `Memory`.
void asc_rt_dump_tensor(Core *core, Site site, ElementType type,
                        const uint8_t *data, int64_t place, int64_t desc,
                        int64_t count, int64_t rank, const int64_t *extents);

/// Comes first on each core of a kernel that may print on any.
void asc_rt_start_printing(Core *core);

/// Comes first in a kernel that calls any of the functions below.
void asc_rt_start_debugging(Core *core, Site site);

// In a kernel with a watchpoint or a measured region, each op that touches
// memory tells its name and then each of its accesses, before it runs.

void asc_rt_observe_op(Core *core, Site site, const char *builtin);
void asc_rt_observe_rows(Core *core, Site site, const char *operand,
                         int64_t kinds, const uint8_t *start, int64_t rows,
                         int64_t rowBytes, int64_t pitch);
/// Strides count bytes. `masks` are the two words for every repeat but the
/// last, then the two for the last.
void asc_rt_observe_lanes(Core *core, Site site, const char *operand,
                          int64_t kinds, const uint8_t *start, int64_t laneBits,
                          int64_t repeats, int64_t blockStride,
                          int64_t repeatStride, const uint64_t *masks);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_DEBUG_H
