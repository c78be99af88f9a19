// Flags that harden a program, or keep the C library's functions from being
// builtins, leave kernels as they are. A check that fails is a fault.
//
// DEFINE: %{run} = %s -o %t && %t | FileCheck %s --check-prefixes=CHECK
// RUN: %asc_cxx -O2 -D_GLIBCXX_ASSERTIONS -D_FORTIFY_SOURCE=2 -fstack-protector-all %{run},INDEX,COPY
// RUN: %asc_checked -O2 -D_GLIBCXX_DEBUG -D_FORTIFY_SOURCE=3 %{run},INDEX,RANGE,COPY
// RUN: %asc_cxx -O1 -fno-builtin -D_FORTIFY_SOURCE=1 %{run},COPY
// RUN: %asc_cxx -O1 -fno-builtin %{run}
// RUN: %asc_device -O2 -D_GLIBCXX_DEBUG -D_FORTIFY_SOURCE=2 %s -o %t.device
// RUN: %on_device %t.device | FileCheck %s --check-prefix=DEVICE

#include <asc_builtins.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string_view>

[[asc::kernel]] void standard(int *out, std::array<int, 4> shape, int axis) {
  std::optional<int> extent;
  if (axis >= 0)
    extent = shape[axis];
  std::array<int, 4> sorted{};
  std::copy(shape.begin(), shape.end(), sorted.begin());
  std::reverse(sorted.begin(), sorted.end());
  out[0] = std::clamp(*extent, axis, 6);
  out[1] = sorted[axis] + *std::max_element(shape.begin(), shape.end());
  out[2] = std::string_view("0123")[axis];
}

[[asc::kernel]] void ofC(float *out, const float *in, int count) {
  float values[4];
  memset(values, 0, sizeof(values));
  memcpy(values, in, count * sizeof(float));
  memmove(values + 1, values, count * sizeof(float));
  out[0] = sqrtf(values[1]) + fabsf(values[2]) + floorf(values[3] + 0.5F);
  out[1] = fmaxf(values[0], static_cast<float>(abs(count - 20)));
}

// Neither a copy nor a check may keep a size from folding, or a tensor alive.
[[asc::kernel]] void roomy(std::array<float, 2> values, int index) {
  const int wanted = 30000;
  int size = 0;
  std::memcpy(&size, &wanted, sizeof(size));
  for (int i = 0; i < index; ++i) {
    const asc::LocalTensorAuto<float> first(size);
    asc::duplicate(first, values[i], size);
  }
  const asc::LocalTensorAuto<float> second(size);
  asc::duplicate(second, values[index], size);
}

[[asc::kernel]] void failing(int *out, int how, int count) {
  std::array<int, 4> values{};
  if (how == 0)
    // CHECK: 6 14 50
    // CHECK-NEXT: 7 18
    // CHECK-NEXT: hardening.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: 'abort' was called
    std::abort();
  if (how == 1)
    // INDEX-NEXT: hardening.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed:
    *out = values[count];
  if (how == 2)
    // RANGE-NEXT: hardening.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: a precondition of the standard library
    std::fill(out + count, out, 0);
  if (how == 3)
    // COPY-NEXT: hardening.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: 'memcpy' stays within its destination
    memcpy(values.data(), out, count * sizeof(int));
  out[1] = values[0];
}

int main() {
  int numbers[8] = {};
  asc::launch(standard, 1, numbers, {5, 6, 7, 8}, 2);
  // DEVICE: 6 14 50
  std::printf("%d %d %d\n", numbers[0], numbers[1], numbers[2]);
  float results[2];
  const float operands[] = {16, -3};
  asc::launch(ofC, 1, results, operands, 2);
  // DEVICE-NEXT: 7 18
  std::printf("%g %g\n", results[0], results[1]);
  asc::launch(roomy, 1, {1, 2}, 1);

  [[maybe_unused]] const auto fail = [&](int how) {
    const auto error = asc::try_launch(failing, 1, numbers, how, 5);
    std::puts(error ? error->what() : "no fault");
  };
#ifndef ON_DEVICE
  fail(0);
#ifdef _GLIBCXX_ASSERTIONS
  fail(1);
#endif
#ifdef _GLIBCXX_DEBUG
  fail(2);
#endif
#if _FORTIFY_SOURCE
  fail(3);
#endif
#endif
}
