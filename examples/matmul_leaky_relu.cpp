//===- matmul_leaky_relu.cpp - A product with bias and LeakyReLU ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A mixed kernel. Each vector core has its cube core multiply a share of the
// matrices, and applies LeakyReLU to each tile as it arrives in UB. Run it with
// scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

using asc::CubeFormat;
using asc::half;
using asc::TPosition;
using asc::adv::MatmulType;

constexpr float kSlope = 0.01f;

[[asc::kernel, asc::mix]] void matmulLeakyRelu(const half *a, const half *b,
                                               const float *bias, float *c,
                                               asc::adv::TCubeTiling tiling) {
  using Input = MatmulType<TPosition::GM, CubeFormat::ND, half>;
  asc::adv::Matmul<Input, Input,
                   MatmulType<TPosition::VECIN, CubeFormat::ND_ALIGN, float>,
                   MatmulType<TPosition::GM, CubeFormat::ND, float>>
      mm;
  asc::TPipe pipe;
  asc::adv::register_matmul(pipe, asc::get_sys_workspace(), mm, tiling);

  // Only the vector cores get here, and the block index counts them.
  if (asc::get_block_idx() >= tiling.used_core_num)
    return;
  const int64_t m = tiling.m, n = tiling.n, k = tiling.k_a;
  const int64_t sharesOfM = ((m - 1) / tiling.single_core_m) + 1;
  const int64_t row = asc::get_block_idx() % sharesOfM * tiling.single_core_m;
  const int64_t column =
      asc::get_block_idx() / sharesOfM * tiling.single_core_n;
  mm.set_tail(std::min<int64_t>(tiling.single_core_m, m - row),
              std::min<int64_t>(tiling.single_core_n, n - column));
  mm.set_tensor_a(asc::GlobalTensor(a, m * k)[row * k]);
  mm.set_tensor_b(asc::GlobalTensor(b, k * n)[column]);
  mm.set_bias(asc::GlobalTensor(bias, n)[column]);
  const auto share = asc::GlobalTensor(c, m * n)[(row * n) + column];

  asc::TQue<TPosition::VECOUT> out;
  pipe.init_buffer(out, 2, int64_t{4} * tiling.base_m * tiling.base_n);
  while (mm.iterate()) {
    const asc::adv::MatrixOffset at = mm.get_offset_c();
    auto tile = out.alloc_tensor<float>();
    mm.get_tensor_c(tile, 0, /*en_sequential_write=*/true);
    // ND_ALIGN pads each row to 32 bytes.
    asc::leaky_relu(tile, tile, kSlope, at.height * ((at.width + 7) / 8 * 8));
    out.enque(tile);

    tile = out.deque<float>();
    const int64_t first =
        (at.row * tiling.base_m * n) + (at.col * tiling.base_n);
    asc::data_copy_pad(share[first], tile,
                       {at.height, at.width * 4, 0, (n - at.width) * 4});
    out.free_tensor(tile);
  }
  mm.end();
}

int main() {
  constexpr int m = 500, n = 333, k = 200, blocks = 4;
  std::vector<half> a(size_t{m} * k), b(size_t{k} * n);
  std::vector<float> bias(n), c(size_t{m} * n);
  for (size_t i = 0; i < a.size(); ++i)
    a[i] = static_cast<half>(static_cast<float>(i % 17) / 8 - 1);
  for (size_t i = 0; i < b.size(); ++i)
    b[i] = static_cast<half>(static_cast<float>(i % 13) / 4 - 1.5f);
  for (size_t i = 0; i < bias.size(); ++i)
    bias[i] = static_cast<float>(i % 7) - 3;

  namespace host = asc::host;
  host::MultiCoreMatmulTiling search(host::get_ascendc_platform());
  search.set_dim(2 * blocks);
  search.set_a_type(host::TPosition::GM, host::CubeFormat::ND,
                    host::DataType::DT_FLOAT16);
  search.set_b_type(host::TPosition::GM, host::CubeFormat::ND,
                    host::DataType::DT_FLOAT16);
  search.set_c_type(host::TPosition::VECIN, host::CubeFormat::ND_ALIGN,
                    host::DataType::DT_FLOAT);
  search.set_bias_type(host::TPosition::GM, host::CubeFormat::ND,
                       host::DataType::DT_FLOAT);
  search.set_shape(m, n, k);
  search.set_org_shape(m, n, k);
  search.enable_bias(true);
  // Two tiles must fit UB.
  search.set_fix_split(128, 128, -1);
  asc::adv::TCubeTiling tiling;
  if (search.get_tiling(tiling) != 0)
    return 1;
  const asc::DeviceBuffer deviceA(a.data(), a.size());
  const asc::DeviceBuffer deviceB(b.data(), b.size());
  const asc::DeviceBuffer deviceBias(bias.data(), bias.size());
  asc::DeviceBuffer<float> deviceC(c.size());
  asc::launch(matmulLeakyRelu, blocks, deviceA.data(), deviceB.data(),
              deviceBias.data(), deviceC.data(), tiling);
  deviceC.copy_to(c.data());

  for (size_t i = 0; i < c.size(); ++i) {
    double sum = bias[i % n];
    for (size_t j = 0; j < k; ++j)
      sum += static_cast<double>(a[(i / n * k) + j]) *
             static_cast<double>(b[(j * n) + (i % n)]);
    const double expected = sum < 0 ? sum * kSlope : sum;
    if (!(std::abs(c[i] - expected) <= 1e-5 * std::abs(expected))) {
      std::printf("matmul_leaky_relu: c[%zu] is %g, expected %g\n", i, c[i],
                  expected);
      return 1;
    }
  }
  std::printf("matmul_leaky_relu: all %zu results are correct\n", c.size());
}
