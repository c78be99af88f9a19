//===- top_k.cpp - The greatest elements of each row ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block takes a row. It sorts the row tile by tile, and merges the head of
// each tile into the best so far. Run it with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

constexpr uint32_t k = 32;
constexpr uint32_t tile = 1024;

// The k greatest of each row and their columns, the lowest first among ties.
// `columns` is a multiple of `tile`.
[[asc::kernel]] void topK(const float *x, float *values, uint32_t *indices,
                          uint32_t columns) {
  const int64_t row = asc::get_block_idx();
  asc::GlobalTensor gx(x + row * columns, columns);
  asc::GlobalTensor gValues(values + row * k, k);
  asc::GlobalTensor gIndices(indices + row * k, k);

  // A sort gives records of a score and an index.
  asc::LocalTensorAuto<float> scores(tile);
  asc::LocalTensorAuto<uint32_t> index(tile);
  asc::LocalTensorAuto<float> sorted(asc::get_sort_len<float>(tile));
  asc::LocalTensorAuto<float> scratch(asc::get_sort_len<float>(tile));
  asc::LocalTensorAuto<float> best(asc::get_sort_len<float>(k));

  for (uint32_t i = 0; i < tile; ++i)
    index.set_value(i, i);
  const auto signedIndex = index.reinterpret_as<int32_t>();

  for (uint32_t start = 0; start < columns; start += tile) {
    asc::data_copy(scores, gx[start], tile);
    asc::sort(sorted, scores, index, scratch, tile / 32, /*is_full_sort=*/true);
    asc::MrgSort4Info lists;
    lists.valid_bit = 0b11;
    lists.element_lengths[0] = start == 0 ? 0 : k;
    lists.element_lengths[1] = k;
    asc::mrg_sort(scratch, {best, sorted}, lists);
    asc::data_copy(best, scratch, best.get_size());
    asc::adds(signedIndex, signedIndex, tile, tile);
  }

  asc::adv::extract(scores, index, best, k / 32);
  asc::data_copy(gValues, scores, k);
  asc::data_copy(gIndices, index, k);
}

int main() {
  constexpr uint32_t rows = 16, columns = 8 * tile;
  std::vector<float> x(size_t{rows} * columns);
  std::mt19937 random;
  for (float &score : x)
    score = static_cast<float>(random() % 4000) / 8 - 250;

  const asc::DeviceBuffer deviceX(x.data(), x.size());
  asc::DeviceBuffer<float> deviceValues(size_t{rows} * k);
  asc::DeviceBuffer<uint32_t> deviceIndices(size_t{rows} * k);
  asc::launch(topK, rows, deviceX.data(), deviceValues.data(),
              deviceIndices.data(), columns);
  float values[rows][k];
  uint32_t indices[rows][k];
  deviceValues.copy_to(&values[0][0]);
  deviceIndices.copy_to(&indices[0][0]);

  std::vector<uint32_t> order(columns);
  for (uint32_t row = 0; row < rows; ++row) {
    const float *scores = &x[size_t{row} * columns];
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
      return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
    });
    for (uint32_t i = 0; i < k; ++i) {
      if (indices[row][i] != order[i] || values[row][i] != scores[order[i]]) {
        std::printf("top_k: place %u of row %u is %g from column %u, expected "
                    "%g from column %u\n",
                    i, row, values[row][i], indices[row][i], scores[order[i]],
                    order[i]);
        return 1;
      }
    }
  }
  std::printf("top_k: the %u greatest of all %u rows are correct\n", k, rows);
}
