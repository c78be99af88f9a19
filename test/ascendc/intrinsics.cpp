// The compiler's own calls over pointers, against scalar C++.
// RUN: %asc_checked -fplugin-arg-asc-check=auto-sync -Wall -Wextra -Werror \
// RUN:   %s -o %t && %t | FileCheck %s
// CHECK-NOT: wrong
// CHECK: done

#include "kernel_operator.h"

#include <asc_builtins.h>
#include <cstdio>
#include <vector>

// Neither makes a name ambiguous.
using namespace asc;

constexpr int kCount = 128, kCases = 16;

template <class T = float>
__aicore__ __ubuf__ T *at(uint64_t address) {
  return reinterpret_cast<__ubuf__ T *>(address);
}

/// Each case leaves 128 floats at `d`, which start as -1.
__global__ __vector__ void run(__gm__ float *x, __gm__ float *out) {
  __ubuf__ float *a = at(0), *b = at(512), *d = at(1024);
  __ubuf__ int32_t *words = at<int32_t>(2048);
  const auto start = [&] {
    pipe_barrier(PIPE_ALL);
    set_mask_norm();
    set_vector_mask(0, ~0ULL);
    vector_dup(d, -1, 2, 1, 1, 8, 0);
  };
  const auto next = [&] {
    set_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
    wait_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
    copy_ubuf_to_gm(out, d, 0, 1, kCount / 8, 0, 0);
    out += kCount;
    start();
  };
  copy_gm_to_ubuf(a, x, 0, 2, kCount / 8, 0, 0);
  start();

  vsub(d, a, b, 2, 1, 1, 1, 8, 8, 0);
  next();
  set_mask_count();
  set_vector_mask(0, 70);
  vmuls(d, a, 3, 1, 1, 1, 8, 8);
  next();
  set_vector_mask(0, 0x5555555555555555);
  vabs(d, a, 1, 2, 1, 8, 8);
  next();
  vconv_f322s32f(words, a, 2, 1, 1, 8, 8);
  vconv_s322f32(d, words, 2, 1, 1, 8, 8);
  next();
  vcadd(d, a, 2, 3, 1, 8, false);
  next();
  vcmax(d, a, 2, 1, 1, 8, ONLY_VALUE);
  next();
  vcgmin(d, a, 2, 1, 1, 8);
  next();
  vcadd(nullptr, a, 2, 1, 1, 8, true);
  vector_dup(d, __builtin_bit_cast(float, uint32_t(get_acc_val())), 2, 1, 1, 8,
             0);
  next();
  // The mask outlives vbrcb.
  set_vector_mask(0, 1);
  vbrcb(at<uint32_t>(1024), at<uint32_t>(0), 1, 8, 2);
  vadds(d, d, 100, 1, 1, 1, 8, 8);
  next();
  vcmp_lt(a, b, 1, 1, 1, 1, 8, 8, 8);
  vsel(d, a, b, 1, 1, 1, 1, 8, 8, 8);
  next();
  vcmpvs_gt(at<uint8_t>(2048), a, 0, 2, 1, 1, 8, 8);
  vector_dup(at(4096), 9, 1, 1, 1, 8, 0);
  set_cmpmask(at(4096));
  vsel(d, a, words, 2, 1, 1, 1, 8, 8, 8, 1);
  next();
  vector_dup(words, 8, 1, 1, 1, 8, 0);
  vgather(d, at<uint32_t>(2048), 512 + 4, 8, 1);
  next();
  set_mask_count();
  set_vector_mask(0, 100);
  vreducev2(at<uint32_t>(1024), at<uint32_t>(0), at<uint32_t>(0), 1, 1, 2, 8,
            0);
  set_vector_mask(0, get_rsvd_cnt());
  vadds(d, d, 1, 1, 1, 1, 8, 8);
  next();
  copy_ubuf_to_ubuf(d, a, 0, 2, 1, 1, 2);
  next();
  pipe_barrier(PIPE_ALL);
  set_mov_pad_val(AscendC::GetScalarBitcodeValue(7.0f));
  copy_gm_to_ubuf_align_b32(d, x, 0, 2, 20, 1, 2, 4, 1);
  pipe_barrier(PIPE_ALL);
  next();
  set_atomic_f32();
  set_atomic_add();
  copy_ubuf_to_gm_align_b32(out, a, 0, 2, 12, 0, 0, 1, 8);
  set_atomic_none();
}

int main() {
  std::vector<float> x(2 * kCount), out(kCases * kCount, 5);
  for (int i = 0; i < 2 * kCount; ++i)
    x[i] = static_cast<float>((i * 37 % 101) - 50) / 4;
  launch(run, 1, x.data(), out.data());

  const float *a = x.data(), *b = a + kCount, *result = out.data();
  const auto expect = [&](const char *name, auto element) {
    for (int i = 0; i < kCount; ++i, ++result)
      if (*result != element(i))
        std::printf("%s[%d] is wrong: %g\n", name, i, *result);
  };
  const auto fold = [&](int first, int count, char how) {
    float all = a[first];
    for (const float *p = a + first + 1; p != a + first + count; ++p)
      all = how == '+' ? all + *p : (how == '<') == (*p < all) ? *p : all;
    return all;
  };
  expect("vsub", [&](int i) { return a[i] - b[i % 64]; });
  expect("vmuls", [&](int i) { return i < 70 ? a[i] * 3 : -1; });
  expect("vabs", [&](int i) {
    return i % 2 || i / 8 % 2 ? -1 : __builtin_fabsf(a[(i / 16 * 8) + (i % 8)]);
  });
  expect("vconv", [&](int i) { return __builtin_floorf(a[i]); });
  expect("vcadd", [&](int i) {
    return i == 0 || i == 3 ? fold(i / 3 * 64, 64, '+') : -1;
  });
  expect("vcmax", [&](int i) { return i < 2 ? fold(i * 64, 64, '>') : -1; });
  expect("vcgmin", [&](int i) { return i < 16 ? fold(i * 8, 8, '<') : -1; });
  expect("get_acc_val", [&](int) { return fold(0, kCount, '+'); });
  expect("vbrcb", [&](int i) { return a[i / 8] + (i == 0 ? 100 : 0); });
  expect("vcmp",
         [&](int i) { return i < 64 ? __builtin_fminf(a[i], b[i]) : -1; });
  expect("vcmpvs", [&](int i) { return a[i] > 0 ? a[i] : 9; });
  expect("vgather", [&](int i) { return i < 64 ? b[3] : -1; });
  expect("vreducev2", [&](int i) { return i < 50 ? a[(2 * i) + 1] + 1 : -1; });
  expect("copy", [&](int i) {
    return i < 8 ? a[i] : i / 8 == 3 ? a[i - 8] : -1;
  });
  expect("padded", [&](int i) {
    if (i / 8 != 0 && i / 8 != 2)
      return -1.0f;
    return i % 8 >= 1 && i % 8 <= 5 ? a[(i / 16 * 6) + (i % 8) - 1] : 7;
  });
  expect("atomic", [&](int i) {
    return 5 + (i < 3 ? a[i] : i >= 5 && i < 8 ? a[11 + i] : 0);
  });
  std::puts("done");
}
