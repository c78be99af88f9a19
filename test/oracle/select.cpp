// Every form and mode of select agrees with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Select.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite(600);
  suite.check<Select<half, uint8_t>, Select<half, uint64_t>>();
  suite.check<Select<float, uint16_t>, Select<float, uint32_t>>();
  return suite.finish();
}
