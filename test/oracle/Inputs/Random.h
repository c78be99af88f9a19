//===- Random.h - Seeded numbers, masks and element values ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The standard distributions differ between libraries, so a seed would not name
// the same case everywhere.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_RANDOM_H
#define ORACLE_RANDOM_H

#include "Numbers.h"

#include <initializer_list>

namespace oracle {

/// The kind of values in a case. Special values alone would turn most sums
/// into NaN and leave few comparisons equal.
enum class Palette { Moderate, AnyBits, Special, Ties, Few, Mixed };

/// SplitMix64.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  uint64_t next() {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(next() % (high - low + 1));
  }

  bool oneIn(int64_t odds) { return next() % odds == 0; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[next() % choices.size()];
  }

  /// Half of a bit mask.
  uint64_t maskWord() {
    const uint64_t a = next(), b = next(), c = next();
    const uint64_t run = lowBits(between(0, 64));
    return pick<uint64_t>(
        {a, a, a & b & c, a | b | c, run, ~run, run + 1, 0, lowBits(64)});
  }

  uint64_t element(const Format &format, Palette palette) {
    return unmaskedElement(format, palette) & lowBits(format.bits);
  }

private:
  uint64_t unmaskedElement(const Format &format, Palette palette) {
    switch (palette) {
    case Palette::Moderate:
      return format.isFloat() ? scaled(format, -4, 6) : between(-100, 100);
    case Palette::AnyBits:
      return next();
    case Palette::Special:
      return format.isFloat() ? specialFloat(format) : specialInteger(format);
    case Palette::Ties:
      return nearTie(format);
    case Palette::Few:
      return format.encode(pick<Real>({-1, -0.0L, 0, pick<Real>({-2, 0, 1})}));
    case Palette::Mixed:
      break;
    }
    return unmaskedElement(format, static_cast<Palette>(between(0, 4)));
  }

  /// A float of either sign, with an exponent in the range if there is one.
  uint64_t scaled(const Format &format, int low, int high) {
    const int bias = format.maxExponent();
    const uint64_t field =
        between(std::max(low + bias, 0), std::min(high, bias) + bias);
    return (next() & ~format.infinityBits()) | field << format.fractionBits;
  }

  uint64_t specialFloat(const Format &format) {
    const uint64_t infinity = format.infinityBits();
    const uint64_t normal = uint64_t{1} << format.fractionBits;
    const uint64_t sign = oneIn(2) ? format.signBit() : 0;
    if (oneIn(2))
      return sign | pick<uint64_t>({0, 1, normal - 1, normal, next() % normal,
                                    infinity - 1, infinity, infinity + 1,
                                    infinity + normal / 2, format.encode(1)});
    // Where a narrower type or `exp` runs out of range, and their neighbours.
    const Real limit = pick<Real>(
        {0.5,     1,       7.5,     8.5,     127.5,   128.5,  255.5,   32767.5,
         32768.5, 65504,   65520,   0x1p23,  0x1p31,  0x1p63, 0x1p-14, 0x1p-24,
         0x1p-25, 11.0899, 17.3287, 87.3365, 88.7228, 103.972});
    return sign | (format.encode(limit) + between(-1, 1));
  }

  uint64_t specialInteger(const Format &format) {
    const uint64_t power = uint64_t{1} << between(0, format.bits - 1);
    const uint64_t limit =
        pick<uint64_t>({0, format.signBit(), power, -power, 65520});
    return limit + between(-1, 1);
  }

  /// A value that is halfway, or almost, when its low bits are rounded off.
  uint64_t nearTie(const Format &format) {
    uint64_t value = 0;
    int64_t dropped = 0;
    if (format.isFloat()) {
      value = oneIn(2) ? scaled(format, -1, 16) : scaled(format, -27, 65);
      const int64_t belowOne =
          -format.ulpExponent(format.decode(value & lowBits(format.bits)));
      // An integer, a half and a bfloat16 keep the rest.
      dropped = pick<int64_t>({belowOne, 13, 16, between(1, 23)});
      dropped = std::clamp<int64_t>(dropped, 1, format.fractionBits);
    } else {
      const int64_t width = between(1, format.bits - 1);
      value = (next() & lowBits(width)) | uint64_t{1} << (width - 1);
      dropped = std::max<int64_t>(
          width - pick({kHalf.fractionBits, kFloat.fractionBits}) - 1, 1);
    }
    value = (value & ~lowBits(dropped)) | uint64_t{1} << (dropped - 1);
    value += pick({-1, 0, 0, 1});
    return !format.isFloat() && oneIn(2) ? -value : value;
  }

  uint64_t state;
};

} // namespace oracle

#endif // ORACLE_RANDOM_H
