// What the emitted source looks like. It needs no toolkit, and asc-translate
// gives the same.
//
// RUN: %asc_cxx -fsyntax-only -fplugin-arg-asc-emit-ascendc=%t.cce \
// RUN:   -fplugin-arg-asc-save=%t.d %s
// RUN: FileCheck %s < %t.cce
// RUN: asc-translate --asc-to-ascendc %t.d/emit.asc.mlir | diff - %t.cce
// RUN: %asc_cxx -fsyntax-only %t.cce
//
// RUN: %asc_cxx -fsyntax-only -fplugin-arg-asc-emit-ascendc=- -x c++ /dev/null \
// RUN:   | FileCheck %s --check-prefix=EMPTY
// EMPTY: #include "kernel_operator.h"

#include <asc_builtins.h>

using namespace asc;

struct Tiling {
  int32_t tiles;
  float factor;
};

// CHECK:      struct alignas(4) scale_Tiling {
// CHECK-NEXT:   int32_t tiles;
// CHECK-NEXT:   float factor;
// CHECK:      extern "C" __global__ __aicore__ void scale(__gm__ const float *x, __gm__ float *y, scale_Tiling tiling) {
// CHECK:        AscendC::TQue<AscendC::TPosition::VECIN, 2> input;
// CHECK:        pipe.InitBuffer(input, 2, 256);
// CHECK:        while (
// CHECK:          input.AllocTensor<float>();
// CHECK:          AscendC::Muls(result
// CHECK:          AscendC::SetFlag<AscendC::HardEvent::V_MTE3>
// CHECK:      #line [[#@LINE+14]]
// CHECK-NEXT:     AscendC::DataCopy(
[[asc::kernel]] void scale(const float *x, float *y, Tiling tiling) {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> input;
  pipe.init_buffer(input, 2, 256);
  for (int64_t i = 0; i < tiling.tiles; ++i) {
    const auto tile = input.alloc_tensor<float>();
    data_copy(tile, GlobalTensor(x)[i * 64], 64);
    input.enque(tile);
    const auto filled = input.deque<float>();
    const LocalTensorAuto<float> result(64);
    muls(result, filled, tiling.factor, 64);
    input.free_tensor(filled);
    data_copy(GlobalTensor(y)[i * 64], result, 64);
  }
}

// The device has no scalar arithmetic in half, and no unsigned conversions.
// CHECK-LABEL: void rewritten(
// CHECK: const float [[A:v[0-9]*]] = float(a);
// CHECK: half([[A]] * [[A]])
// CHECK: float(int64_t(
[[asc::kernel]] void rewritten(half a, uint32_t n, half *square, float *real) {
  *square = a * a;
  *real = static_cast<float>(n);
}

// Text stays text, and a name that Ascend C has taken gives way.
// CHECK-LABEL: void awkward(
// CHECK-NOT: {{ pipe[,)]}}
// CHECK: AscendC::printf("\"{{.*}}); */ \\ {{.*}}%d\n"
[[asc::kernel]] void awkward(int pipe) {
  asc::printf("\"{}); */ \\ %d\n", pipe);
}

// CHECK-DAG: void twice_int(
// CHECK-DAG: void twice_float(
template <class T>
[[asc::kernel]] void twice(T *value) {
  *value *= 2;
}
template void twice(int *);
template void twice(float *);
