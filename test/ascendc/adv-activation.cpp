// The activations and quantisation of Ascend C, with the least scratch.
// RUN: %asc_checked -std=c++20 -Wall -Wextra -Werror %s -o %t && %t | FileCheck %s
// RUN: %asc_device -std=c++20 %s -o %t.device && %on_device %t.device | FileCheck %s
// CHECK: {{^}}0 of {{[1-9][0-9]+}} differ

#include "Inputs/row_harness.h"

using namespace AscendC;

static double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

static double gelu(double x) {
  return x / 2 * (1 + std::tanh(0.7978845608 * (x + (0.044715 * x * x * x))));
}

static double parabolicGelu(double x) {
  const double t = std::fmin(std::fabs(0.7071 * x), 1.769) - 1.769;
  return x * (std::copysign(0.5 - (0.1444 * t * t), x) + 0.5);
}

static void activations() {
  const auto x = [](int i) { return input(0, i); };
  const auto y = [](int i) { return input(1, i); };
  const int n = 201;
  uint32_t most = 0, least = 0;
  GetGeluMaxMinTmpSize(TensorShape({1, n}), 2, most, least);
  fill<float>(0), fill<float>(1);
  RUN(least, n, Silu(F(2), F(0), o.tiling), Swish(F(3), F(0), o.tiling, 2),
      SwiGLU(F(4), F(0), F(1), 0.5, o.tiling),
      FasterGelu(F(5), F(0), o.tmp, o.tiling), Sigmoid(F(1), F(1), o.tmp));
  EXPECT(float, 2, n, x(i) * sigmoid(x(i)));
  EXPECT(float, 3, n, x(i) * sigmoid(2 * x(i)));
  EXPECT(float, 4, n, x(i) * y(i) * sigmoid(y(i) / 2));
  EXPECT(float, 5, n, x(i) * sigmoid(1.702 * x(i)));
  EXPECT(float, 1, 2048, sigmoid(y(i)));

  GetGeGLUMaxMinTmpSize(TensorShape({1, n}), 2, false, most, least);
  fill<half>(0), fill<half>(1), fill<bfloat16_t>(6);
  RUN(least, n, Gelu(H(2), H(0), o.tmp, o.tiling),
      FasterGeluV2<half, true>(H(3), H(0), o.tmp, o.tiling),
      GeGLU(H(4), H(0), H(1), o.tmp, o.tiling),
      ReGlu(AS(bfloat16_t, 5), AS(bfloat16_t, 6), AS(bfloat16_t, 6), o.tiling));
  EXPECT(half, 2, n, gelu(x(i)));
  EXPECT(half, 3, n, parabolicGelu(x(i)));
  EXPECT(half, 4, n, x(i) * gelu(y(i)));
  EXPECT(bfloat16_t, 5, n, input(6, i) * std::fmax(input(6, i), 0));
}

static void quantisation() {
  uint32_t most = 0, least = 0;
  GetAscendQuantMaxMinTmpSize(TensorShape({3, 96}), 4, most, least);
  fill<float>(0), fill<float>(2);
  fill<float>(1, [](int i) { return i % 5; });
  RUN(least, 96, AscendQuant(AS(int8_t, 3), F(0), o.tmp, 4, 1, 100),
      AscendQuant(AS(int8_t, 4), F(0), o.tmp, F(1), F(2), o.tiling, 96, 288));
  EXPECT(int8_t, 3, 100, std::nearbyint((input(0, i) * 4) + 1));
  EXPECT(int8_t, 4, 288,
         std::nearbyint((input(0, i) * (i % 96 % 5)) + input(2, i % 96)));

  // Rows of 24 halves are padded to 32, and columns past the scales stay.
  const auto q = [](int i) { return (i * 7 % 200) - 100; };
  GetAscendDequantMaxMinTmpSize(TensorShape({3, 72}), 4, most, least);
  fill<int32_t>(0, q), fill<bfloat16_t>(2);
  fill<float>(1, [](int i) { return i % 2 == 0 ? input(1, i / 2) : 999; });
  RUN(least, 72U,
      AscendDequant(H(3), AS(int32_t, 0), AS(uint64_t, 1), o.tmp, {3, 24, 20}),
      AscendDequant(F(4), AS(int32_t, 0), AS(bfloat16_t, 2), o.tmp,
                    {1, 3 * o.tiling, o.tiling}),
      AscendDequant(AS(bfloat16_t, 5), AS(int32_t, 0), 0.25F, {2, 16, 16}));
  EXPECT(half, 3, 88,
         i % 32 >= 24 ? NAN
                      : q((i / 32 * 24) + (i % 32)) *
                            (i % 32 < 20 ? input(1, i % 32) : 1));
  EXPECT(float, 4, 216, q(i) * input(2, i % 72));
  EXPECT(bfloat16_t, 5, 32, q(i) / 4.0);

  using B = bfloat16_t;
  fill<int8_t>(0, q), fill<B>(1), fill<half>(6);
  RUN(4 * 80 * 4, 96, auto src = AS(int8_t, 0); src.SetSize(4 * 96);
      AscendAntiQuant<int8_t, B, true>(AS(B, 3), src, AS(B, 1), AS(B, 2), o.tmp,
                                       o.tiling, {4, 1, 4, 1});
      AscendAntiQuant<int8_t, half, false>(H(4), src, H(6), o.tmp, 4,
                                           {0, 0, 2, 96});
      AscendAntiQuant<int8_t, half, false>(H(5), src, half(3), half(2), 4));
  EXPECT(B, 3, 384, (q(i) + input(1, i / 96)) * input(2, i / 96));
  EXPECT(half, 4, 384, q(i) * input(6, (i / 192 * 96) + (i % 96)));
  EXPECT(half, 5, 384, (q(i) + 3) * 2);
}

int main() {
  activations();
  quantisation();
  return report();
}
