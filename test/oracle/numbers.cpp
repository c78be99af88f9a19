// The oracle's own rounding agrees with the host's and with documented values.
//
// RUN: %clangxx -O1 -frounding-math %s -o %t && %t

#include "Inputs/Random.h"

#include <cfenv>
#include <cstdio>

using namespace oracle;

static int failures = 0;

static void expect(bool holds, const char *what, Real value) {
  if (!holds && ++failures < 20)
    std::fprintf(stderr, "FAIL: %s of %La\n", what, value);
}

static void checkRoundTrip(const Format &format) {
  for (uint64_t element = 0; element <= lowBits(format.bits); ++element) {
    const Real value = format.decode(element);
    expect(std::isnan(value) || format.encode(value) == element, format.name,
           value);
  }
}

static void checkAgainstHost(Rounding rounding, int hostRounding) {
  Random random(1);
  for (int i = 0; i < 100000; ++i) {
    const Real a = kFloat.decode(random.element(kFloat, Palette::Mixed));
    const Real b = kFloat.decode(random.element(kFloat, Palette::Mixed));
    const Real integer = kInt64.decode(random.element(kInt64, Palette::Mixed));
    for (const Real value : {a, a * b, integer}) {
      if (std::isnan(value))
        continue;
      std::fesetround(hostRounding);
      const auto asFloat =
          __builtin_bit_cast(uint32_t, static_cast<float>(value));
      const Real whole = std::nearbyint(value);
      std::fesetround(FE_TONEAREST);
      expect(kFloat.convert(value, rounding) == asFloat, "float", value);
      expect(roundToInteger(value, rounding) == whole, "integer", value);
    }
    if (std::isnan(a))
      continue;
    expect(roundToInteger(a, Rounding::Round) == std::round(a), "round", a);
    const auto asHalf = static_cast<_Float16>(static_cast<float>(a));
    expect(kHalf.encode(a) == __builtin_bit_cast(uint16_t, asHalf), "half", a);
  }
}

static void checkCast(const Format &format, Real value, Rounding rounding,
                      Real result) {
  expect(format.decode(format.convert(value, rounding)) == result, format.name,
         value);
}

int main() {
  for (const Format *format : {&kInt4, &kUInt8, &kInt16, &kHalf, &kBFloat16})
    checkRoundTrip(*format);

  checkAgainstHost(Rounding::Rint, FE_TONEAREST);
  checkAgainstHost(Rounding::Floor, FE_DOWNWARD);
  checkAgainstHost(Rounding::Ceil, FE_UPWARD);
  checkAgainstHost(Rounding::Trunc, FE_TOWARDZERO);

  checkCast(kHalf, 4098, Rounding::Rint, 4096);
  checkCast(kHalf, 4098, Rounding::Round, 4100);
  checkCast(kHalf, 4097, Rounding::Odd, 4100);
  checkCast(kHalf, 4101, Rounding::Odd, 4100);
  checkCast(kHalf, 1e6, Rounding::Odd, 65504);
  checkCast(kBFloat16, 257, Rounding::Ceil, 258);
  checkCast(kInt8, 127.5, Rounding::Rint, 127);
  checkCast(kUInt8, -3, Rounding::Rint, 0);
  checkCast(kInt4, -INFINITY, Rounding::Rint, -8);
  checkCast(kInt32, NAN, Rounding::Rint, 0);
  checkCast(kInt64, INFINITY, Rounding::Rint, INT64_MAX);
  return failures != 0;
}
