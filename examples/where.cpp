//===- where.cpp - A kernel with automatic tensors ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block walks its share of the input tile by tile. The compiler places the
// tensors in the core's local memory. Run it with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

// z = x < y ? x : y / 2
[[asc::kernel]] void where(const float *x, const float *y, float *z,
                           uint32_t perBlock) {
  constexpr uint32_t tile = 2048;
  const uint64_t start = uint64_t{perBlock} * asc::get_block_idx();
  asc::GlobalTensor gx(x + start, perBlock), gy(y + start, perBlock);
  asc::GlobalTensor gz(z + start, perBlock);
  for (uint32_t i = 0; i < perBlock; i += tile) {
    asc::LocalTensorAuto<float> a(tile), b(tile);
    asc::LocalTensorAuto<uint8_t> less(tile / 8);
    asc::data_copy(a, gx[i], tile);
    asc::data_copy(b, gy[i], tile);
    asc::compare(less, a, b, asc::CMPMODE::LT, tile);
    asc::muls(b, b, 0.5f, tile);
    asc::select(a, less, a, b, asc::SelMode::VSEL_TENSOR_TENSOR_MODE, tile);
    asc::data_copy(gz[i], a, tile);
  }
}

int main() {
  constexpr uint32_t n = 1 << 20;
  std::vector<float> x(n), y(n), z(n);
  for (uint32_t i = 0; i < n; ++i) {
    x[i] = static_cast<float>(i % 101) - 50;
    y[i] = static_cast<float>(i % 37) - 18;
  }

  const asc::DeviceBuffer deviceX(x.data(), x.size());
  const asc::DeviceBuffer deviceY(y.data(), y.size());
  asc::DeviceBuffer<float> deviceZ(z.size());
  asc::launch(where, 8, deviceX.data(), deviceY.data(), deviceZ.data(), n / 8);
  deviceZ.copy_to(z.data());

  for (uint32_t i = 0; i < n; ++i) {
    const float expected = x[i] < y[i] ? x[i] : y[i] / 2;
    if (z[i] != expected) {
      std::printf("where: z[%u] is %g, expected %g\n", i, z[i], expected);
      return 1;
    }
  }
  std::printf("where: all %u results are correct\n", n);
}
