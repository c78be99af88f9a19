// A copy from or to a variable of the kernel is made when it is written.
//
// RUN: %asc_cxx %s -o %t && %t

#include "../exec/Inputs/Expect.h"

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void overwrite(float *z, int at) {
  float table[64];
  for (int i = 0; i < 64; ++i)
    table[i] = static_cast<float>(i);
  const LocalTensorAuto<float> x(64), y(64);
  data_copy(x, GlobalTensor<float>(at < 64 ? table : z), 64);
  table[at] = 99;
  abs(y, x, 64);
  data_copy(GlobalTensor(z), y, 64);
}

int main() {
  float z[64] = {};
  launch(overwrite, 1, z, 3);
  EXPECT_EQ(z[3], 3);
}
