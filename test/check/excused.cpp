// What `check=auto-sync,lenient` excuses, and what it does not.
//
// RUN: %asc_cxx -fplugin-arg-asc-check=auto-sync,lenient %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not error: \
// RUN:   --implicit-check-not warning: --implicit-check-not clean

#include "Inputs/Launch.h"

using namespace asc;

[[asc::kernel, asc::manual_sync]] void excused(float *x, int bug) {
  LocalTensorAuto<float> a(64), b(64);
  data_copy(a, GlobalTensor(x), 64);
  duplicate(b, a.get_value(0), 64);
  abs(b, b, 64);
  b.set_value(0, b.get_value(1));
  // The excused read of `a` has ordered nothing.
  if (bug == 0)
    abs(a, a, 64);
  if (bug == 1)
    GlobalTensor(x).set_value(0, 1);
  flag(HardEvent::V_MTE3);
  data_copy(GlobalTensor(x + 64), b, 64);
  if (bug == 2)
    x[128] = x[64];
}
// CHECK: error: {{.*}}no MTE2 -> V flag
// CHECK: error: {{.*}}no MTE2 -> S flag
// CHECK: error: {{.*}}no MTE3 -> S flag
// CHECK-NEXT: clean

[[asc::kernel, asc::manual_sync]] void lenient(const float *x, int count) {
  LocalTensorAuto<float> a(64);
  for (int i = 0; i < 64; i += 16)
    data_copy(a[i], GlobalTensor(x, 4), count);
}
// CHECK-NEXT: excused.cpp:[[#@LINE-2]]:5: warning: bad argument in kernel 'lenient': 'data_copy' of 36 bytes copies only 32
// CHECK-NEXT: excused.cpp:[[#@LINE-3]]:5: warning: out of bounds in kernel 'lenient': 'src' of 'data_copy' ends 16 bytes past its tensor of 16 bytes
// CHECK-NEXT: clean

[[asc::kernel]] void staleTensor() {
  TPipe pipe;
  TQue<TPosition::VECCALC, 1> queue;
  pipe.init_buffer(queue, 1, 32);
  auto first = queue.alloc_tensor<float>();
  queue.free_tensor(first);
  auto second = queue.alloc_tensor<float>();
  first.set_value(0, 1);
  queue.free_tensor(second);
}
// CHECK-NEXT: excused.cpp:[[#@LINE-3]]:9: warning: use after free in kernel 'staleTensor': {{.*}}handed out again
// CHECK-NEXT: clean

[[asc::kernel, asc::manual_sync]] void placed(int count) {
  duplicate(LocalTensor<float>(TPosition::VECCALC, 64, 8), 1.0F, count);
}
// CHECK-NEXT: excused.cpp:[[#@LINE-2]]:3: warning: out of bounds in kernel 'placed': {{.*}}32 bytes past its tensor of 32 bytes
// CHECK-NEXT: clean

[[asc::kernel]] void roundsUp(float *x, int results) {
  LocalTensorAuto<float> a(16);
  duplicate(a, 1.0F, results);
  data_copy(GlobalTensor(x), a, 16);
}
// CHECK-NEXT: excused.cpp:[[#@LINE-2]]:3: warning: uninitialized read in kernel 'roundsUp': {{.*}}from byte 36
// CHECK-NEXT: clean
// CHECK: error: {{.*}}garbage reaches global memory

[[asc::kernel, asc::manual_sync]] void loadsTwice(int secondIndex) {
  const LocalTensor<half> a1(TPosition::A1, 0, 512), a2(TPosition::A2, 0, 256);
  load_data(a2, a1, {0});
  load_data(a2, a1, {secondIndex});
}
// CHECK-NEXT: clean
// CHECK: error: {{.*}}no pipe_barrier(PIPE_MTE1)

int main() {
  alignas(64) static float x[256];
  for (int bug = 0; bug < 4; ++bug)
    run(excused, x, bug);
  run(lenient, x, 9);
  run(staleTensor);
  run(placed, 16);
  run(roundsUp, x, 9);
  run(roundsUp, x, 7);
  run(loadsTwice, 0);
  run(loadsTwice, 1);
}
