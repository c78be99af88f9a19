// A queue whose ends are both in UB orders a copy in before a copy out, and no
// vector ops.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s

#include "Inputs/Launch.h"

using namespace asc;

[[asc::kernel, asc::manual_sync]] void relay(float *x, bool computes) {
  TPipe pipe;
  TQue<TPosition::VECCALC, 1> queue;
  pipe.init_buffer(queue, 1, 32);
  auto tensor = queue.alloc_tensor<float>();
  if (computes)
    duplicate(tensor, 1, 8);
  else
    data_copy(tensor, GlobalTensor(x), 8);
  queue.enque(tensor);
  tensor = queue.deque<float>();
  if (computes)
    abs(tensor, tensor, 8);
  else
    data_copy(GlobalTensor(x + 8), tensor, 8);
  queue.free_tensor(tensor);
}

int main() {
  float x[16] = {};
  // CHECK: clean
  run(relay, x, false);
  // CHECK-NEXT: AscSanitizer: pipe race in kernel 'relay'
  run(relay, x, true);
}
