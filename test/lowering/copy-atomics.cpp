// Atomics that are known to be off leave no trace in a kernel.
//
// RUN: rm -rf %t && %asc_cxx -fplugin-arg-asc-no-fuse -c %s -o %t.o -fplugin-arg-asc-save=%t
// RUN: FileCheck %s --implicit-check-not=asc.data_copy --implicit-check-not=scf.if < %t/copy-atomics.opt.mlir

#include <asc_builtins.h>

// CHECK: asc.data_copy_atomic %
// CHECK: asc.data_copy %
// CHECK: asc.data_copy_pad_out %
[[asc::kernel]] void onThenOff(float *data) {
  asc::LocalTensorAuto<float> tile(16);
  asc::duplicate(tile, 1, 16);
  const asc::GlobalTensor out(data);
  asc::set_atomic_add<float>();
  asc::data_copy(out, tile, 16);
  asc::set_atomic_none();
  asc::data_copy(out[16], tile, 16);
  asc::data_copy_pad(out[32], tile, {1, 4});
}
