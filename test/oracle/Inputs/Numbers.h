//===- Numbers.h - Element formats in software ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An element is its bits and a Format. Arithmetic happens in a type wide enough
// to hold every element exactly, and is rounded once, here. So the oracle
// relies on no conversion that the product could share with it.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_NUMBERS_H
#define ORACLE_NUMBERS_H

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace oracle {

/// Holds any int64_t. It also has more than twice a float's digits, so rounding
/// a sum, product, quotient or root twice gives the same as rounding it once.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

/// In the order of the device's RoundMode.
enum class Rounding { None, Rint, Floor, Ceil, Round, Trunc, Odd };

constexpr uint64_t lowBits(int64_t count) {
  if (count <= 0)
    return 0;
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

constexpr int64_t divideUp(int64_t value, int64_t unit) {
  return (value + unit - 1) / unit;
}

constexpr int64_t roundUp(int64_t value, int64_t unit) {
  return divideUp(value, unit) * unit;
}

inline Real roundToInteger(Real value, Rounding rounding) {
  const Real below = std::floor(value);
  if (below == value || std::isnan(value))
    return value;
  const Real above = below + 1;
  const Real middle = below + 0.5L;
  const bool belowIsEven = static_cast<int64_t>(below) % 2 == 0;
  switch (rounding) {
  case Rounding::Floor:
    return below;
  case Rounding::Ceil:
    return above;
  case Rounding::Trunc:
    return value < 0 ? above : below;
  case Rounding::Odd:
    return belowIsEven ? above : below;
  case Rounding::Round:
    if (value == middle)
      return value < 0 ? below : above;
    break;
  case Rounding::None:
  case Rounding::Rint:
    if (value == middle)
      return belowIsEven ? below : above;
    break;
  }
  return value < middle ? below : above;
}

struct Format {
  const char *name;
  int bits;
  bool isSigned;
  /// Zero for an integer.
  int fractionBits = 0;

  constexpr bool isFloat() const { return fractionBits != 0; }
  constexpr int64_t bytes() const { return bits / 8; }
  constexpr uint64_t signBit() const { return uint64_t{1} << (bits - 1); }
  constexpr int maxExponent() const {
    return (1 << (bits - fractionBits - 2)) - 1;
  }
  constexpr uint64_t infinityBits() const {
    return lowBits(bits - 1) & ~lowBits(fractionBits);
  }

  /// The exponent of the last place of a float as large as `value`.
  int ulpExponent(Real value) const {
    return std::max(std::ilogb(value), 1 - maxExponent()) - fractionBits;
  }

  Real decode(uint64_t element) const {
    const bool negative = isSigned && (element & signBit());
    if (!isFloat())
      return negative ? Real(static_cast<int64_t>(element | ~lowBits(bits)))
                      : Real(element);
    const Real magnitude = decodeMagnitude(element & ~signBit());
    return negative ? -magnitude : magnitude;
  }

  /// The result of arithmetic: floats round to even and integers wrap.
  uint64_t encode(Real value) const {
    if (isFloat())
      return convert(value, Rounding::Rint);
    return static_cast<uint64_t>(static_cast<int64_t>(value)) & lowBits(bits);
  }

  /// The result of a cast: integers clamp, and take NaN as 0.
  uint64_t convert(Real value, Rounding rounding) const {
    // There is one NaN, whatever went in.
    if (isFloat() && std::isnan(value))
      return lowBits(bits - 1);
    if (isFloat())
      return (std::signbit(value) ? signBit() : 0) |
             encodeMagnitude(value, rounding);
    if (std::isnan(value))
      return 0;
    const Real high = lowBits(bits - isSigned);
    const Real low = isSigned ? -high - 1 : 0;
    return encode(std::clamp(roundToInteger(value, rounding), low, high));
  }

  Real round(Real value) const { return decode(encode(value)); }

private:
  Real decodeMagnitude(uint64_t element) const {
    if (element >= infinityBits())
      return element == infinityBits() ? INFINITY : NAN;
    const int field = static_cast<int>(element >> fractionBits);
    const uint64_t hidden = field ? uint64_t{1} << fractionBits : 0;
    return std::ldexp(Real(hidden | (element & lowBits(fractionBits))),
                      std::max(field, 1) - maxExponent() - fractionBits);
  }

  uint64_t encodeMagnitude(Real value, Rounding rounding) const {
    if (std::isinf(value))
      return infinityBits();
    if (value == 0)
      return 0;
    const int exponent = ulpExponent(value);
    const auto units = static_cast<uint64_t>(
        std::fabs(roundToInteger(std::ldexp(value, -exponent), rounding)));
    // The hidden bit, and a carry out of it, add themselves to the exponent.
    const uint64_t field = exponent + fractionBits + maxExponent() - 1;
    const uint64_t element = (field << fractionBits) + units;
    if (element < infinityBits())
      return element;
    const bool staysFinite =
        rounding == Rounding::Trunc || rounding == Rounding::Odd ||
        rounding == (value < 0 ? Rounding::Ceil : Rounding::Floor);
    return infinityBits() - staysFinite;
  }
};

inline constexpr Format kInt4{"int4", 4, true};
inline constexpr Format kInt8{"int8", 8, true};
inline constexpr Format kUInt8{"uint8", 8, false};
inline constexpr Format kInt16{"int16", 16, true};
inline constexpr Format kUInt16{"uint16", 16, false};
inline constexpr Format kInt32{"int32", 32, true};
inline constexpr Format kUInt32{"uint32", 32, false};
inline constexpr Format kInt64{"int64", 64, true};
inline constexpr Format kUInt64{"uint64", 64, false};
inline constexpr Format kHalf{"half", 16, true, 10};
inline constexpr Format kBFloat16{"bfloat16", 16, true, 7};
inline constexpr Format kFloat{"float", 32, true, 23};

/// Whether `a` comes before `b` when -0 < +0 and NaN is the greatest.
inline bool precedes(Real a, Real b) {
  if (std::isnan(a) || std::isnan(b))
    return !std::isnan(a);
  return a == b ? std::signbit(a) && !std::signbit(b) : a < b;
}

inline Real maximum(Real a, Real b) { return precedes(a, b) ? b : a; }
inline Real minimum(Real a, Real b) { return -maximum(-a, -b); }

} // namespace oracle

#endif // ORACLE_NUMBERS_H
