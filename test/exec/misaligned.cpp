// An operand that the device would refuse for its address is a fault, with or
// without the checker, and whether or not its op is fused.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_cxx -fplugin-arg-asc-no-fuse %s -o %t.unfused && %t.unfused
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Outcome.h"

using namespace asc;

[[asc::kernel]] void chain(float *x, int64_t at, int64_t count) {
  const LocalTensorAuto<float> a(128), b(128);
  data_copy(a, GlobalTensor(x), count);
  abs(b[at], a, count);
  data_copy(GlobalTensor(x), b[at], count);
}

[[asc::kernel]] void load(float *x, int64_t at) {
  const LocalTensorAuto<float> a(128);
  data_copy_pad(a[at], GlobalTensor(x), {1, 12}, {});
}

[[asc::kernel]] void sum(float *x, int64_t result, int64_t source) {
  const LocalTensorAuto<float> a(128), b(8);
  duplicate(a, 1, 128);
  reduce_sum(b[result], a[source], b, 64);
  *x = b.get_value(result);
}

int main() {
  float x[64] = {};
  launch(chain, 1, x, 8, 64);
  expectFault("misaligned: 'dst' of 'abs'", chain, x, 4, 64);
  // An op of no elements touches nothing.
  launch(chain, 1, x, 4, 0);
  expectFault("misaligned: 'dst' of 'data_copy_pad'", load, x, 1);
  launch(sum, 1, x, 3, 8);
  EXPECT_EQ(x[0], 64);
  expectFault("misaligned: 'src' of 'reduce_sum'", sum, x, 0, 3);
}
