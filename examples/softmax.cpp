//===- softmax.cpp - Softmax over the rows of a matrix --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host computes the tiling of a few rows, and each block takes its share of
// the matrix that many rows at a time. Run it with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>
#include <vector>

using asc::TPosition;

[[asc::kernel]] void softmax(const float *x, float *y, int64_t tilesPerBlock,
                             int64_t scratchBytes,
                             asc::adv::SoftmaxTiling tiling) {
  const int64_t tile = tiling.src_size;
  const int64_t start = tile * tilesPerBlock * asc::get_block_idx();
  asc::GlobalTensor gx(x + start, tile * tilesPerBlock);
  asc::GlobalTensor gy(y + start, tile * tilesPerBlock);

  asc::TPipe pipe;
  asc::TQue<TPosition::VECIN> in;
  asc::TQue<TPosition::VECOUT> out;
  asc::TBuf<TPosition::VECCALC> scratch;
  pipe.init_buffer(in, 2, tile * 4);
  pipe.init_buffer(out, 2, tile * 4);
  pipe.init_buffer(scratch, scratchBytes);

  for (int64_t i = 0; i < tilesPerBlock; ++i) {
    auto src = in.alloc_tensor<float>();
    asc::data_copy(src, gx[i * tile], tile);
    in.enque(src);

    src = in.deque<float>();
    src.set_shape_info(asc::ShapeInfo({tiling.src_m, tiling.src_k}));
    auto dst = out.alloc_tensor<float>();
    asc::adv::softmax(dst, src, tiling, scratch.get<uint8_t>());
    out.enque(dst);
    in.free_tensor(src);

    dst = out.deque<float>();
    asc::data_copy(gy[i * tile], dst, tile);
    out.free_tensor(dst);
  }
}

int main() {
  constexpr int64_t rows = 512, columns = 1000, tileRows = 8, blocks = 8;
  std::vector<float> x(rows * columns), y(x.size());
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = static_cast<float>(i % 101) / 10 - 5;

  const asc::host::Shape tile = {tileRows, columns};
  const uint32_t scratchBytes =
      asc::host::get_softmax_max_tmp_size(tile, sizeof(float), false);
  asc::adv::SoftmaxTiling tiling;
  asc::host::softmax_tiling_func(tile, sizeof(float), scratchBytes, tiling);
  const asc::DeviceBuffer deviceX(x.data(), x.size());
  asc::DeviceBuffer<float> deviceY(y.size());
  asc::launch(softmax, blocks, deviceX.data(), deviceY.data(),
              rows / tileRows / blocks, scratchBytes, tiling);
  deviceY.copy_to(y.data());

  for (size_t row = 0; row < x.size(); row += columns) {
    double sum = 0;
    for (size_t i = row; i < row + columns; ++i)
      sum += std::exp(double{x[i]});
    for (size_t i = row; i < row + columns; ++i) {
      const double expected = std::exp(double{x[i]}) / sum;
      if (!(std::abs(y[i] - expected) <= 1e-5 * expected)) {
        std::printf("softmax: y[%zu] is %g, expected %g\n", i, y[i], expected);
        return 1;
      }
    }
  }
  std::printf("softmax: all %zu results are correct\n", y.size());
}
