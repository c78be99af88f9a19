// Tensors carry a shape, which costs a kernel no memory.
//
// RUN: rm -rf %t.d
// RUN: %asc_cxx -O1 -fplugin-arg-asc-save=%t.d %s -o %t && %t
// RUN: FileCheck %s < %t.d/shapes.asc.mlir
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device
// CHECK: func.func
// CHECK-NOT: alloca

#include "Inputs/Outcome.h"

#include <asc_builtins.h>

using asc::DataFormat;
using asc::ShapeInfo;

[[asc::kernel]] void extents(int64_t *out, int rows, uint64_t columns) {
  asc::LocalTensorAuto<float> local(64);
  *out++ = local.get_shape_info().rank();
  *out++ = asc::get_shape_size(local.get_shape_info());
  local.set_shape_info(ShapeInfo({rows, 8}, {rows, columns}, DataFormat::NZ));
  const ShapeInfo info = local[8].get_shape_info();
  *out++ = info.rank();
  *out++ = info.shape(1);
  *out++ = info.original_shape(1);
  *out++ = asc::get_shape_size(info);
  *out++ = info.data_format() == DataFormat::NZ;

  asc::GlobalTensor<int64_t> global(out);
  const uint32_t array[] = {1, 2, 3, 4, 5, 6, 7, 4294967295};
  global.set_shape_info(ShapeInfo(array));
  const asc::GlobalTensor<const int64_t> readOnly = global;
  for (int axis = 0; axis < readOnly.get_shape_info().rank() + rows - 3; ++axis)
    *out++ = readOnly.get_shape_info().original_shape(axis);
}

int main() {
  expectOutput({0, 0, 2, 8, 5, 24, 1, 1, 2, 3, 4, 5, 6, 7, 4294967295}, extents,
               3, 5);
  int64_t out[16];
  expectFault("an extent must be in", extents, out, -1, 5);
  expectFault("the axis of a shape must be in", extents, out, 4, 5);
}
