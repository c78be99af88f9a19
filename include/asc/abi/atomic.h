//===- atomic.h - What atomic copies call ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_ATOMIC_H
#define ASC_ABI_ATOMIC_H

#include "../abi.h"

namespace asc_abi {

/// How a copy to global memory combines an element with the one that is there.
enum class AtomicOp : int64_t { None, Add, Max, Min };

extern "C" {

/// Combines the `bytes` at `src` into those at `dst`, as elements of `type`,
/// each atomically. Faults unless they are whole, aligned elements.
void asc_rt_atomic_update(Core *core, Site site, AtomicOp op, ElementType type,
                          uint8_t *dst, const uint8_t *src, int64_t bytes);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_ATOMIC_H
