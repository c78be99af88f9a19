// Every conversion to __bf16 links, and rounds to nearest even: this tries each
// finite value, each midpoint between two, and the midpoint's neighbours.
//
// RUN: %clangxx %s %runtime -o %t && %t

#include "Inputs/HandWritten.h"

#include <cmath>
#include <limits>

template <typename T>
static int toBits(T value) {
  const volatile T opaque = value;
  return __builtin_bit_cast(uint16_t, static_cast<__bf16>(opaque));
}

/// The exponent of infinity continues the finite ones.
template <typename T>
static T halfway(int bits, int halves) {
  const int exponent = bits >> 7, fraction = bits & 127;
  return std::ldexp(T(2 * (exponent ? fraction + 128 : fraction) + halves),
                    (exponent ? exponent : 1) - 127 - 8);
}

template <typename T>
static void test() {
  using Limits = std::numeric_limits<T>;
  for (int bits = 0; bits < 0x7f80; ++bits) {
    const T middle = halfway<T>(bits, 1);
    EXPECT(toBits(halfway<T>(bits, 0)) == bits);
    EXPECT(toBits(middle) == bits + bits % 2);
    EXPECT(toBits(-middle) == 0x8000 + bits + bits % 2);
    EXPECT(toBits(std::nextafter(middle, T(0))) == bits);
    EXPECT(toBits(std::nextafter(middle, Limits::infinity())) == bits + 1);
  }
  EXPECT(toBits(Limits::denorm_min()) == 0);
  EXPECT(toBits(Limits::max()) == 0x7f80);
  EXPECT(toBits(-Limits::infinity()) == 0xff80);
  EXPECT((toBits(Limits::quiet_NaN()) & 0x7fc0) == 0x7fc0);
}

int main() {
  test<float>();
  test<double>();
  test<long double>();
  // A NaN whose payload is all in the dropped bits.
  EXPECT(toBits(__builtin_bit_cast(float, 0x7f800001)) == 0x7fc0);
  EXPECT(toBits(-3) == 0xc040 && toBits(3U) == 0x4040);
  EXPECT(toBits(int64_t{1} << 40) == 0x5380 && toBits(UINT64_MAX) == 0x5f80);
}
