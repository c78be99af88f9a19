// `data_copy` from L1 into L0C moves whole fractals, which `mmad` can add to.

// RUN: %asc_cxx %s -o %t && %t | FileCheck %s
// RUN: %asc_checked %s -o %t.checked && %t.checked | FileCheck %s
// RUN: %asc_device %s -o %t.device && %on_device %t.device | FileCheck %s

#include <asc_builtins.h>

#include <cstdio>
#include <numeric>
#include <vector>

using namespace asc;

constexpr int64_t kFractal = 256, kSource = 6 * kFractal;

// Two rows of two fractals. They are 3 blocks apart in L1, and a fractal in
// L0C.
template <class T>
[[asc::kernel]] void strided(const T *from, T *to) {
  const LocalTensor<T> staged(TPosition::A1, 0, kSource);
  const LocalTensor<T> sums(TPosition::CO1, 0, 5 * kFractal);
  data_copy(staged, GlobalTensor(from), kSource);
  data_copy(sums, staged, DataCopyParams{2, 2, 3, 1}, DataCopyEnhancedParams());
  for (int64_t i = 0; i < 4; ++i)
    fixpipe(GlobalTensor(to)[i * kFractal], sums[(i + (i / 2)) * kFractal],
            {16, 16, 16, 16});
}

[[asc::kernel]] void addProduct(const half *ones, float *c) {
  const LocalTensor<half> a1(TPosition::A1, 0, kFractal);
  const LocalTensor<float> c1(TPosition::A1, 512, kFractal);
  const LocalTensor<half> a2(TPosition::A2, 0, kFractal);
  const LocalTensor<half> b2(TPosition::B2, 0, kFractal);
  const LocalTensor<float> sums(TPosition::CO1, 0, kFractal);
  data_copy(a1, GlobalTensor(ones), kFractal);
  data_copy(c1, GlobalTensor(c), kFractal);
  load_data(a2, a1, {0, 1});
  load_data(b2, a1, {0, 1});
  data_copy(sums, c1, DataCopyParams{1, 1, 0, 0}, DataCopyEnhancedParams());
  MmadParams params{16, 16, 16};
  params.cmatrix_init_val = false;
  mmad(sums, a2, b2, params);
  fixpipe(GlobalTensor(c), sums, {16, 16, 16, 16});
}

template <class T>
void checkStrided() {
  std::vector<T> from(kSource), to(4 * kFractal);
  std::iota(from.begin(), from.end(), T(0));
  launch(strided<T>, 1, from.data(), to.data());
  int wrong = 0;
  for (int64_t i = 0; i < 4 * kFractal; ++i)
    wrong += to[i] != T(i < 2 * kFractal ? i : i + 24);
  std::printf("strided: %d wrong\n", wrong);
}

int main() {
  // CHECK-COUNT-2: strided: 0 wrong
  checkStrided<float>();
  checkStrided<int32_t>();

  const std::vector<half> ones(kFractal, 1);
  std::vector<float> c(kFractal);
  std::iota(c.begin(), c.end(), 0.0F);
  launch(addProduct, 1, ones.data(), c.data());
  // CHECK: 16 17 271
  std::printf("%g %g %g\n", c[0], c[1], c[255]);
}
