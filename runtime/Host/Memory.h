//===- Memory.h - Memory on the host or on the device ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_HOST_MEMORY_H
#define ASC_RUNTIME_HOST_MEMORY_H

#include "asc/abi.h"

#include <cstddef>

namespace asc_runtime {

/// `count` zeroed elements where `target` can reach them. Fails if there is no
/// room. `asc_rt_deallocate` frees them.
void *allocateZeroed(asc_abi::Target target, size_t count, size_t elementBytes,
                     size_t alignment);

// These find out which side each pointer is on.
void copyMemory(void *to, const void *from, size_t bytes);
void fillMemory(void *to, int value, size_t bytes);

} // namespace asc_runtime

#endif // ASC_RUNTIME_HOST_MEMORY_H
