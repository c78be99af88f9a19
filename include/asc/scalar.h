//===- scalar.h - Helpers of the scalar unit ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_SCALAR_H
#define ASC_SCALAR_H

#include "detail/builtin.h"

namespace asc {
namespace detail {

/// A 1 wherever `value` has the bit `bit`.
inline uint64_t bitsEqualTo(uint64_t value, int64_t bit) {
  expectConstant(bit, "'count_value'");
  require((bit == 0) | (bit == 1), "'count_value' must be 0 or 1");
  return bit ? value : ~value;
}

} // namespace detail

/// Converts one value as `cast` does: to `half` with `CAST_ODD`, or to
/// `int32_t` with `CAST_RINT`, `CAST_FLOOR`, `CAST_CEIL` or `CAST_ROUND`. The
/// mode must be a constant.
template <class T>
ASC_BUILTIN T scalar_cast(float value_in, RoundMode round_mode) {
  if constexpr (std::is_same_v<T, half> || std::is_same_v<T, int32_t>) {
    return detail::op<T>("scalar_cast", value_in,
                         detail::attr("mode", round_mode));
  } else {
    detail::require(false, "'scalar_cast' converts only to half or int32_t");
    return T();
  }
}

/// The position of the lowest bit that equals `count_value`, a constant 0 or 1;
/// or -1 if there is none.
ASC_BUILTIN int64_t scalar_get_sff_value(uint64_t value_in,
                                         int64_t count_value) {
  const uint64_t bits = detail::bitsEqualTo(value_in, count_value);
  return bits == 0 ? -1 : __builtin_ctzll(bits);
}

/// The number of bits that equal `count_value`, a constant 0 or 1.
ASC_BUILTIN int64_t scalar_get_count_of_value(uint64_t value_in,
                                              int64_t count_value) {
  return __builtin_popcountll(detail::bitsEqualTo(value_in, count_value));
}

/// The number of zeros above the highest 1; 64 for 0.
ASC_BUILTIN int64_t scalar_count_leading_zero(uint64_t value_in) {
  return value_in == 0 ? 64 : __builtin_clzll(value_in);
}

/// How many bits right below the sign bit equal it; or -1 if all do.
ASC_BUILTIN int64_t count_bits_cnt_same_as_sign_bit(int64_t value_in) {
  const auto bits = static_cast<uint64_t>(value_in < 0 ? ~value_in : value_in);
  return bits == 0 ? -1 : __builtin_clzll(bits) - 1;
}

/// `x / y` rounded up, in kernels, host code and constants. Unlike
/// `(x + y - 1) / y` it does not overflow.
template <class T, class U>
constexpr auto ceildiv(T x, U y) -> decltype(x % y) {
  using Common = decltype(x % y);
  const auto dividend = static_cast<Common>(x);
  const auto divisor = static_cast<Common>(y);
  const Common rest = dividend % divisor;
  return dividend / divisor + (rest != 0 && (rest > 0) == (divisor > 0));
}

} // namespace asc

#endif // ASC_SCALAR_H
