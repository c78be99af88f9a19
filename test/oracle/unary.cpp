// Ops on one tensor agree with the oracle, on every half too.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Elementwise.h"

using namespace oracle;
using asc::half;

template <typename Function, typename... Types>
void checkUnary(Suite &suite) {
  suite.check<Unary<Function, Types>...>();
  suite.sweep<Unary<Function, Types>...>();
}

int main() {
  Suite suite;
  checkUnary<Abs, half, float>(suite);
  checkUnary<Relu, half, int32_t, float>(suite);
  checkUnary<Sqrt, half, float>(suite);
  checkUnary<Exp, half, float>(suite);
  checkUnary<Ln, half, float>(suite);
  checkUnary<Reciprocal, half, float>(suite);
  checkUnary<Rsqrt, half, float>(suite);
  return suite.finish();
}
