// An access may run from one buffer into the next, and finds there what the
// source has put there.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_cxx -fplugin-arg-asc-no-fuse %s -o %t && %t

#include "../exec/Inputs/Expect.h"

#include <asc_builtins.h>

#include <vector>

using namespace asc;
using Floats = LocalTensor<float>;

constexpr int kCount = 64;

/// Two buffers, of which the second follows the first.
struct Pair {
  explicit Pair(int count) {
    pipe.init_buffer(low, count * sizeof(float));
    pipe.init_buffer(high, count * sizeof(float));
    first = low.get<float>();
    second = high.get<float>();
  }

  /// `first` becomes x, and `second` 2x + 1.
  void fill(float *x, int count) const {
    data_copy(first, GlobalTensor(x), count);
    muls(second, first, 2.0f, count);
    adds(second, second, 1.0f, count);
  }

  TPipe pipe;
  TBuf<> low, high;
  Floats first, second;
};

[[asc::kernel]] void copiesBoth(float *x, float *z, int count, int at) {
  const Pair pair(count);
  pair.fill(x, count);
  data_copy(GlobalTensor(z), pair.first, at + 8);
  z[0] = z[at];
}

[[asc::kernel]] void readsScalar(float *x, float *z, int, int at) {
  const Pair pair(kCount);
  pair.fill(x, kCount);
  z[0] = pair.first.get_value(at);
}

[[asc::kernel]] void readsBelow(float *x, float *z, int count, int at) {
  const Pair pair(count);
  data_copy(pair.second, GlobalTensor(x), count);
  muls(pair.first, pair.second, 2.0f, count);
  adds(pair.first, pair.first, 1.0f, count);
  z[0] = pair.second.get_value(count - 1 - at);
}

[[asc::kernel]] void walksOn(float *x, float *z, int count, int at) {
  const Pair pair(count);
  pair.fill(x, count);
  for (int row = 0; row < at + 8; row += 8)
    data_copy(GlobalTensor(z), pair.first[row], 8);
}

[[asc::kernel]] void strides(float *x, float *z, int count, int at) {
  const Pair pair(count);
  pair.fill(x, count);
  // Each repeat overwrites the one before.
  abs(pair.first, pair.first, 8, 2, {1, 1, 0, at / 8});
  data_copy(GlobalTensor(z), pair.first, 8);
}

[[asc::kernel]] void writesOn(float *x, float *z, int count, int at) {
  const Pair pair(count);
  data_copy(pair.second, GlobalTensor(x), count);
  duplicate(pair.first, 3.0f, at + 8);
  adds(pair.first, pair.first, 4.0f, at + 8);
  z[0] = pair.second.get_value(0);
}

[[asc::kernel]] void automatic(float *x, float *z, int, int at) {
  const LocalTensorAuto<float> first(kCount), second(kCount);
  data_copy(first, GlobalTensor(x), kCount);
  muls(second, first, 2.0f, kCount);
  adds(second, second, 1.0f, kCount);
  z[0] = first.get_value(at);
}

int main() {
  for (const auto kernel : {copiesBoth, readsScalar, readsBelow, walksOn,
                            strides, writesOn, automatic}) {
    // Other values each time, since UB keeps those of the launch before.
    for (const int at : {kCount - 8, kCount}) {
      static float value = 2;
      value = kernel == writesOn ? 3 : value + 1;
      std::vector<float> x(kCount, value), z(2 * kCount);
      launch(kernel, 1, x.data(), z.data(), kCount, at);
      EXPECT_EQ(z[0], at < kCount ? value : (2 * value) + 1);
    }
  }
}
