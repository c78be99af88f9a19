// Ops of two or three steps agree with the oracle, which rounds after each.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Elementwise.h"

using namespace oracle;
using asc::half;

template <typename T, typename From>
void checkAccumulating(Suite &suite) {
  suite.check<Elementwise<Second::Scalar, Axpy, T, From, Form::BitsAsIs>,
              Elementwise<Second::Tensor, MulAddDst, T, From>>();
}

int main() {
  Suite suite;
  checkTypes<Binary, AddRelu, int16_t, half, float>(suite);
  checkTypes<Binary, SubRelu, int16_t, half, float>(suite);
  checkTypes<Binary, FusedMulAdd, half, float>(suite);
  checkTypes<Binary, FusedMulAddRelu, half, float>(suite);
  checkAccumulating<half, half>(suite);
  checkAccumulating<float, float>(suite);
  checkAccumulating<float, half>(suite);
  return suite.finish();
}
