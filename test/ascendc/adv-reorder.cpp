// The high-level calls of Ascend C that sort, filter and move elements.
// RUN: %asc_checked -std=c++20 -Wall -Wextra -Werror %s -o %t && %t | FileCheck %s
// RUN: %asc_device -std=c++20 %s -o %t.device && %on_device %t.device | FileCheck %s
// CHECK: {{^}}0 of {{[1-9][0-9]*}} differ

#include "Inputs/adv_harness.h"
#include "tiling/tiling_api.h"

#include <algorithm>
#include <numeric>

using namespace AscendC;

static_assert(sizeof(TopkTiling) == 112 && sizeof(PadTiling) == 104 &&
              sizeof(UnPadTiling) == 32 &&
              sizeof(ConfusionTransposeTiling) == 72);

/// The values of two rows of 96, then their indices as floats.
static void leastEight(const Operands<float> &o) {
  const auto indices = o.d[16].ReinterpretCast<int32_t>();
  TopK(o.d, indices, o.a, {}, {}, o.tmp, 8, {}, {2, int32_t(96 + o.zero), 96},
       false);
  Cast(o.d[16], indices, RoundMode::CAST_NONE, 16);
}

static double rankedEight(int i) {
  const int first = i % 16 / 8 * 96;
  std::vector<int> order(96);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int p, int q) {
    return std::pair(inputA(first + p), p) < std::pair(inputA(first + q), q);
  });
  return i < 16 ? inputA(first + order[i % 8]) : order[i % 8];
}

/// The host has put the type and the tiling into `b`.
static void transposeAsTold(const Operands<int32_t> &o) {
  PipeBarrier<PIPE_ALL>();
  ConfusionTransposeTiling tiling;
  tiling.param1 = o.b.GetValue(1);
  tiling.param2 = o.b.GetValue(2);
  tiling.param3 = o.b.GetValue(3);
  tiling.param4 = o.b.GetValue(4);
  tiling.param6 = o.b.GetValue(6);
  tiling.param7 = o.b.GetValue(7);
  Transpose(o.d, o.a, TransposeType(o.b.GetValue(0)), tiling);
}

/// Two batches of three heads of 16 by 20, which is padded to 32, or as one
/// matrix to 64.
static void checkTransposes() {
  static uint32_t words[18];
  inputA = [](int i) -> double { return i + 1; };
  inputB = [](int i) -> double { return words[i % 18]; };
  const auto strips = [](int matrix, int width, int rows, int row, int column) {
    return (matrix * width * rows) + (column / 16 * 16 * rows) + (row * 16) +
           (column % 16);
  };
  for (int type = 1; type <= 7; ++type) {
    ConfusionTransposeTiling tiling;
    GetTransposeTilingInfo(
        TensorShape(type == 7 ? std::vector<int64_t>{16, 32}
                              : std::vector<int64_t>{2, 3, 16, 20}),
        0, 4, type, tiling);
    __builtin_memcpy(words, &tiling, sizeof(words));
    words[0] = type;
    std::vector<int> want(type == 7 ? 512 : 2 * 16 * (type < 5 ? 96 : 64));
    for (int k = 0; k < (type == 7 ? 0 : 2 * 3 * 16 * 32); ++k) {
      const int b = k / 1536, n = k / 512 % 3, s = k / 32 % 16, e = k % 32;
      const int apart = strips((b * 3) + n, 32, 16, s, e),
                joined = strips(b, 64, 16, s, (n * 20) + e);
      const int places[] = {(((((b * 16) + s) * 3) + n) * 32) + e,
                            strips((b * 16) + s, 32, 3, n, e),
                            apart,
                            k,
                            (((b * 16) + s) * 64) + (n * 20) + e,
                            joined};
      if (type <= 2 || e < 20)
        want[places[type - 1]] = 1 + (type == 3 || type == 4 ? joined : apart);
    }
    CASE(int32_t, int(want.size()), transposeAsTold(operands),
         type == 7 ? (i % 16 * 32) + (i / 16) + 1 : want[i]);
  }
}

static constexpr TransDataConfig kToFractals = {DataFormat::NCDHW,
                                                DataFormat::FRACTAL_Z_3D};

static void toFractals(const Operands<int16_t> &o) {
  const auto from = MakeLayout(MakeShape(2, 3, 2, 1, 5), MakeStride());
  const auto to = MakeLayout(MakeShape(2, 1, 1, 5, 1, 16, 16), MakeStride());
  TransData<kToFractals>(
      o.d, o.a, TransDataParams<decltype(from), decltype(to)>{from, to});
}

int main() {
  const auto x = inputA, y = inputB;
  CASE(float, 32, leastEight(operands), rankedEight(i));
  CASE(int16_t, 32, Pad(d, a, {1, 2, 9}, {2, 13, 13}),
       i % 16 >= 1 && i % 16 < 14 ? x((i / 16 * 13) + (i % 16) - 1) : 9);
  CASE(float, 15, UnPad(d, a, {0, 3}, tmp, {3, 8}), x((i / 5 * 8) + (i % 5)));
  CASE(half, 32,
       (Select<half, uint16_t, false>(d, 5, a, b.ReinterpretCast<uint16_t>(),
                                      tmp, {2, 16, 32})),
       y((i / 16 * 32) + (i % 16)) == 0 ? 5 : x(i));
  CASE(int16_t, 2560, toFractals(operands),
       i % 16 < 3 && i / 16 % 16 < 2 ? x((i / 16 % 16 * 96) + (i % 16 * 32) +
                                         (i / 1280 * 16) + (i / 256 % 5))
                                     : 0);

  // Every fourth byte of the mask is 0x3f, after a 0x80 and two of 0.
  inputB = [](int) { return 1.0; };
  CASE(float, 64,
       DropOut(d, a, b.ReinterpretCast<uint8_t>(), 0.5f, {1, 64, 8 + zero}),
       i % 32 >= 23 && i % 32 < 30 ? 2 * x(i) : 0);
  checkTransposes();
  return report();
}
