//===- IndexedAccesses.h - The bytes of ops whose data decides ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_INDEXEDACCESSES_H
#define ASC_RUNTIME_CHECK_INDEXEDACCESSES_H

#include "Check/Op.h"

namespace asc_runtime {

/// Gathers and merges declare all that they might touch. Cuts the accesses of
/// such an op, which lie within `ub`, down to what it will touch.
void refineIndexedAccesses(Op &op, const uint8_t *ub);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_INDEXEDACCESSES_H
