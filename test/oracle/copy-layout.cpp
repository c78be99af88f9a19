// Sliced copies and those between ND and NZ agree with plain indexing.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/CopyLayout.h"

using namespace oracle;
using asc::half;

int main() {
  Suite suite(120);
  suite.check<SliceCopy<int8_t, Route::In>, SliceCopy<float, Route::In>,
              SliceCopy<half, Route::Out>, SliceCopy<int32_t, Route::Out>>();
  suite.check<Nd2Nz<int8_t>, Nd2Nz<half>, Nd2Nz<int32_t>, Nd2Nz<float>>();
  suite.check<Nz2Nd<half>, Nz2Nd<float>>();
  return suite.finish();
}
