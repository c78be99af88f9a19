// Reductions agree with the oracle, which fixes the order of additions.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Reduce.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite(500);
  suite.check<ReduceSum<half>, ReduceSum<float>>();
  suite.check<ReduceMax<half>, ReduceMax<float>>();
  suite.check<ReduceMin<half>, ReduceMin<float>>();
  return suite.finish();
}
