// With -g, gdb stops on a kernel's lines and shows how it got there.
// UNSUPPORTED: emulated
// RUN: %asc_cxx -g -O0 %s -o %t.0
// RUN: %asc_cxx -g -O2 %s -o %t.2
// DEFINE: %{gdb} = env ASC_THREADS=1 gdb -nx -batch -ex 'break gdb.cpp:23' -ex run -ex backtrace \
// DEFINE:   -ex 'break gdb.cpp:33' -ex continue -ex 'catch throw' -ex continue -ex backtrace
// RUN: %{gdb} %t.0 | FileCheck %s
// RUN: %{gdb} %t.2 | FileCheck %s

#include <asc_builtins.h>

// CHECK: Breakpoint 1{{.*}}, twice {{.*}}gdb.cpp:23
// CHECK: #0 twice {{.*}}gdb.cpp:23
// CHECK-NEXT: #1 {{.*}}scale {{.*}}gdb.cpp:31
// CHECK-NOT: ??
// CHECK: main {{.*}}gdb.cpp:39
// CHECK: Breakpoint 2{{.*}}, scale {{.*}}gdb.cpp:33
// CHECK: asc_rt_fault_memory
// CHECK-NEXT: asc.data_copy
// CHECK-NEXT: scale {{.*}}gdb.cpp:33

static void twice(const asc::LocalTensor<float> &tensor) {
  asc::add(tensor, tensor, tensor, 64);
}

[[asc::kernel]] void scale(float *data, int64_t count) {
  const asc::GlobalTensor global(data);
  const asc::LocalTensorAuto<float> tensor(64);
  asc::data_copy(tensor, global, 64);

  twice(tensor);

  asc::data_copy(global, tensor, count);
}

int main() {
  static float data[1 << 16];
  // More than UB holds.
  return asc::try_launch(scale, 1, data, 1 << 16) ? 0 : 1;
}
