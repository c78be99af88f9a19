//===- rmsnorm.cpp - RMSNorm of half-precision rows -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each tile is normalised in place. The call is given no scratch, so it takes
// the part of UB above the automatic tensors. Run it with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>
#include <vector>

using asc::half;

constexpr int64_t kTileRows = 8, kColumns = 1024, kTile = kTileRows * kColumns;
constexpr float kEpsilon = 0x1p-14f;

[[asc::kernel]] void rmsnorm(const half *x, const half *weights, half *y,
                             int64_t perBlock, asc::adv::RmsNormTiling tiling) {
  const int64_t start = perBlock * asc::get_block_idx();
  asc::GlobalTensor gx(x + start, perBlock);
  asc::GlobalTensor gy(y + start, perBlock);
  asc::LocalTensorAuto<half> gamma(kColumns), rows(kTile);
  asc::data_copy(gamma, asc::GlobalTensor(weights, kColumns), kColumns);
  for (int64_t i = 0; i < perBlock; i += kTile) {
    asc::data_copy(rows, gx[i], kTile);
    asc::adv::rmsnorm(rows, rows, gamma, kEpsilon, tiling);
    asc::data_copy(gy[i], rows, kTile);
  }
}

int main() {
  constexpr int64_t size = 512 * kColumns, blocks = 8;
  std::vector<half> x(size), gamma(kColumns), y(size);
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = static_cast<half>(static_cast<float>(i % 101) / 10 - 5);
  for (size_t i = 0; i < gamma.size(); ++i)
    gamma[i] = static_cast<half>(static_cast<float>(i % 7) / 4 + 0.5f);

  const asc::host::Shape tile = {1, kTileRows, kColumns};
  uint32_t most = 0, least = 0;
  asc::adv::RmsNormTiling tiling;
  if (!asc::host::get_rmsnorm_max_min_tmp_size(tile, sizeof(half), most,
                                               least) ||
      !asc::host::get_rmsnorm_tiling_info(tile, tile, most, sizeof(half),
                                          tiling)) {
    std::printf("rmsnorm: the tile has no tiling\n");
    return 1;
  }
  const asc::DeviceBuffer deviceX(x.data(), x.size());
  const asc::DeviceBuffer deviceGamma(gamma.data(), gamma.size());
  asc::DeviceBuffer<half> deviceY(y.size());
  asc::launch(rmsnorm, blocks, deviceX.data(), deviceGamma.data(),
              deviceY.data(), size / blocks, tiling);
  deviceY.copy_to(y.data());

  for (size_t row = 0; row < x.size(); row += kColumns) {
    double squares = 0;
    for (size_t i = row; i < row + kColumns; ++i)
      squares += static_cast<double>(x[i]) * static_cast<double>(x[i]);
    const double root = std::sqrt(squares / kColumns + kEpsilon);
    for (size_t i = row; i < row + kColumns; ++i) {
      const auto actual = static_cast<double>(y[i]);
      const double expected = static_cast<double>(x[i]) / root *
                              static_cast<double>(gamma[i - row]);
      if (!(std::abs(actual - expected) <= 1e-3 * std::abs(expected))) {
        std::printf("rmsnorm: y[%zu] is %g, expected %g\n", i, actual,
                    expected);
        return 1;
      }
    }
  }
  std::printf("rmsnorm: all %zu results are correct\n", y.size());
}
