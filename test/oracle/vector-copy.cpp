// `copy` and `brcb` agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/VectorCopy.h"

using namespace oracle;

template <typename... Types>
void checkTypes(Suite &suite) {
  suite.check<CopyLanes<Types>..., Brcb<Types>...>();
}

int main() {
  Suite suite(150);
  checkTypes<uint16_t, asc::half, asc::bfloat16, int32_t, float>(suite);
  return suite.finish();
}
