// Every form of duplicate agrees with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Duplicate.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite;
  suite.check<Duplicate<int16_t>, Duplicate<uint16_t>>();
  suite.check<Duplicate<half>, Duplicate<asc::bfloat16>>();
  suite.check<Duplicate<int32_t>, Duplicate<uint32_t>, Duplicate<float>>();
  return suite.finish();
}
