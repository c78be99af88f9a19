// Other blocks and launches see only what the source copies out, in the order
// of its barriers, and cannot change what a block has copied in.
//
// RUN: %asc_cxx %s -o %t && env ASC_THREADS=2 %t

#include "../exec/Inputs/Expect.h"
#include "Inputs/Talk.h"

#include <algorithm>
#include <vector>

using namespace asc;

constexpr int kColumns = 512, kTile = 8 * kColumns;

/// All blocks sum into one tile, and then copy it to one of their own.
[[asc::kernel]] void accumulate(const float *x, float *shared, float *own,
                                int steps) {
  const LocalTensorAuto<float> terms(kTile), sums(kTile);
  data_copy(terms, GlobalTensor(x), kTile);
  duplicate(sums, static_cast<float>(get_block_idx()), kTile);
  for (int step = 0; step < steps; ++step)
    for (int at = 0; at < kTile; at += kColumns)
      add(sums[at], sums[at], terms[at], kColumns);
  data_copy(GlobalTensor(shared), sums, kTile);
  for (int at = 0; at < kTile; at += kColumns)
    data_copy(GlobalTensor(own)[(get_block_idx() * kTile) + at], sums[at],
              kColumns);
}

static void checkBlocksThatOverlap() {
  constexpr int kBlocks = 16, kSteps = 16;
  const std::vector<float> x(kTile, 100);
  std::vector<float> shared(kTile), own(size_t{kBlocks} * kTile);
  for (int round = 0; round < 200; ++round) {
    launch(accumulate, kBlocks, x.data(), shared.data(), own.data(), kSteps);
    for (const float sum : shared)
      EXPECT(sum >= 100 * kSteps && sum < (100 * kSteps) + kBlocks);
    for (int at = 0; at < kBlocks * kTile; ++at) {
      const int block = at / kTile;
      EXPECT_EQ(own[at], (100 * kSteps) + block);
    }
  }
}

[[asc::kernel]] void failsMidway(const float *x, float *z, int rows) {
  const LocalTensorAuto<float> in(kTile), out(kTile);
  data_copy(in, GlobalTensor(x), kTile);
  for (int row = 0; row < rows; ++row) {
    const int share = 60 / (3 - row);
    adds(out[row * kColumns], in[row * kColumns], share, kColumns);
  }
  data_copy(GlobalTensor(z), out, kTile);
}

static void checkFault() {
  const std::vector<float> x(kTile, 1);
  std::vector<float> z(kTile);
  EXPECT(try_launch(failsMidway, 1, x.data(), z.data(), 8).has_value());
  EXPECT_EQ(std::count(z.begin(), z.end(), 0.0f), kTile);
}

/// Writes so much that its stores bypass the caches. It waits for nobody.
[[asc::kernel]] void produce(int32_t *data, int32_t *ready, int tiles,
                             int32_t value) {
  const LocalTensorAuto<int32_t> tile(kTile), flag(8);
  for (int index = 0; index < tiles; ++index) {
    duplicate(tile, value, kTile);
    data_copy(GlobalTensor(data)[index * kTile], tile, kTile);
    duplicate(flag, index + 1, 8);
    pipe_barrier(PipeID::PIPE_MTE3);
    data_copy(GlobalTensor(ready), flag, 8);
  }
}

[[asc::kernel]] void consume(int32_t *data, int32_t *ready, int tiles,
                             int32_t value, int32_t *stale) {
  for (int seen = 0; seen < tiles;) {
    seen = Talk::look(Talk::Line(ready));
    if (seen > 0)
      *stale += Talk::look(Talk::Line(data)[(seen * kTile) - 1]) != value;
  }
}

static void checkFlagAfterData() {
  constexpr int kTiles = 1024;
  DeviceBuffer<int32_t> data(size_t{kTiles} * kTile);
  Stream stream;
  int32_t stale = 0;
  for (int round = 1; round <= 20; ++round) {
    DeviceBuffer<int32_t> ready(16);
    stream.launch(produce, 1, data.data(), ready.data(), kTiles, round);
    launch(consume, 1, data.data(), ready.data(), kTiles, round, &stale);
    stream.synchronize();
  }
  EXPECT_EQ(stale, 0);
}

int main() {
  checkBlocksThatOverlap();
  checkFault();
  checkFlagAfterData();
}
