// Casts from float agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Cast.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite(400);
  checkCast<float, int16_t, kRounded>(suite);
  checkCast<float, half, kAnyMode>(suite);
  checkCast<float, asc::bfloat16, kRounded>(suite);
  checkCast<float, int32_t, kRounded>(suite);
  checkCast<float, float, kRounded>(suite);
  checkCast<float, int64_t, kRounded>(suite);
  return suite.finish();
}
