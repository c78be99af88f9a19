//===- matmul_low_level.cpp - A tiled product on the cube cores -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// C = A * B for row-major matrices of any shape. Each tile of A and B goes from
// global memory to L1 and on to L0A or L0B; `mmad` adds their product to the
// sums in L0C, and `fixpipe` writes those out. Queues order the four pipes.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

using asc::half;
using asc::TPosition;

constexpr int64_t kTileM = 128, kTileN = 128, kTileK = 64;
/// A fractal is 16 by 16 halves.
constexpr int64_t kSide = 16, kFractal = kSide * kSide;

static int64_t divideUp(int64_t size, int64_t unit) {
  return (size + unit - 1) / unit;
}

/// Cuts `rows` by `columns` into fractals, which follow each other downwards.
template <class Queue>
static void copyIn(Queue &queue, const asc::GlobalTensor<const half> &from,
                   int64_t rows, int64_t columns, int64_t pitch) {
  const auto tile = queue.template alloc_tensor<half>();
  const int64_t height = divideUp(rows, kSide) * kSide;
  asc::data_copy(tile, from,
                 asc::Nd2NzParams{1, rows, columns, 0, pitch, height, 1, 0});
  queue.enque(tile);
}

/// Reorders the fractals so that they follow each other to the right. L0B also
/// wants each of them transposed.
template <class To, class From>
static void load(To &to, From &from, int64_t rows, int64_t columns,
                 bool transposes) {
  const int64_t down = divideUp(rows, kSide), across = divideUp(columns, kSide);
  auto source = from.template deque<half>();
  const auto target = to.template alloc_tensor<half>();
  for (int64_t i = 0; i < down; ++i)
    asc::load_data(target[i * across * kFractal], source[i * kFractal],
                   asc::LoadData2DParams{0, across, down, 0, 0, transposes});
  to.enque(target);
  from.free_tensor(source);
}

[[asc::kernel]] void matmul(const half *a, const half *b, float *c, int64_t m,
                            int64_t n, int64_t k) {
  const asc::GlobalTensor ga(a, m * k), gb(b, k * n);
  const asc::GlobalTensor gc(c, m * n);
  asc::TPipe pipe;
  asc::TQue<TPosition::A1, 1> a1;
  asc::TQue<TPosition::B1, 1> b1;
  asc::TQue<TPosition::A2, 1> a2;
  asc::TQue<TPosition::B2, 1> b2;
  asc::TQue<TPosition::CO1, 1> co1;
  pipe.init_buffer(a1, 2, kTileM * kTileK * sizeof(half));
  pipe.init_buffer(b1, 2, kTileK * kTileN * sizeof(half));
  pipe.init_buffer(a2, 2, kTileM * kTileK * sizeof(half));
  pipe.init_buffer(b2, 2, kTileK * kTileN * sizeof(half));
  pipe.init_buffer(co1, 2, kTileM * kTileN * sizeof(float));

  const int64_t across = divideUp(n, kTileN);
  for (int64_t tile = asc::get_block_idx(); tile < divideUp(m, kTileM) * across;
       tile += asc::get_block_num()) {
    const int64_t row = tile / across * kTileM, column = tile % across * kTileN;
    const int64_t rows = std::min(m - row, kTileM);
    const int64_t columns = std::min(n - column, kTileN);
    // Whole fractals, since `mmad` would read a single row as a flat vector.
    const int64_t height = divideUp(rows, kSide) * kSide;

    auto sums = co1.alloc_tensor<float>();
    for (int64_t at = 0; at < k; at += kTileK) {
      const int64_t depth = std::min(k - at, kTileK);
      copyIn(a1, ga[(row * k) + at], rows, depth, k);
      copyIn(b1, gb[(at * n) + column], depth, columns, n);
      load(a2, a1, rows, depth, /*transposes=*/false);
      load(b2, b1, depth, columns, /*transposes=*/true);

      auto left = a2.deque<half>(), right = b2.deque<half>();
      asc::MmadParams params{height, columns, depth};
      params.cmatrix_init_val = at == 0;
      asc::mmad(sums, left, right, params);
      a2.free_tensor(left);
      b2.free_tensor(right);
    }
    co1.enque(sums);

    sums = co1.deque<float>();
    asc::fixpipe(gc[(row * n) + column], sums, {columns, rows, height, n});
    co1.free_tensor(sums);
  }
}

static bool check(int64_t m, int64_t n, int64_t k) {
  std::vector<half> a(m * k), b(k * n);
  std::minstd_rand random(1);
  std::uniform_real_distribution<float> uniform(-1, 1);
  for (std::vector<half> *operand : {&a, &b})
    for (half &value : *operand)
      value = static_cast<half>(uniform(random));

  std::vector<float> c(m * n);
  const asc::DeviceBuffer deviceA(a.data(), a.size());
  const asc::DeviceBuffer deviceB(b.data(), b.size());
  asc::DeviceBuffer<float> deviceC(c.size());
  asc::launch(matmul, 24, deviceA.data(), deviceB.data(), deviceC.data(), m, n,
              k);
  deviceC.copy_to(c.data());

  const std::vector<double> wideA(a.begin(), a.end()),
      wideB(b.begin(), b.end());
  for (int64_t i = 0; i < m * n; ++i) {
    double expected = 0;
    for (int64_t l = 0; l < k; ++l)
      expected += wideA[(i / n * k) + l] * wideB[(l * n) + (i % n)];
    if (!(std::abs(c[i] - expected) <= 1e-6 * static_cast<double>(k))) {
      std::printf("matmul: element %ld is %g, not %g\n", i, c[i], expected);
      return false;
    }
  }
  std::printf("matmul: %ld x %ld x %ld is correct\n", m, n, k);
  return true;
}

int main() {
  const bool isCorrect = check(256, 256, 256) && check(1, 17, 1000) &&
                         check(129, 1000, 15) && check(17, 1, 1);
  return isCorrect ? 0 : 1;
}
