// Plain and padded copies agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Copy.h"

using namespace oracle;
using asc::half;

template <typename... Types>
void checkCopies(Suite &suite) {
  suite.check<DataCopy<Types, Route::In>...>();
  suite.check<DataCopy<Types, Route::Out>...>();
  suite.check<DataCopy<Types, Route::Within>...>();
  suite.check<DataCopyPad<Types, Route::In>...>();
  suite.check<DataCopyPad<Types, Route::Out>...>();
}

int main() {
  Suite suite(150);
  checkCopies<int8_t, half, asc::bfloat16, uint32_t, float, int64_t>(suite);
  return suite.finish();
}
