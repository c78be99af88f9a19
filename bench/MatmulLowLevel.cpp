//===- MatmulLowLevel.cpp - A product by load_data, mmad and fixpipe ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tiles fill L0B, with two buffers, and L0C, as they would on the device.
//
//===----------------------------------------------------------------------===//

#include "Matmul.h"

#include <asc_builtins.h>

#include <algorithm>

namespace {

using asc::TPosition;

constexpr int64_t kTileM = 128, kTileN = 256;

template <class T, class Sum>
[[asc::kernel]] void multiply(const T *a, const T *b, Sum *c, int64_t m,
                              int64_t n, int64_t k) {
  constexpr int64_t kSize = sizeof(T), kC0 = 32 / kSize, kFractal = 16 * kC0;
  constexpr int64_t kTileK = 4 * kC0;
  const asc::GlobalTensor ga(a, m * k), gb(b, k * n);
  const asc::GlobalTensor gc(c, m * n);
  asc::TPipe pipe;
  asc::TQue<TPosition::A1, 1> a1;
  asc::TQue<TPosition::B1, 1> b1;
  asc::TQue<TPosition::A2, 1> a2;
  asc::TQue<TPosition::B2, 1> b2;
  asc::TQue<TPosition::CO1, 1> co1;
  pipe.init_buffer(a1, 2, kTileM * kTileK * kSize);
  pipe.init_buffer(b1, 2, kTileK * kTileN * kSize);
  pipe.init_buffer(a2, 2, kTileM * kTileK * kSize);
  pipe.init_buffer(b2, 2, kTileK * kTileN * kSize);
  pipe.init_buffer(co1, 1, kTileM * kTileN * int64_t{sizeof(Sum)});

  const int64_t across = n / kTileN;
  const int64_t tiles = (m + kTileM - 1) / kTileM * across;
  for (int64_t tile = asc::get_block_idx(); tile < tiles;
       tile += asc::get_block_num()) {
    const int64_t row = tile / across * kTileM, column = tile % across * kTileN;
    const int64_t rows = std::min(m - row, kTileM);
    const auto sums = co1.alloc_tensor<Sum>();
    for (int64_t at = 0; at < k; at += kTileK) {
      auto aNz = a1.alloc_tensor<T>(), bNz = b1.alloc_tensor<T>();
      asc::data_copy(aNz, ga[(row * k) + at],
                     asc::Nd2NzParams{1, rows, kTileK, 0, k, rows, 1, 0});
      asc::data_copy(bNz, gb[(at * n) + column],
                     asc::Nd2NzParams{1, kTileK, kTileN, 0, n, kTileK, 1, 0});
      a1.enque(aNz);
      b1.enque(bNz);

      aNz = a1.deque<T>();
      bNz = b1.deque<T>();
      auto left = a2.alloc_tensor<T>(), right = b2.alloc_tensor<T>();
      for (int64_t i = 0; i < rows / 16; ++i)
        asc::load_data(left[i * 16 * kTileK], aNz[i * kFractal],
                       asc::LoadData2DParams{0, kTileK / kC0, rows / 16});
      for (int64_t i = 0; i < kTileK / kC0; ++i)
        asc::load_data_with_transpose(
            right[i * kC0 * kTileN], bNz[i * kC0 * kC0],
            asc::LoadData2dTransposeParams{0, kTileN / kC0, kTileK / kC0,
                                           (kC0 / 16) - 1});
      a1.free_tensor(aNz);
      b1.free_tensor(bNz);
      a2.enque(left);
      b2.enque(right);

      left = a2.deque<T>();
      right = b2.deque<T>();
      asc::mmad(sums, left, right, {rows, kTileN, kTileK, 0, false, at == 0});
      a2.free_tensor(left);
      b2.free_tensor(right);
    }
    co1.enque(sums);
    auto result = co1.deque<Sum>();
    asc::fixpipe(gc[(row * n) + column], result, {kTileN, rows, rows, n});
    co1.free_tensor(result);
  }
}

template <class T, class Sum>
void run(const void *a, const void *b, void *c, int64_t m, int64_t n,
         int64_t k) {
  asc::launch(multiply<T, Sum>, 24, static_cast<const T *>(a),
              static_cast<const T *>(b), static_cast<Sum *>(c), m, n, k);
}

} // namespace

std::vector<bench::MatmulContender> bench::lowLevelContenders() {
  return {{"asc mmad", Input::Half, run<asc::half, float>},
          {"asc mmad", Input::Int8, run<int8_t, int32_t>}};
}
