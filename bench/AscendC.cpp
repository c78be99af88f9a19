//===- AscendC.cpp - The add with queues, in Ascend C ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The twin of the queue kernel in Kernels.cpp, which shows what the layer
// costs.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <asc/host.h>
#include <kernel_operator.h>

using namespace AscendC;

namespace bench {
namespace {

constexpr int kBlocks = 8;

template <typename T>
class KernelAdd {
public:
  __aicore__ void init(__gm__ T *x, __gm__ T *y, __gm__ T *z, uint32_t perBlock,
                       uint32_t tileLength) {
    length = perBlock;
    tile = tileLength;
    gx.SetGlobalBuffer(x + (length * GetBlockIdx()), length);
    gy.SetGlobalBuffer(y + (length * GetBlockIdx()), length);
    gz.SetGlobalBuffer(z + (length * GetBlockIdx()), length);
    pipe.InitBuffer(queueX, kBuffers, tile * sizeof(T));
    pipe.InitBuffer(queueY, kBuffers, tile * sizeof(T));
    pipe.InitBuffer(queueZ, kBuffers, tile * sizeof(T));
  }

  __aicore__ void process() {
    for (uint32_t offset = 0; offset < length; offset += tile) {
      copyIn(offset);
      compute();
      copyOut(offset);
    }
  }

private:
  static constexpr int kBuffers = 2;

  __aicore__ void copyIn(uint32_t offset) {
    const LocalTensor<T> x = queueX.AllocTensor<T>();
    const LocalTensor<T> y = queueY.AllocTensor<T>();
    DataCopy(x, gx[offset], tile);
    DataCopy(y, gy[offset], tile);
    queueX.EnQue(x);
    queueY.EnQue(y);
  }

  __aicore__ void compute() {
    const LocalTensor<T> x = queueX.DeQue<T>();
    const LocalTensor<T> y = queueY.DeQue<T>();
    const LocalTensor<T> z = queueZ.AllocTensor<T>();
    Add(z, x, y, tile);
    queueZ.EnQue(z);
    queueX.FreeTensor(x);
    queueY.FreeTensor(y);
  }

  __aicore__ void copyOut(uint32_t offset) {
    const LocalTensor<T> z = queueZ.DeQue<T>();
    DataCopy(gz[offset], z, tile);
    queueZ.FreeTensor(z);
  }

  GlobalTensor<T> gx, gy, gz;
  uint32_t length = 0, tile = 0;
  TPipe pipe;
  TQue<TPosition::VECIN, kBuffers> queueX, queueY;
  TQue<TPosition::VECOUT, kBuffers> queueZ;
};

template <typename T>
__global__ __vector__ void addQueues(__gm__ T *x, __gm__ T *y, __gm__ T *z,
                                     uint32_t perBlock, uint32_t tile) {
  KernelAdd<T> op;
  op.init(x, y, z, perBlock, tile);
  op.process();
}

template <typename T>
void launch(const T *x, const T *y, T *z, int64_t count) {
  asc::launch(addQueues<T>, kBlocks, const_cast<T *>(x), const_cast<T *>(y), z,
              static_cast<uint32_t>(count / kBlocks), uint32_t{kColumns});
}

} // namespace

std::vector<Contender> ascendContenders() {
  return {{"add float", "Ascend C queues", untyped<float, launch<float>>},
          {"add half", "Ascend C queues", untyped<half, launch<half>>}};
}

} // namespace bench
