// bilinear_interpolation agrees with the oracle, bit for bit.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Bilinear.h"

int main() {
  oracle::Suite suite;
  suite.check<oracle::Bilinear>();
  return suite.finish();
}
