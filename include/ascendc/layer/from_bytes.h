//===- from_bytes.h - A constant tiling from its bytes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_FROM_BYTES_H
#define ASC_ASCENDC_LAYER_FROM_BYTES_H

#include <stddef.h>
#include <stdint.h>

/// The `T` that `bytes` hold, also at compile time. The vendor's compiler has
/// it built in.
template <class T>
constexpr T
convert_from_bytes(const uint8_t *bytes) { // NOLINT(*-identifier-naming)
  struct {
    uint8_t bytes[sizeof(T)];
  } copy = {};
  for (size_t i = 0; i < sizeof(T); ++i)
    copy.bytes[i] = bytes[i];
  return __builtin_bit_cast(T, copy);
}

#endif // ASC_ASCENDC_LAYER_FROM_BYTES_H
