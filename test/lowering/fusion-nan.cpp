// A fused loop gives a NaN its fixed bits where it is stored, not after each op.
//
// RUN: %asc_cxx -c %s -o %t.o -fplugin-arg-asc-save=%t
// RUN: FileCheck %s < %t/fusion-nan.ll

#include <asc_builtins.h>

// CHECK: define {{.*}} @asc.fused
// CHECK-NOT: fcmp uno
// CHECK: fmul
// CHECK-NOT: fcmp uno
// CHECK: fadd
// CHECK: fcmp uno
[[asc::kernel]] void scale(float *data, float factor, float bias) {
  const asc::LocalTensorAuto<float> x(64);
  asc::data_copy(x, asc::GlobalTensor(data), 64);
  asc::muls(x, x, factor, 64);
  asc::adds(x, x, bias, 64);
  asc::data_copy(asc::GlobalTensor(data), x, 64);
}
