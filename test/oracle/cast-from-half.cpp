// Casts from half and bfloat16 agree with the oracle, on every value.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Cast.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite;
  checkCast<half, asc::int4b_t, kNoneOrRounded>(suite);
  checkCast<half, int8_t, kNoneOrRounded>(suite);
  checkCast<half, uint8_t, kNoneOrRounded>(suite);
  checkCast<half, int16_t, kRounded>(suite);
  checkCast<half, int32_t, kRounded>(suite);
  checkCast<half, float, kOnlyNone>(suite);
  checkCast<asc::bfloat16, int32_t, kRounded>(suite);
  checkCast<asc::bfloat16, float, kOnlyNone>(suite);
  return suite.finish();
}
