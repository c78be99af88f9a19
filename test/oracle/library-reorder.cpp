// The calls of <asc/adv.h> that sort, filter and move elements give what scalar
// code gives.
//
// RUN: %asc_cxx -std=c++20 -Wall -Wextra -Werror %s -o %t && %t
// RUN: %asc_checked -std=c++20 %s -o %t.checked && %t.checked
// RUN: %asc_device -std=c++20 %s -o %t.device && %on_device %t.device

#include <asc/adv.h>

#include "../ascendc/Inputs/row_harness.h"

#include <algorithm>
#include <numeric>

namespace adv = asc::adv;

static double x(int i) { return input(0, i); }
static double y(int i) { return input(1, i); }

/// The column with that rank in a row of 160, in which some values are equal.
static int ranked(int row, int rank, double sign) {
  std::vector<int> order(160);
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](int i) {
    return std::pair(-sign * x((160 * row) + i), i);
  };
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return key(a) < key(b); });
  return order[rank];
}

static void topk() {
  fill<float>(0), fill<int32_t>(1, [](int i) { return 1000 + i; });
  fill<uint8_t>(2, [](int i) { return i == 1; });
  RUN(16 * 160, 160,
      adv::topk(F(3), AS(int32_t, 4), F(0), 2, o.tiling, 5, {}, o.tmp);
      adv::TopkOptions options; options.is_largest = false;
      options.packs_results = options.has_indices_per_row = true;
      options.indices = AS(int32_t, 1); options.finished = AS(bool, 2);
      adv::topk(F(5), AS(int32_t, 6), F(0), 3, o.tiling, 5, options));
  EXPECT(float, 3, 13,
         i % 8 < 5 ? x((i / 8 * 160) + ranked(i / 8, i % 8, 1)) : NAN);
  EXPECT(int32_t, 4, 13, i % 8 < 5 ? ranked(i / 8, i % 8, 1) : NAN);
  const auto least = [](int i) {
    return (i / 5 * 160) + ranked(i / 5, i % 5, -1);
  };
  EXPECT(float, 5, 15, x(least(i)));
  EXPECT(int32_t, 6, 15, i / 5 == 1 ? -1 : 1000 + least(i));
}

static void padding() {
  fill<half>(0), fill<half>(1);
  RUN(0, 21, adv::broadcast<0>(H(2), H(0), {3, o.tiling}, {1, o.tiling}),
      adv::broadcast<1>(H(3), H(0), {3, o.tiling}, {3, 1}),
      adv::pad(H(4), H(0), {3, o.tiling, 22}, 1, 2, 9),
      adv::pad(H(5), H(0), {3, o.tiling, 32}, 0, 4, 9),
      adv::unpad(H(1), H(1), {3, o.tiling, 32}));
  EXPECT(half, 2, 63, x(i % 21));
  EXPECT(half, 3, 63, x(i / 21));
  EXPECT(half, 4, 72,
         i % 24 >= 1 && i % 24 < 22 ? x((i / 24 * 22) + (i % 24) - 1) : 9);
  EXPECT(half, 5, 96, i % 32 >= 21 && i % 32 < 25 ? 9 : x(i));
  EXPECT(half, 1, 63, y((i / 21 * 32) + (i % 21)));
}

static void filters() {
  const auto byte = [](int i) { return i % 3 != 0; };
  const auto bits = [](int i) { return (i * 73) & 255; };
  const auto bit = [&](int i) { return bits(i / 8) >> (i % 8) & 1; };
  fill<float>(0), fill<uint8_t>(1, byte), fill<uint8_t>(2, bits);
  using Mask = adv::DropoutMask;
  RUN(0, (adv::MaskedShape{3, 24, 32}),
      adv::dropout(F(3), F(0), AS(uint8_t, 1), 0.5, o.tiling),
      adv::dropout(F(4), F(0), AS(uint8_t, 2), 0.5, o.tiling, Mask::BITS),
      adv::dropout(F(5), F(0), AS(uint8_t, 2), 0.25, o.tiling,
                   Mask::DENSE_BITS),
      adv::select_with_bytes_mask(F(6), F(0), 9, AS(uint8_t, 1), o.tiling),
      adv::select_with_bytes_mask(F(7), 9, F(0), AS(uint8_t, 1), o.tiling));
  const auto marked = [&](int i) { return byte((i / 24 * 32) + (i % 24)); };
  EXPECT(float, 3, 72, 2 * x(i) * marked(i));
  EXPECT(float, 4, 72, 2 * x(i) * bit((i / 24 * 256) + (i % 24)));
  EXPECT(float, 5, 72, 4 * x(i) * bit(i));
  EXPECT(float, 6, 72, marked(i) ? 9 : x(i));
  EXPECT(float, 7, 72, marked(i) ? x(i) : 9);
}

static void formats() {
  using asc::DataFormat;
  fill<int16_t>(0, [](int i) { return i + 1; });
  RUN(0, (adv::VolumeShape{2, 3, 2, 5}), const auto src = AS(int16_t, 0);
      adv::transpose(AS(int16_t, 1), src, 3, o.tiling.plane);
      adv::transpose_heads(AS(int16_t, 2), src,
                           asc::TransposeType::TRANSPOSE_NZ2ND_012_WITHOUT_N,
                           {1, 3, 16, 20});
      adv::trans_data<DataFormat::NCDHW, DataFormat::NDC1HWC0>(AS(int16_t, 3),
                                                               src, o.tiling);
      adv::trans_data<DataFormat::NDC1HWC0, DataFormat::NCDHW>(
          AS(int16_t, 4), AS(int16_t, 3), o.tiling));
  const auto transposed = [](int i) { return 1 + (i % 3 * 5) + (i / 3); };
  EXPECT(int16_t, 1, 15, transposed(i));
  // Each head is two strips of 16 by 16.
  const auto inHeads = [](int row, int column) {
    return 1 + (column / 20 * 512) + (column % 20 / 16 * 256) + (16 * row) +
           (column % 20 % 16);
  };
  EXPECT(int16_t, 2, 1024, i % 64 < 60 ? inHeads(i / 64, i % 64) : 0);
  EXPECT(int16_t, 3, 320,
         i % 16 < 3 ? 1 + (i / 160 * 96) + (i % 16 * 32) + (i / 80 % 2 * 16) +
                          (i / 16 % 5)
                    : 0);
  EXPECT(int16_t, 4, 192, i % 16 < 5 ? i + 1 : 0);
}

int main() {
  topk();
  padding();
  filters();
  formats();
  return report();
}
