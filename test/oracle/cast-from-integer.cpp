// Casts from integers agree with the oracle, on every value of up to 16 bits.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Cast.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite;
  checkCast<asc::int4b_t, half, kOnlyNone>(suite);
  checkCast<int8_t, half, kOnlyNone>(suite);
  checkCast<uint8_t, half, kOnlyNone>(suite);
  checkCast<int16_t, half, kNoneOrRounded>(suite);
  checkCast<int16_t, float, kOnlyNone>(suite);
  checkCast<int32_t, int16_t, kOnlyNone>(suite);
  checkCast<int32_t, half, kAnyMode>(suite);
  checkCast<int32_t, float, kNoneOrRounded>(suite);
  checkCast<int32_t, int64_t, kOnlyNone>(suite);
  checkCast<int64_t, int32_t, kOnlyNone>(suite);
  checkCast<int64_t, float, kRounded>(suite);
  return suite.finish();
}
