//===- secure_memory.h - The bounds-checked copies of securec.h -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_HOST_SECURE_MEMORY_H
#define ASC_ASCENDC_LAYER_HOST_SECURE_MEMORY_H

#include <errno.h>
#include <stddef.h>

#ifndef EOK
#define EOK 0
#endif

using errno_t = int;

/// Fills no more than `capacity` bytes, even if it fails.
inline errno_t memset_s(void *dst, size_t capacity, int value, size_t count) {
  if (!dst)
    return EINVAL;
  __builtin_memset(dst, value, count < capacity ? count : capacity);
  return count <= capacity ? EOK : ERANGE;
}

/// Clears `dst` if it fails.
inline errno_t memcpy_s(void *dst, size_t capacity, const void *src,
                        size_t count) {
  if (!dst)
    return EINVAL;
  if (!src || count > capacity) {
    __builtin_memset(dst, 0, capacity);
    return src ? ERANGE : EINVAL;
  }
  __builtin_memmove(dst, src, count);
  return EOK;
}

#endif // ASC_ASCENDC_LAYER_HOST_SECURE_MEMORY_H
