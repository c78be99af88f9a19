//===- core.h - The core that runs a block --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CORE_H
#define ASC_CORE_H

#include "atomic.h"
#include "mask.h"

namespace asc {

/// The index of this block, from 0.
ASC_BUILTIN int64_t get_block_idx() {
  return detail::op<int64_t>("get_block_idx");
}

/// The number of blocks that were launched.
ASC_BUILTIN int64_t get_block_num() {
  return detail::op<int64_t>("get_block_num");
}

/// Restores the state that a kernel starts in: MASK full and in normal mode,
/// and copy atomics off.
ASC_BUILTIN void init_soc_state() {
  reset_mask();
  set_mask_norm();
  set_atomic_none();
}

} // namespace asc

#endif // ASC_CORE_H
