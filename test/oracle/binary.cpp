// Ops on two tensors agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Elementwise.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite;
  checkTypes<Binary, Add, int16_t, half, int32_t, float>(suite);
  checkTypes<Binary, Sub, int16_t, half, int32_t, float>(suite);
  checkTypes<Binary, Mul, int16_t, half, int32_t, float>(suite);
  checkTypes<Binary, Div, half, float>(suite);
  checkTypes<Binary, Max, int16_t, half, int32_t, float>(suite);
  checkTypes<Binary, Min, int16_t, half, int32_t, float>(suite);
  return suite.finish();
}
