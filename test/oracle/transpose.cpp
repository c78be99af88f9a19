// Every form of transpose and trans_data_to_5hd agrees with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Transpose.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite(100);
  suite.check<Transpose<int8_t>, Transpose<uint8_t>>();
  suite.check<Transpose<int16_t>, Transpose<uint16_t>, Transpose<half>>();
  suite.check<Transpose<int32_t>, Transpose<uint32_t>, Transpose<float>>();
  // Each width and each form. The form ends in the header.
  suite.check<TransDataTo5HD<int8_t, Listing::Tensors>,
              TransDataTo5HD<half, Listing::Addresses>,
              TransDataTo5HD<float, Listing::AddressTensors>>();
  return suite.finish();
}
