// Each scalar operation in a kernel rounds, whatever the host's flags allow.
//
// RUN: %asc_cxx -O0 %s -o %t.0 && %t.0
// RUN: %asc_cxx -O2 -ffast-math -fexcess-precision=fast %s -o %t.2 && %t.2
// RUN: %asc_cxx -frounding-math %s -o %t.r && %t.r
// RUN: %asc_cxx -ffp-model=strict %s -o %t.s && %t.s
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>
#include <cstring>
#include <limits>

template <typename T>
[[asc::kernel]] void arithmetic(const float *in, float *out) {
  const T big = in[0], one = in[1], nearOne = in[2], square = in[3];
  out[0] = big + one + one;
  out[1] = (big + one) - big;
  out[2] = nearOne * nearOne - square;
  out[3] = one / (one + one + one);
}

/// `big` is the least number whose last place is 2, and `step` squared is too
/// small to change 1.
template <typename T>
void check(float big, float step, float third) {
  const float in[] = {big, 1, 1 + step, 1 + 2 * step};
  float out[4] = {};
  asc::launch(arithmetic<T>, 1, in, out);
  // With excess precision this would be 2 more.
  EXPECT_EQ(out[0], big);
  // With reassociation this would be 1.
  EXPECT_EQ(out[1], 0);
  // With contraction this would be `step` squared.
  EXPECT_EQ(out[2], 0);
  EXPECT_EQ(out[3], third);
}

[[asc::kernel]] void conversions(float real, int32_t integer, int32_t *out) {
  out[0] = static_cast<int32_t>(static_cast<asc::half>(real));
  out[1] = static_cast<int32_t>(static_cast<asc::bfloat16>(real));
  out[2] = static_cast<int32_t>(static_cast<asc::half>(integer));
  out[3] = static_cast<int32_t>(static_cast<asc::bfloat16>(integer));
  out[4] = real > integer ? __builtin_floorf(__builtin_sqrtf(real)) : 0;
}

template <typename To, typename From>
[[asc::kernel]] void toInteger(const float *in, To *out) {
  for (int i = 0; i < 3; ++i)
    out[i] = static_cast<To>(static_cast<From>(in[i]));
  float tooLarge = 1e30f;
  out[3] = static_cast<To>(tooLarge);
}

/// A float that an integer cannot hold clamps, and NaN gives 0.
template <typename To, typename From = float>
void checkClamps() {
  const uint32_t nan = 0x7fc00000;
  float in[] = {1e30f, -1e30f, 0};
  std::memcpy(&in[2], &nan, sizeof(nan));
  To out[4] = {};
  asc::launch(toInteger<To, From>, 1, in, out);
  EXPECT(out[0] == std::numeric_limits<To>::max() && out[3] == out[0]);
  EXPECT(out[1] == std::numeric_limits<To>::min());
  EXPECT(out[2] == 0);
}

int main() {
  checkClamps<int8_t>();
  checkClamps<uint16_t, asc::half>();
  checkClamps<int32_t>();
  checkClamps<uint32_t>();
  checkClamps<int64_t, asc::bfloat16>();
  checkClamps<uint64_t>();

  check<asc::half>(0x1p11f, 0x1p-6f, 0x1.554p-2f);
  check<asc::bfloat16>(0x1p8f, 0x1p-5f, 0x1.56p-2f);
  check<float>(0x1p24f, 0x1p-13f, 0x1.555556p-2f);

  int32_t out[5] = {};
  asc::launch(conversions, 1, 2059.0f, -2057, out);
  EXPECT_EQ(out[0], 2060);
  EXPECT_EQ(out[1], 2064);
  EXPECT_EQ(out[2], -2056);
  EXPECT_EQ(out[3], -2064);
  EXPECT_EQ(out[4], 45);
}
