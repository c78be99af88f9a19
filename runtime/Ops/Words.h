//===- Words.h - Elements as plain bits -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_OPS_WORDS_H
#define ASC_RUNTIME_OPS_WORDS_H

#include "asc/abi.h"

#include <cstring>

namespace asc_runtime {

/// Element `index` at `data`, which a wrong kernel may have misaligned.
template <class Word>
Word loadWord(const uint8_t *data, int64_t index = 0) {
  Word word;
  std::memcpy(&word, data + index * sizeof(Word), sizeof(Word));
  return word;
}

template <class Word>
void storeWord(uint8_t *data, int64_t index, Word word) {
  std::memcpy(data + index * sizeof(Word), &word, sizeof(Word));
}

/// Calls `function` with an unsigned integer as wide as `type`, which has 8, 16
/// or 32 bits.
template <class Function>
auto withWord(asc_abi::ElementType type, Function function) {
  using asc_abi::ElementType;
  switch (type) {
  case ElementType::Int8:
  case ElementType::UInt8:
    return function(uint8_t{});
  case ElementType::Int16:
  case ElementType::UInt16:
  case ElementType::Half:
  case ElementType::BFloat16:
    return function(uint16_t{});
  default:
    return function(uint32_t{});
  }
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_OPS_WORDS_H
