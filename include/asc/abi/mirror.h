//===- mirror.h - The runtime's part in leaving copies out ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions.
//
// A mirror is a range of UB whose bytes are, for now, only in global memory. A
// kernel that makes mirrors asks before it touches either side of one.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_MIRROR_H
#define ASC_ABI_MIRROR_H

#include "../abi.h"

namespace asc_abi {

/// No address below this is ever mapped.
inline constexpr int64_t kNullPageBytes = 4096;

extern "C" {

/// Stands for a copy from global memory into UB.
void asc_rt_defer_copy(Core *core, Site site, uint8_t *dst, const uint8_t *src,
                       int64_t bytes);
/// Fills in the mirrors that overlap the range, in UB or in global memory.
void asc_rt_settle(Core *core, Site site, const uint8_t *start, int64_t bytes);
/// Where to read a range of UB.
const uint8_t *asc_rt_locate(Core *core, Site site, const uint8_t *start,
                             int64_t bytes);
/// Where to write all of a range of UB. Unless `early`, that is `start`.
uint8_t *asc_rt_claim(Core *core, Site site, uint8_t *start, int64_t bytes,
                      int64_t early);
void asc_rt_expect_copy(Core *core, Site site, ElementType type, uint8_t *dst,
                        const uint8_t *src, int64_t bytes);
int64_t asc_rt_complete_copy(Core *core, Site site);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_MIRROR_H
