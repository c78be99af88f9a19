//===- Memory.h - Memory on the host or on the device ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_MEMORY_H
#define ASC_RUNTIME_LAUNCH_MEMORY_H

#include "Core/Allocations.h"

#include <cstddef>

namespace asc_runtime {

/// Allocates `bytes`, and `spareBytes` after them, and records the allocation.
/// All kinds but `AclHost` are on the device. The memory is not filled. Returns
/// null if there is no room, or fails if the NPU has none.
void *allocateMemory(Allocation::Kind kind, size_t bytes, size_t spareBytes,
                     size_t alignment);
/// Returns false unless `memory` is a live allocation of `kind`.
bool freeMemory(Allocation::Kind kind, void *memory);

// These find out which side each pointer is on.
void copyMemory(void *to, const void *from, size_t bytes);
void fillMemory(void *to, int value, size_t bytes);

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_MEMORY_H
