// Every form of gather, gatherb and gather_mask agrees with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Gather.h"

using namespace oracle;

template <typename... Ts>
static void checkTypes(Suite &suite) {
  suite.check<Gather<Ts>..., GatherMask<Ts>...>();
}

int main() {
  Suite suite(100);
  checkTypes<int16_t, uint16_t, asc::half, asc::bfloat16>(suite);
  checkTypes<int32_t, uint32_t, float>(suite);
  suite.check<Gatherb<uint16_t>, Gatherb<uint32_t>>();
  return suite.finish();
}
