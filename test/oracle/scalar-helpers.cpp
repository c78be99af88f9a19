// The helpers of the scalar unit agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "../exec/Inputs/Expect.h"
#include "Inputs/Device.h"
#include "Inputs/Random.h"

#include <string>

using namespace oracle;
using asc::RoundMode;

static_assert(asc::ceildiv(0, 4) == 0 && asc::ceildiv(8, 4) == 2 &&
              asc::ceildiv(9, 4) == 3);
static_assert(asc::ceildiv(-9, 4) == -2 && asc::ceildiv(-9, -4) == 3);
static_assert(asc::ceildiv(UINT32_MAX, 2) == 1U << 31);

struct Results {
  /// By the bit that is looked for.
  int64_t first[2], count[2];
  int64_t zeros, signs, quotient;
  /// From CAST_RINT to CAST_ROUND.
  int32_t whole[4];
  asc::half odd;
};

[[asc::kernel]] void compute(uint64_t bits, float real, int64_t divisor,
                             Results *out) {
  *out = {
      {asc::scalar_get_sff_value(bits, 0), asc::scalar_get_sff_value(bits, 1)},
      {asc::scalar_get_count_of_value(bits, 0),
       asc::scalar_get_count_of_value(bits, 1)},
      asc::scalar_count_leading_zero(bits),
      asc::count_bits_cnt_same_as_sign_bit(bits),
      asc::ceildiv(int32_t(bits), divisor),
      {asc::scalar_cast<int32_t>(real, RoundMode::CAST_RINT),
       asc::scalar_cast<int32_t>(real, RoundMode::CAST_FLOOR),
       asc::scalar_cast<int32_t>(real, RoundMode::CAST_CEIL),
       asc::scalar_cast<int32_t>(real, RoundMode::CAST_ROUND)},
      asc::scalar_cast<asc::half>(real, RoundMode::CAST_ODD)};
}

static void checkBits(uint64_t bits, const Results &results) {
  std::string digits; // The highest first.
  for (int bit = 63; bit >= 0; --bit)
    digits += "01"[(bits >> bit) & 1];
  for (const int bit : {0, 1}) {
    const size_t last = digits.rfind("01"[bit]);
    EXPECT_EQ(results.first[bit], last == digits.npos ? -1 : 63 - int(last));
    EXPECT_EQ(results.count[bit],
              std::count(digits.begin(), digits.end(), "01"[bit]));
  }
  EXPECT_EQ(results.zeros, (digits + "1").find('1'));
  const size_t change = digits.find_first_not_of(digits[0]);
  EXPECT_EQ(results.signs, change == digits.npos ? -1 : int(change) - 1);
}

static void checkCasts(Real value, const Results &results) {
  for (int i = 0; i < 4; ++i)
    EXPECT_EQ(results.whole[i],
              kInt32.decode(kInt32.convert(value, Rounding(i + 1))));
  uint16_t odd;
  __builtin_memcpy(&odd, &results.odd, sizeof(odd));
  if (std::isnan(value))
    EXPECT(std::isnan(kHalf.decode(odd)));
  else
    EXPECT_EQ(odd, kHalf.convert(value, Rounding::Odd));
}

int main() {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const uint64_t bits = random.maskWord();
    const uint64_t real = random.element(kFloat, Palette::Mixed);
    const int64_t divisor = random.between(1, 40) * random.pick({1, -1});
    Results results;
    asc::launch(compute, 1, bits, fromBits<float>(real), divisor, &results);
    checkBits(bits, results);
    checkCasts(kFloat.decode(real), results);
    EXPECT_EQ(results.quotient, std::ceil(Real(int32_t(bits)) / divisor));
  }
}
