// Atomic copies agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Copy.h"

using namespace oracle;

template <typename... Types>
void checkTypes(Suite &suite) {
  suite.check<AtomicCopy<Types, DataCopy<Types, Route::Out>>...>();
  suite.check<AtomicCopy<Types, DataCopyPad<Types, Route::Out>>...>();
}

int main() {
  Suite suite(80);
  checkTypes<int8_t, int16_t, int32_t, asc::half, asc::bfloat16, float>(suite);
  // The atomic type decides, not the tensors'.
  suite.check<AtomicCopy<float, DataCopy<uint32_t, Route::Out>>>();
  return suite.finish();
}
