// Deep templates, many tensors and long chains of loops compile, and faults
// keep their lines.
//
// RUN: %asc_cxx %s -o %t && %t | FileCheck %s
// RUN: %asc_checked %s -o %t.checked && %t.checked | FileCheck %s

#include <asc_builtins.h>

#include <cassert>
#include <cstdio>
#include <utility>

template <int I>
void descend(asc::LocalTensor<float> tile, int count) {
  if constexpr (I > 0) {
    if (count >= I)
      asc::adds(tile, tile, float{I}, 8);
    descend<I - 1>(tile, count);
  } else {
    // CHECK: long-kernels.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: count != 0
    assert(count != 0);
  }
}

[[asc::kernel]] void deep(float *out, int count) {
  const asc::LocalTensorAuto<float> tile(8);
  asc::duplicate(tile, 0.0F, 8);
  descend<120>(tile, count);
  asc::data_copy(asc::GlobalTensor(out), tile, 8);
}

/// Each loop hands its sum on, which ScalarEvolution follows back to the first.
static void accumulate(volatile float *out, int turns, uint64_t &sum) {
  for (int i = 0; i < turns; ++i) {
    out[sum & 7] = 0;
    sum += 1024;
  }
}

template <int... I>
static uint64_t accumulateAll(float *out, int turns,
                              std::integer_sequence<int, I...>) {
  uint64_t sum = 0;
  (accumulate(out + I * 0, turns, sum), ...);
  return sum;
}

template <int Loops>
[[asc::kernel]] void chained(float *out, int turns) {
  const uint64_t sum =
      accumulateAll(out, turns, std::make_integer_sequence<int, Loops>());
  out[sum & 8] = static_cast<float>(sum);
}

// clang-format off
#define TEN(M, p)                                                              \
  M(p##0) M(p##1) M(p##2) M(p##3) M(p##4)                                      \
  M(p##5) M(p##6) M(p##7) M(p##8) M(p##9)
#define HUNDRED(M, p)                                                          \
  TEN(M, p##0) TEN(M, p##1) TEN(M, p##2) TEN(M, p##3) TEN(M, p##4)             \
  TEN(M, p##5) TEN(M, p##6) TEN(M, p##7) TEN(M, p##8) TEN(M, p##9)
// clang-format on
#define FILL(n)                                                                \
  const asc::LocalTensorAuto<float> t##n(8);                                   \
  asc::duplicate(t##n, float{n}, 8);
#define COPY(n) asc::data_copy(asc::GlobalTensor(out)[8 * (n)], t##n, 8);

[[asc::kernel]] void crowded(float *out) {
  HUNDRED(FILL, 1)
  HUNDRED(FILL, 2)
  HUNDRED(FILL, 3) HUNDRED(COPY, 1) HUNDRED(COPY, 2) HUNDRED(COPY, 3)
}

int main() {
  static float out[8 * 400];
  if (const auto error = asc::try_launch(deep, 1, out, 0))
    std::puts(error->what());
  asc::launch(deep, 1, out, 100);
  // CHECK: {{^}}5050
  std::printf("%g\n", out[7]);
  asc::launch(chained<37>, 1, out, 3);
  // CHECK-NEXT: 113664
  std::printf("%g\n", out[0]);
  asc::launch(chained<150>, 1, out, 3);
  // CHECK-NEXT: 460800
  std::printf("%g\n", out[0]);
  asc::launch(crowded, 1, out);
  int right = 0;
  for (int i = 800; i < 8 * 400; ++i)
    right += static_cast<int>(out[i]) == i / 8;
  // CHECK-NEXT: 2400 right
  std::printf("%d right\n", right);
}
