// Blocks on different threads lose no atomic update, and atomics stay on until
// something turns them off.
//
// RUN: %asc_cxx -O1 %s -o %t && env ASC_THREADS=4 %t
// RUN: %asc_checked %s -o %t.checked
// RUN: env ASC_THREADS=4 %t.checked
// RUN: %asc_device %s -o %t.device
// RUN: %on_device ASC_THREADS=4 %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <vector>

using namespace asc;

constexpr int kCount = 1000;
constexpr int kTurns = 200;
constexpr int kBlocks = 48;

/// Odd blocks start one element later, so that rows overlap in part.
[[asc::kernel]] void accumulate(int32_t *sums) {
  LocalTensorAuto<int32_t> ones(kCount);
  duplicate(ones, 1, kCount);
  const GlobalTensor out(sums);
  set_atomic_add<int32_t>();
  for (int turn = 0; turn < kTurns; ++turn) {
    if (get_block_idx() % 2 == 0)
      data_copy(out, ones, kCount);
    else
      data_copy_pad(out[1], ones, {1, 4 * kCount});
  }
}

/// Copies 3 to each row of `data`, which holds 5.
[[asc::kernel]] void states(int32_t *data) {
  LocalTensorAuto<int32_t> threes(16), other(16);
  duplicate(threes, 3, 16);
  const GlobalTensor out(data);
  set_atomic_type<int32_t>();
  data_copy(out, threes, 16);

  set_atomic_max<float>();
  set_atomic_type<int32_t>();
  data_copy(out[16], threes, 16);

  // Copies into and within UB stay plain.
  set_atomic_add<int32_t>();
  data_copy(other, out[32], 16);
  data_copy(other, threes, 16);
  data_copy(out[32], other, 16);
  data_copy(out[48], threes, Nz2NdParamsFull{1, 1, 16, 1, 1, 16, 1});

  init_soc_state();
  data_copy(out[64], threes, 16);

  set_atomic_add<int32_t>();
  const TPipe pipe;
  data_copy(out[80], threes, 16);

  // The next launch starts without them.
  set_atomic_add<int32_t>();
}

int main() {
  std::vector<int32_t> sums(kCount + 2);
  launch(accumulate, kBlocks, sums.data());
  for (int i = 0; i <= kCount; ++i)
    EXPECT_EQ(sums[i], kTurns * (i % kCount == 0 ? kBlocks / 2 : kBlocks));
  EXPECT_EQ(sums.back(), 0);

  for (int run = 0; run < 2; ++run) {
    std::vector<int32_t> data(96, 5);
    launch(states, 1, data.data());
    const int32_t expected[] = {3, 5, 8, 8, 3, 3};
    for (int i = 0; i < 96; ++i)
      EXPECT_EQ(data[i], expected[i >> 4]);
  }
}
