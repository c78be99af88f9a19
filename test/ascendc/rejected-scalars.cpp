// What the vendor's compiler rejects gets a warning in a __global__ kernel.
//
// RUN: %asc_verify -x asc -Xclang -verify-ignore-unexpected=note %s
// RUN: %asc_cxx -x asc -fsyntax-only -Werror -fplugin-arg-asc-no-scalar-warnings %s

#include "kernel_operator.h"

#include <algorithm>
#include <cmath>

using namespace AscendC;

template <class T>
__aicore__ inline T twice(T value) {
  // expected-warning@+1 {{the vendor's compiler for the 910B rejects computing on a scalar 'half'; cast it to 'float' first}}
  return value + value;
}

__global__ __vector__ void narrow(__gm__ half *h, __gm__ bfloat16_t *b,
                                  __gm__ float *f) {
  h[0] = twice(h[1]);
  f[0] = twice(f[1]);
  // expected-warning@+1 {{scalar 'half'}}
  f[1] = f[2] * h[1];
  // expected-warning@+1 {{scalar 'half'}}
  h[2] -= h[3];
  // expected-warning@+1 {{scalar 'half'}}
  if (h[4] < h[5])
    // expected-warning@+1 {{'bfloat16_t'; convert it with 'ToFloat' first}}
    b[0] = b[1] * b[2];
  // expected-warning@+1 {{from 'bfloat16_t'; use 'ToFloat'}}
  f[3] = b[3];
  // expected-warning@+1 {{to 'bfloat16_t'; use 'ToBfloat16'}}
  b[4] = static_cast<bfloat16_t>(f[4]);
  GlobalTensor<bfloat16_t> tensor;
  tensor.SetGlobalBuffer(b);
  // expected-warning@+1 {{to 'bfloat16_t'}}
  tensor.SetValue(5, f[5]);
}

__global__ __vector__ void wide(__gm__ float *f, __gm__ double *d, uint32_t n) {
  // expected-warning@+1 {{a conversion from or to 'double'; use 'float'}}
  f[0] = f[1] * 0.5;
  // expected-warning@+1 {{computing in 'double'; use 'float', and 'f' after constants}}
  if (f[1] > 0.5)
    // expected-warning@+1 {{computing in 'double'}}
    d[0] += d[1];
  // expected-warning@+1 {{'double'}}
  f[2] = static_cast<float>(d[2]);
  // expected-warning@+1 {{floating-point and unsigned types; go through a signed type}}
  f[3] = 1 / static_cast<float>(n);
  // expected-warning@+1 {{unsigned}}
  f[4] = n;
  // expected-warning@+1 {{unsigned}}
  f[5] = float(n > 3);
  // expected-warning@+1 {{unsigned}}
  f[uint16_t(f[6])] = 0;
  // expected-warning@+1 {{unsigned}}
  n *= f[6];
  GlobalTensor<float> tensor;
  tensor.SetGlobalBuffer(f);
  // expected-warning@+1 {{unsigned}}
  tensor.SetValue(0, n);
  // expected-warning@+1 {{'double'}}
  tensor.SetValue(1, d[0]);
  tensor.SetValue(2, 0.5);
  tensor.SetValue(3, 7U);
  // expected-warning@+1 {{scalar 'half'}}
  if (static_cast<half>(f[0]))
    tensor.SetValue(4, static_cast<int>(n));
  // The vendor's front end sees branches that never run.
  if (sizeof(int) == 1)
    // expected-warning@+1 {{unsigned}}
    f[7] = (half)n;
}

constexpr int onHost(int value) { return value + 1; }

struct Figure {
  __aicore__ virtual int size() const { return 1; }
};

__global__ __vector__ void calls(__gm__ int *i, __gm__ float *f) {
  // expected-warning@+1 {{the host function 'onHost'; mark it '__aicore__'}}
  i[0] = onHost(i[1]);
  // expected-warning@+1 {{'std::min', as the device has no standard library}}
  i[1] = std::min(+i[2], 4);
  // expected-warning@+1 {{'floorf', as the device has no standard library}}
  f[0] = floorf(f[1]);
  // expected-warning@+1 {{virtual functions and virtual bases}}
  const Figure figure{};
  i[2] = figure.size();
}

// expected-warning@+1 {{more than 32768 bytes of local variables, and kernel 'stacked' has 40000}}
__global__ __vector__ void stacked(__gm__ int *i) {
  int table[10000];
  for (int k = 0; k < 10000; ++k)
    table[k] = i[k];
  i[0] = table[i[1]];
}

template <class T>
__aicore__ inline void fill(__gm__ T *out, float value) {
  *out = static_cast<T>(value);
}

__global__ __vector__ void accepted(__gm__ float *f, __gm__ half *h,
                                    __gm__ bfloat16_t *b, uint32_t n) {
  constexpr uint32_t kCount = 8;
  f[0] = static_cast<float>(kCount) + static_cast<float>(1.0 / 3) +
         static_cast<float>(onHost(2) + std::max(1, 2));
  f[1] = 0.1;
  f[2] = 1.0F / n + static_cast<float>(static_cast<int32_t>(n));
  f[3] = sqrt(f[4]) + abs(f[5]) + static_cast<float>(h[0]) + ToFloat(b[0]);
  h[1] = static_cast<half>(f[6]);
  b[1] = ToBfloat16(f[7]);
  b[2] = b[3];
  // The vendor's back end sees only what has not folded.
  fill(b + 4, 1.5F);
  if (sizeof(int) == 1)
    f[8] = b[5];
  const auto next = [&] { return std::move(n) + 1; };
  const AscendC::Std::tuple<int, int> pair = {1, 2};
  static_cast<void>(AscendC::Std::get<0>(pair));
  printf("%f %u\n", f[9], next());
}

// Its emitted Ascend C has none of this.
[[asc::kernel]] void ours(float *f, half *h, bfloat16_t *b, uint32_t n) {
  *f = static_cast<float>(n) + *h * *h + static_cast<float>(*b);
}
