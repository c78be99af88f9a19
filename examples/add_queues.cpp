//===- add_queues.cpp - A kernel as a class with queues -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The usual shape of an Ascend kernel: copy in, compute and copy out, joined by
// queues. Each queue has two buffers, so that a device can load one tile while
// it works on another. The host picks the tile size, and the length is
// arbitrary.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <algorithm>
#include <cstdio>
#include <vector>

/// How the host divides the work, in elements.
struct Tiling {
  int64_t total;
  int64_t perBlock;
  /// Must fill whole blocks of 32 bytes.
  int64_t tile;
};

class Adder {
public:
  Adder(const float *x, const float *y, float *z, const Tiling &tiling)
      : tile(tiling.tile) {
    const int64_t start =
        std::min(tiling.perBlock * asc::get_block_idx(), tiling.total);
    length = std::min(tiling.perBlock, tiling.total - start);
    globalX.set_global_buffer(x + start, length);
    globalY.set_global_buffer(y + start, length);
    globalZ.set_global_buffer(z + start, length);
    pipe.init_buffer(queueX, kBuffers, tile * kElementBytes);
    pipe.init_buffer(queueY, kBuffers, tile * kElementBytes);
    pipe.init_buffer(queueZ, kBuffers, tile * kElementBytes);
  }

  void process() {
    for (int64_t offset = 0; offset < length; offset += tile) {
      const int64_t count = std::min(tile, length - offset);
      copyIn(offset, count);
      compute(count);
      copyOut(offset, count);
    }
  }

private:
  static constexpr int kBuffers = 2;
  static constexpr int64_t kElementBytes = sizeof(float);

  void copyIn(int64_t offset, int64_t count) {
    const auto x = queueX.alloc_tensor<float>();
    const auto y = queueY.alloc_tensor<float>();
    if (count == tile) {
      asc::data_copy(x, globalX[offset], count);
      asc::data_copy(y, globalY[offset], count);
    } else {
      // data_copy moves only whole blocks; data_copy_pad counts bytes.
      asc::data_copy_pad(x, globalX[offset], {1, count * kElementBytes}, {});
      asc::data_copy_pad(y, globalY[offset], {1, count * kElementBytes}, {});
    }
    queueX.enque(x);
    queueY.enque(y);
  }

  void compute(int64_t count) {
    const auto x = queueX.deque<float>();
    const auto y = queueY.deque<float>();
    const auto z = queueZ.alloc_tensor<float>();
    asc::add(z, x, y, count);
    queueZ.enque(z);
    queueX.free_tensor(x);
    queueY.free_tensor(y);
  }

  void copyOut(int64_t offset, int64_t count) {
    const auto z = queueZ.deque<float>();
    if (count == tile)
      asc::data_copy(globalZ[offset], z, count);
    else
      asc::data_copy_pad(globalZ[offset], z, {1, count * kElementBytes});
    queueZ.free_tensor(z);
  }

  int64_t tile;
  int64_t length;
  asc::GlobalTensor<const float> globalX, globalY;
  asc::GlobalTensor<float> globalZ;
  asc::TPipe pipe;
  asc::TQue<asc::TPosition::VECIN, kBuffers> queueX, queueY;
  asc::TQue<asc::TPosition::VECOUT, kBuffers> queueZ;
};

// z = x + y
[[asc::kernel]] void add(const float *x, const float *y, float *z,
                         Tiling tiling) {
  Adder(x, y, z, tiling).process();
}

int main() {
  constexpr int n = 1'000'003, blocks = 8;
  std::vector<float> x(n), y(n), z(n);
  for (int i = 0; i < n; ++i) {
    x[i] = static_cast<float>(i);
    y[i] = static_cast<float>(i % 37) + 0.5f;
  }

  const Tiling tiling{n, (n + blocks - 1) / blocks, 2048};
  const asc::DeviceBuffer deviceX(x.data(), x.size());
  const asc::DeviceBuffer deviceY(y.data(), y.size());
  asc::DeviceBuffer<float> deviceZ(z.size());
  asc::launch(add, blocks, deviceX.data(), deviceY.data(), deviceZ.data(),
              tiling);
  deviceZ.copy_to(z.data());

  for (int i = 0; i < n; ++i) {
    if (z[i] != x[i] + y[i]) {
      std::printf("add: z[%d] is %g, expected %g\n", i, z[i], x[i] + y[i]);
      return 1;
    }
  }
  std::printf("add: all %d results are correct\n", n);
}
