// The high-level math, reductions and broadcasts of Ascend C.
// RUN: %asc_checked -std=c++20 -Wall -Wextra -Werror %s -o %t && %t | FileCheck %s
// RUN: %asc_device -std=c++20 %s -o %t.device && %on_device %t.device | FileCheck %s
// CHECK: {{^}}0 of {{[1-9][0-9]+}} differ

#include "Inputs/adv_harness.h"

using namespace AscendC;
using Pattern::Reduce::AR, Pattern::Reduce::RA;

template <class Step>
static double fold(int first, int count, int stride, Step step) {
  double result = inputA(first);
  for (int k = 1; k < count; ++k)
    result = step(result, inputA(first + (k * stride)));
  return result;
}

static double sum(int first, int count, int stride = 1) {
  return fold(first, count, stride, [](double x, double y) { return x + y; });
}

static double most(int first, int count, int stride = 1) {
  return fold(first, count, stride,
              [](double x, double y) { return std::fmax(x, y); });
}

static double least(int first, int count, int stride = 1) {
  return fold(first, count, stride,
              [](double x, double y) { return std::fmin(x, y); });
}

struct Dims {
  uint32_t of[2];
};
#define DIMS(rows, columns) Dims{{rows + zero, columns + zero}}.of

/// `CALL` may reuse a copy of `a` in `d[64]`, and gets no scratch.
#define REUSING(CALL, ROWS, LENGTH)                                            \
  (Adds(d[64], a, 0, 6000), tmp.SetSize(0),                                    \
   CALL(d, d[64], tmp, DIMS(ROWS, LENGTH), true),                              \
   Duplicate(d[64], kUntouched, 6000))

static constexpr CumSumConfig kDown = {false, false, false};

int main() {
  const auto x = inputA, y = inputB;
  CASE(int32_t, 104, Arange(d, 5, -3, 100 + zero), 5 - (3 * i));
  CASE(half, 3, ArithProgression<half>(d, 1, 0.5, 3), 1 + (0.5 * i));
  CASE(float, 5 * 21, (Broadcast<float, 2, 1>(d, a, DIMS(5, 21), DIMS(5, 1))),
       x(i / 21));
  CASE(int8_t, 3 * 70,
       (BroadCast<int8_t, 2, 1>(d, a, DIMS(3, 70), DIMS(3, 1), tmp)),
       x(i / 70));
  CASE(half, 3 * 24, (Broadcast<half, 2, 0>(d, a, DIMS(3, 24), DIMS(1, 24))),
       x(i % 24));

  CASE(float, 300, Sum(d, a, {300, 8, 5 + zero}), sum(8 * i, 5));
  CASE(float, 1, Sum(d, a, tmp, {1, 6000, 5999 + zero}), sum(0, 5999));
  CASE(half, 3, (ReduceMax<half, AR>(d, a, DIMS(3, 130), true)),
       most(144 * i, 130));
  CASE(half, 20, (ReduceMax<half, RA>(d, a, DIMS(11, 20), true)),
       most(i, 11, 32));
  CASE(float, 13, (ReduceMean<float, RA>(d, a, tmp, DIMS(4, 13), true)),
       sum(i, 4, 16) / 4);
  CASE(float, 4, (ReduceProd<float, AR>(d, a, DIMS(4, 2), true)),
       x(8 * i) * x((8 * i) + 1));
  CASE(float, 1, REUSING((ReduceSum<float, AR, true>), 1, 6000), sum(0, 6000));
  CASE(float, 5, REUSING((ReduceMin<float, AR, true>), 5, 70),
       least(72 * i, 70));
  CASE(float, 30, REUSING((ReduceSum<float, RA, true>), 13, 30),
       sum(i, 13, 32));
  CASE(half, 2, (Mean<half, float>(d, a, {2, 2048, 2048})),
       half(sum(2048 * i, 2048) / 2048));
  CASE(int16_t, 1, ReduceXorSum(d, a[16], b, 1), int(x(16)) ^ int(y(0)));
  CASE(float, 48, (CumSum<float, kDown>(d, d, a, tmp, {3, 16})),
       sum(i % 16, (i / 16) + 1, 16));
  CASE(half, 48, CumSum(d, d[32], a, {2, 16}),
       sum(i < 16 ? 0 : 16, (i % 16) + 1));

  CASE(float, 70, ClampMin(d, a, tmp, 50, 70), std::fmax(x(i), 50));
  CASE(int16_t, 70, Xor(d, a, b, tmp, 70), int(x(i)) ^ int(y(i)));
  CASE(float, 70, (Adds(b, b, 2, 70), Fmod(d, a, b, 70), Adds(b, b, -2, 70)),
       std::fmod(x(i), y(i) + 2));
  CASE(int32_t, 300, Power(d, 3, b, tmp, 300), std::pow(3, y(i)));

  inputA = [](int i) -> double { return i * 37 % 101 > 20; };
  CASE(uint8_t, 70, (ReduceAll<uint8_t, RA>(d, a, tmp, DIMS(3, 70), true)),
       least(i, 3, 96));
  // The extreme of a long row may be in any of its pieces.
  inputA = [](int i) -> double { return i == 5000 ? 3 : i == 20 ? -3 : 1; };
  CASE(float, 1, (ReduceMax<float, AR>(d, a, DIMS(1, 6000), true)), 3);
  CASE(float, 1, (ReduceMin<float, AR>(d, a, DIMS(1, 6000), true)), -3);
  CASE(float, 1, REUSING((ReduceMax<float, AR, true>), 1, 6000), 3);
  inputA = x;

  tolerance = 1e-6;
  CASE(float, 70, (Adds(d, a, 1, 70), Log2(d, d, 70)), std::log2(x(i) + 1));
  CASE(float, 70, (Exp<float, 12>(d, b, tmp, 70)), std::exp(y(i)));
  CASE(float, 1100, Tanh(d, b, tmp, 1100), std::tanh(y(i)));
  return report();
}
