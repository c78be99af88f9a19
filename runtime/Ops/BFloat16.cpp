//===- BFloat16.cpp - The conversions to __bf16 that Clang calls ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// GCC 12's libgcc lacks them. These four are all that Clang needs: it widens
// inline, and converts integers by way of float. They round to nearest even
// with integer arithmetic, so the floating-point mode does not matter.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <cstdint>

/// Returned in the same register as __bf16. With __bf16 itself, the compiler
/// could emit calls to the very functions defined here.
using Result = _Float16;

#ifdef __x86_64__
using Quad = __float128;
#else
using Quad = long double;
#endif

constexpr int kFractionBits = 7;
constexpr int kBias = 127;
constexpr uint16_t kInfinity = 0x7f80;
constexpr uint16_t kQuietNan = 0x7fc0;

/// Rounds the non-negative IEEE 754 number `bits`.
template <int FractionBits, typename Bits>
static uint16_t roundMagnitude(Bits bits) {
  constexpr int kMaxExponent = (1 << (8 * sizeof(Bits) - 1 - FractionBits)) - 1;
  constexpr int kDroppedBits = FractionBits - kFractionBits;
  constexpr Bits kHiddenBit = Bits{1} << FractionBits;
  const int biased = static_cast<int>(bits >> FractionBits);
  const Bits fraction = bits & (kHiddenBit - 1);
  if (biased == kMaxExponent)
    return fraction ? kQuietNan | (fraction >> kDroppedBits) : kInfinity;

  // Below the least normal exponent, each step down drops one more bit.
  const int exponent = std::max(biased, 1) - kMaxExponent / 2 + kBias;
  const int shift = kDroppedBits + std::max(1 - exponent, 0);
  if (shift > FractionBits + 1)
    return 0;
  const Bits significand = biased ? fraction | kHiddenBit : fraction;
  const Bits belowHalf = (Bits{1} << (shift - 1)) - 1;
  const Bits odd = (significand >> shift) & 1;
  const int rounded =
      static_cast<int>((significand + belowHalf + odd) >> shift);

  // The hidden bit, and any carry from rounding, add to the exponent.
  return std::min<int>((std::max(exponent - 1, 0) << kFractionBits) + rounded,
                       kInfinity);
}

template <int FractionBits, typename Bits, typename Float>
static Result truncate(Float value) {
  constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
  const auto bits = __builtin_bit_cast(Bits, value);
  const uint16_t result =
      (bits & kSign ? 0x8000 : 0) | roundMagnitude<FractionBits>(bits & ~kSign);
  return __builtin_bit_cast(Result, result);
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
Result __truncsfbf2(float value) { return truncate<23, uint32_t>(value); }
Result __truncdfbf2(double value) { return truncate<52, uint64_t>(value); }
Result __trunctfbf2(Quad value) { return truncate<112, __uint128_t>(value); }
#ifdef __x86_64__
Result __truncxfbf2(long double value) { return __trunctfbf2(value); }
#endif
}
// NOLINTEND(readability-identifier-naming)
