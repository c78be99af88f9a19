// Every form of compare and compare_scalar agrees with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Compare.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite(400);
  suite.check<Compare<half>, Compare<float, int8_t>, Compare<int32_t>>();
  suite.check<CompareScalar<half>, CompareScalar<float>,
              CompareScalar<int32_t>>();
  suite.check<CompareToRegister<half>, CompareToRegister<float>>();
  return suite.finish();
}
