// With a count, And and Or take any tensors and count 16-bit lanes. Their
// operators cover whole tensors. The other forms of logic take only 16 bits.
// RUN: %asc_verify -DERRORS -Xclang -verify-ignore-unexpected=note %s
// RUN: %asc_cxx -w %s -o %t && %t
// RUN: %asc_checked -w %s -o %t.checked && %t.checked
// RUN: %asc_device -w %s -o %t.device && %on_device %t.device

#include "../exec/Inputs/Expect.h"
#include "kernel_operator.h"

#include <asc_builtins.h>

using namespace AscendC;

constexpr int kCount = 64;

[[asc::kernel]] void combine(uint32_t *out) {
  LocalTensor<uint32_t> all(TPosition::VECCALC, 0, 4 * kCount),
      a(TPosition::VECCALC, 1024, kCount), b(TPosition::VECCALC, 2048, kCount),
      last(TPosition::VECCALC, 12 * kCount, kCount);
  Duplicate(all, 0, 4 * kCount);
  Duplicate(a, 0x00ff00ff, kCount);
  Duplicate(b, 0x0f0f0f0f, kCount);
  // expected-warning@+1 {{'Or' counts 16-bit lanes}}
  Or(all, a, b, 2 * kCount);
  // expected-warning@+1 {{'And' counts 16-bit lanes}}
  And(all[kCount], a, b, kCount);
  last = a | b;
  GlobalTensor<uint32_t> global;
  global.SetGlobalBuffer(out);
  DataCopy(global, all, 4 * kCount);
#ifdef ERRORS
  // expected-error@+1 {{'bitwise_or' takes int16_t or uint16_t}}
  Or(a, a, b, 64, 1, {});
  // expected-error@+1 {{'bitwise_not' takes int16_t or uint16_t}}
  Not(a, a, kCount);
#endif
}

int main() {
  uint32_t out[4][kCount];
  asc::launch(combine, 1, out[0]);
  for (int i = 0; i < kCount; ++i) {
    EXPECT_EQ(out[0][i], 0x0fff0fff);
    EXPECT_EQ(out[1][i], i < kCount / 2 ? 0x000f000f : 0);
    EXPECT_EQ(out[2][i], 0);
    EXPECT_EQ(out[3][i], 0x0fff0fff);
  }
}
