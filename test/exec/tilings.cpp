// The tilings have the vendor's layout, and the host computes its numbers. That
// needs no plugin.
//
// RUN: %clangxx -Wall -Wextra -Werror %s -o %t && %t
// RUN: %gxx -fsyntax-only -Wall -Wextra -Werror -I%asc_prefix/include %s

#include "Inputs/Expect.h"

#include <asc/host/tiling.h>

#include <cstring>
#include <vector>

using namespace asc::adv;
using namespace asc::host;

static_assert(offsetof(SoftmaxTiling, src_m) == 0);
static_assert(offsetof(SoftmaxTiling, src_k) == 4);
static_assert(offsetof(SoftmaxTiling, src_size) == 8);
static_assert(offsetof(SoftmaxTiling, out_max_m) == 12);
static_assert(offsetof(SoftmaxTiling, out_max_k) == 16);
static_assert(offsetof(SoftmaxTiling, out_max_size) == 20);
static_assert(offsetof(SoftmaxTiling, split_m) == 24);
static_assert(offsetof(SoftmaxTiling, split_k) == 28);
static_assert(offsetof(SoftmaxTiling, split_size) == 32);
static_assert(offsetof(SoftmaxTiling, reduce_m) == 36);
static_assert(offsetof(SoftmaxTiling, reduce_k) == 40);
static_assert(offsetof(SoftmaxTiling, reduce_size) == 44);
static_assert(offsetof(SoftmaxTiling, range_m) == 48);
static_assert(offsetof(SoftmaxTiling, tail_m) == 52);
static_assert(offsetof(SoftmaxTiling, tail_split_size) == 56);
static_assert(offsetof(SoftmaxTiling, tail_reduce_size) == 60);
static_assert(offsetof(RmsNormTiling, b_length) == 0);
static_assert(offsetof(RmsNormTiling, s_length) == 4);
static_assert(offsetof(RmsNormTiling, h_length) == 8);
static_assert(offsetof(RmsNormTiling, original_h_length) == 12);
static_assert(offsetof(RmsNormTiling, reciprocal_of_h_length) == 16);
static_assert(offsetof(RmsNormTiling, main_bsh_length) == 20);
static_assert(offsetof(RmsNormTiling, main_bs_length) == 24);
static_assert(offsetof(RmsNormTiling, main_bs_length_align) == 28);
static_assert(offsetof(RmsNormTiling, loop_round) == 32);
static_assert(offsetof(RmsNormTiling, input_tail_pos) == 36);
static_assert(offsetof(RmsNormTiling, tail_bsh_length) == 40);
static_assert(offsetof(RmsNormTiling, tail_bs_length) == 44);

template <typename Tiling>
static bool same(const Tiling &actual, const Tiling &expected) {
  return std::memcmp(&actual, &expected, sizeof(Tiling)) == 0;
}

static uint32_t softmaxPass(int m, size_t k, int64_t rowsThatFit) {
  SoftmaxTiling tiling;
  const bool fits = softmax_tiling_func(
      {m, k}, 4, rowsThatFit * get_softmax_min_tmp_size({m, k}, 4, false),
      tiling);
  EXPECT_EQ(fits, tiling.split_m > 0);
  return tiling.split_m;
}

static void testSoftmax() {
  EXPECT_EQ(get_softmax_min_tmp_size({3, 7, 48}, 2, false), 4 * (16 + 48 + 64));
  EXPECT_EQ(get_softmax_max_tmp_size(std::vector<int>{3, 7, 48}, 4, false),
            21 * 4 * (8 + 48 + 64));
  SoftmaxTiling tiling;
  EXPECT(softmax_tiling_func({3, 7, 48}, 2, 19 * 512 + 511, tiling));
  EXPECT(same(tiling, {21, 48, 1008, 21, 16, 336, 16, 48, 768, 16, 16, 256, 1,
                       5, 240, 80}));

  EXPECT_EQ(softmaxPass(21, 48, 0), 0);
  EXPECT_EQ(softmaxPass(21, 48, 7), 7);
  EXPECT_EQ(softmaxPass(21, 48, 99), 21);
  EXPECT_EQ(softmaxPass(80, 64, 39), 16);
  EXPECT_EQ(softmaxPass(64, 1024, 64), 8);

  EXPECT_EQ(get_softmax_min_tmp_size({4, 0}, 4), 0);
  EXPECT_EQ(get_softmax_min_tmp_size({-4, -8}, 4), 0);
  EXPECT_EQ(get_softmax_max_tmp_size({1 << 30, 1 << 30, 1 << 30}, 4), 0);
  EXPECT(!softmax_tiling_func({4, 8}, 0, 9999, tiling));
}

static void testRmsNorm() {
  uint32_t most = 0, least = 0;
  EXPECT(get_rmsnorm_max_min_tmp_size({3, 7, 32}, 2, most, least));
  EXPECT_EQ(most, 4 * (2 * 21 * 32 + 32));
  EXPECT_EQ(least, 4 * (2 * 32 + 8));
  EXPECT(!get_rmsnorm_max_min_tmp_size({3, 7, 32}, 2, most, least, true));
  EXPECT(!get_rmsnorm_max_min_tmp_size({7, 32}, 2, most, least));

  RmsNormTiling tiling;
  const auto fill = [&](int64_t floats) {
    return get_rmsnorm_tiling_info({3, 7, 32}, {3, 7, 20}, 4 * floats, 2,
                                   tiling);
  };
  EXPECT(fill(9 * 64 + 16));
  EXPECT(same(tiling, {3, 7, 32, 20, 0.05f, 288, 9, 16, 2, 576, 96, 3}));
  EXPECT(fill(9 * 64 + 15) && tiling.main_bs_length == 8);
  EXPECT(fill(72) && tiling.main_bs_length == 1);
  EXPECT(!fill(71));

  const Shape tall = {1, 400, 64};
  EXPECT(get_rmsnorm_tiling_info(tall, tall, 4 * 65 * 303, 4, tiling));
  EXPECT_EQ(tiling.main_bs_length, 255);
  EXPECT(get_rmsnorm_tiling_info(tall, tall, 4 * 65 * 303, 4, tiling, true));
  EXPECT_EQ(tiling.main_bs_length, 296);
  EXPECT(!get_rmsnorm_tiling_info(tall, {400, 1, 64}, 9999, 4, tiling));
  EXPECT(!get_rmsnorm_tiling_info(tall, {1, 400, 65}, 9999, 4, tiling));
  EXPECT(!get_rmsnorm_tiling_info({1, 1, 12}, {1, 1, 12}, 9999, 4, tiling));
}

int main() {
  testSoftmax();
  testRmsNorm();
}
