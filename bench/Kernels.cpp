//===- Kernels.cpp - The workloads as kernels -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each runs in two styles: with automatic tensors of a constant size, and as a
// class with double-buffered queues whose size is known only at run time.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <asc_builtins.h>

namespace bench {
namespace {

constexpr int64_t kTile = 2048;
constexpr int kBlocks = 8;

template <typename T>
using Local = const asc::LocalTensor<T> &;

// A workload computes `z`, which may be `x`, and may overwrite `y`.

struct Add {
  static constexpr bool kNeedsBits = false;

  template <typename T>
  static void compute(Local<T> z, Local<T> x, Local<T> y, int64_t count) {
    asc::add(z, x, y, count);
  }
};

struct Where {
  static constexpr bool kNeedsBits = true;

  template <typename T>
  static void compute(Local<T> z, Local<T> x, Local<T> y, Local<uint8_t> less,
                      int64_t count) {
    asc::compare(less, x, y, asc::CMPMODE::LT, count);
    asc::muls(y, y, 0.5f, count);
    asc::select(z, less, x, y, asc::SelMode::VSEL_TENSOR_TENSOR_MODE, count);
  }
};

template <typename Workload, typename T>
[[asc::kernel]] void automatic(const T *x, const T *y, T *z, int64_t perBlock) {
  const int64_t start = perBlock * asc::get_block_idx();
  const asc::GlobalTensor gx(x + start, perBlock), gy(y + start, perBlock);
  const asc::GlobalTensor gz(z + start, perBlock);
  for (int64_t i = 0; i < perBlock; i += kTile) {
    asc::LocalTensorAuto<T> a(kTile), b(kTile);
    asc::data_copy(a, gx[i], kTile);
    asc::data_copy(b, gy[i], kTile);
    if constexpr (Workload::kNeedsBits) {
      asc::LocalTensorAuto<uint8_t> bits(kTile / 8);
      Workload::compute(a, a, b, bits, kTile);
    } else {
      Workload::compute(a, a, b, kTile);
    }
    asc::data_copy(gz[i], a, kTile);
  }
}

template <typename Workload, typename T>
class Pipeline {
public:
  Pipeline(const T *x, const T *y, T *z, int64_t length, int64_t tile)
      : gx(x, length), gy(y, length), gz(z, length), length(length),
        tile(tile) {
    pipe.init_buffer(queueX, kBuffers, tile * sizeof(T));
    pipe.init_buffer(queueY, kBuffers, tile * sizeof(T));
    pipe.init_buffer(queueZ, kBuffers, tile * sizeof(T));
    if constexpr (Workload::kNeedsBits)
      pipe.init_buffer(bits, tile / 8);
  }

  void process() {
    for (int64_t offset = 0; offset < length; offset += tile) {
      copyIn(offset);
      compute();
      copyOut(offset);
    }
  }

private:
  static constexpr int kBuffers = 2;

  void copyIn(int64_t offset) {
    const auto x = queueX.alloc_tensor<T>(), y = queueY.alloc_tensor<T>();
    asc::data_copy(x, gx[offset], tile);
    asc::data_copy(y, gy[offset], tile);
    queueX.enque(x);
    queueY.enque(y);
  }

  void compute() {
    const auto x = queueX.deque<T>(), y = queueY.deque<T>();
    const auto z = queueZ.alloc_tensor<T>();
    if constexpr (Workload::kNeedsBits)
      Workload::compute(z, x, y, bits.get<uint8_t>(), tile);
    else
      Workload::compute(z, x, y, tile);
    queueZ.enque(z);
    queueX.free_tensor(x);
    queueY.free_tensor(y);
  }

  void copyOut(int64_t offset) {
    const auto z = queueZ.deque<T>();
    asc::data_copy(gz[offset], z, tile);
    queueZ.free_tensor(z);
  }

  asc::GlobalTensor<const T> gx, gy;
  asc::GlobalTensor<T> gz;
  int64_t length, tile;
  asc::TPipe pipe;
  asc::TQue<asc::TPosition::VECIN, kBuffers> queueX, queueY;
  asc::TQue<asc::TPosition::VECOUT, kBuffers> queueZ;
  asc::TBuf<asc::TPosition::VECCALC> bits;
};

template <typename Workload, typename T>
[[asc::kernel]] void queues(const T *x, const T *y, T *z, int64_t perBlock,
                            int64_t tile) {
  const int64_t start = perBlock * asc::get_block_idx();
  Pipeline<Workload, T>(x + start, y + start, z + start, perBlock, tile)
      .process();
}

template <typename Workload, typename T>
void launchAutomatic(const T *x, const T *y, T *z, int64_t count) {
  asc::launch(automatic<Workload, T>, kBlocks, x, y, z, count / kBlocks);
}

template <typename Workload, typename T>
void launchQueues(const T *x, const T *y, T *z, int64_t count) {
  asc::launch(queues<Workload, T>, kBlocks, x, y, z, count / kBlocks, kTile);
}

template <typename Workload, typename T>
void enter(std::vector<Contender> &all, const char *workload) {
  all.push_back(
      {workload, "asc automatic", untyped<T, launchAutomatic<Workload, T>>});
  all.push_back(
      {workload, "asc queues", untyped<T, launchQueues<Workload, T>>});
}

} // namespace

std::vector<Contender> kernelContenders() {
  std::vector<Contender> all;
  enter<Add, float>(all, "add float");
  enter<Add, asc::half>(all, "add half");
  enter<Where, float>(all, "where float");
  enter<Where, asc::half>(all, "where half");
  return all;
}

} // namespace bench
