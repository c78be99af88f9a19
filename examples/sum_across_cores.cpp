//===- sum_across_cores.cpp - Blocks that wait for each other -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Scales an array so that it sums to 1. Each block sums its part; then all wait
// for each other, and each adds up the partial sums for itself.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>
#include <vector>

constexpr int kBlocks = 48;
constexpr int kPerBlock = 4096;
/// Each partial sum has a cache line of its own.
constexpr int kSlot = 16;

[[asc::kernel]] void normalize(float *data, float *partials) {
  const int64_t block = asc::get_block_idx();
  asc::GlobalTensor mine(data + (block * kPerBlock), kPerBlock);
  asc::GlobalTensor sums(partials, int64_t{kBlocks} * kSlot);
  asc::LocalTensorAuto<float> x(kPerBlock), sum(kSlot), scratch(kSlot);
  asc::LocalTensorAuto<float> all(sums.get_size());

  asc::data_copy(x, mine, kPerBlock);
  asc::duplicate(sum, 0, kSlot);
  asc::reduce_sum(sum, x, scratch, kPerBlock);
  asc::data_copy(sums[block * kSlot], sum, kSlot);

  asc::sync_all();

  asc::data_copy(all, sums, sums.get_size());
  asc::reduce_sum(sum, all, scratch, sums.get_size());
  asc::muls(x, x, 1 / sum.get_value(0), kPerBlock);
  asc::data_copy(mine, x, kPerBlock);
}

int main() {
  std::vector<float> input(size_t{kBlocks} * kPerBlock);
  double total = 0;
  for (size_t i = 0; i < input.size(); ++i) {
    input[i] = static_cast<float>((i % 97) + 1);
    total += input[i];
  }

  asc::DeviceBuffer deviceData(input.data(), input.size());
  asc::DeviceBuffer<float> partials(size_t{kBlocks} * kSlot);
  asc::launch(normalize, kBlocks, deviceData.data(), partials.data());
  std::vector<float> data(input.size());
  deviceData.copy_to(data.data());

  for (size_t i = 0; i < data.size(); ++i) {
    const double expected = input[i] / total;
    if (!(std::abs(data[i] - expected) <= 1e-6 * expected)) {
      std::printf("normalize: element %zu is %g, not %g\n", i, data[i],
                  expected);
      return 1;
    }
  }
  std::printf("normalize: all %zu results are correct\n", data.size());
}
