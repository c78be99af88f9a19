// What one kernel leaves in a core is not what the next may rely on.
//
// RUN: %asc_checked %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not warning: \
// RUN:   --implicit-check-not error:

#include "kernel_operator.h"

#include <asc/host.h>

using namespace AscendC;

__global__ __vector__ void leavesModes(GM_ADDR, bool mended) {
  TPipe pipe;
  SetAtomicMax<half>();
  SetMaskCount();
  if (mended)
    pipe.Reset();
}
// CHECK: leftovers.cpp:[[#@LINE-5]]:3: warning: leftover state {{.*}} atomic mode
// CHECK: leftovers.cpp:[[#@LINE-5]]:3: warning: leftover state {{.*}} counter mode
// CHECK-NEXT: next

__global__ __cube__ void leavesHf32(GM_ADDR, bool mended) {
  SetHF32Mode(true);
  if (mended)
    SetHF32Mode(false);
}
// CHECK: leftovers.cpp:[[#@LINE-4]]:3: warning: leftover state {{.*}} HF32 mode
// CHECK-NEXT: next

__global__ __vector__ void scales(GM_ADDR, bool mended) {
  const TPipe pipe;
  if (mended)
    SetDeqScale(half(2));
  Cast(LocalTensor<half>(TPosition::VECCALC, 0, 64),
       LocalTensor<int32_t>(TPosition::VECCALC, 256, 64), RoundMode::CAST_NONE,
       64);
}
// CHECK: leftovers.cpp:[[#@LINE-4]]:3: warning: leftover state {{.*}} no scale
// CHECK-NEXT: next

__global__ __cube__ void drains(GM_ADDR y, bool mended) {
  const LocalTensor<int32_t> sums(TPosition::CO1, 0, 256);
  GlobalTensor<half> out;
  out.SetGlobalBuffer(reinterpret_cast<__gm__ half *>(y));
  if (mended) {
    SetFixpipePreQuantFlag(0);
    SetFixpipeNz2ndFlag(0, 1, 1);
  }
  DataCopy(out, sums,
           DataCopyCO12DstParams(16, 0, 16, 16, DEQF16, 0, false, true));
  PipeBarrier<PIPE_ALL>();
}
// CHECK: warning: leftover state {{.*}} no quantisation word
// CHECK-NEXT: next

__global__ __vector__ void readsCmpMask(GM_ADDR y, bool mended) {
  const LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
  const LocalTensor<uint8_t> bits(TPosition::VECCALC, 256, 32);
  Duplicate(tile, 1.0F, 64);
  if (mended)
    Compare(tile, tile, CMPMODE::EQ, 64, BinaryRepeatParams());
  GetCmpMask(bits);
  *y = bits.GetValue(15);
  PipeBarrier<PIPE_ALL>();
}
// CHECK: It comes from CMPMASK, which holds what an earlier kernel left
// CHECK: next

__global__ __vector__ void asksSize(GM_ADDR y, bool mended) {
  GlobalTensor<uint8_t> bytes;
  if (mended)
    bytes.SetGlobalBuffer(y, 8);
  else
    bytes.SetGlobalBuffer(y);
  if (bytes[1].GetSize() > 0)
    *y = 1;
}
// CHECK: It comes from the size of a GlobalTensor, which was never set
// CHECK: next

__global__ __vector__ void reuses(GM_ADDR y, bool mended) {
  TPipe pipe;
  TQue<TPosition::VECOUT, 1> queue;
  pipe.InitBuffer(queue, 1, 64);
  GlobalTensor<float> out;
  out.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(y));
  for (int turn = 0; turn < 2; ++turn) {
    LocalTensor<float> tile = queue.AllocTensor<float>();
    Duplicate(tile, 1.0F, turn == 0 || mended ? 16 : 8);
    queue.EnQue(tile);
    tile = queue.DeQue<float>();
    DataCopy(out[16 * turn], tile, 16);
    queue.FreeTensor(tile);
  }
}
// CHECK: leftovers.cpp:[[#@LINE-4]]:5: warning: uninitialized read {{.*}} held before 'alloc_tensor'
// CHECK-NEXT: next

int main() {
  alignas(64) static uint8_t y[512];
  for (const auto kernel : {leavesModes, leavesHf32, scales, drains,
                            readsCmpMask, asksSize, reuses}) {
    (void)asc::try_launch(kernel, 1, y, false);
    std::fputs("next\n", stderr);
    if (asc::try_launch(kernel, 1, y, true))
      std::fputs("error: the mended kernel fails\n", stderr);
  }
}
