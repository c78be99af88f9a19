// Ops on a tensor and a scalar agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Elementwise.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite;
  checkTypes<WithScalar, Adds, int16_t, half, int32_t, float>(suite);
  checkTypes<WithScalar, Subs, int16_t, half, int32_t, float>(suite);
  checkTypes<WithScalar, Muls, int16_t, half, int32_t, float>(suite);
  checkTypes<WithScalar, Maxs, int16_t, half, int32_t, float>(suite);
  checkTypes<WithScalar, Mins, int16_t, half, int32_t, float>(suite);
  checkTypes<WithScalar, LeakyRelu, half, float>(suite);
  return suite.finish();
}
