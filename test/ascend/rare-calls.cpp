// The ops that no other round trip has.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_device -fplugin-arg-asc-emit-ascendc=%t.cce %s -o %t.device
// RUN: %on_device %t.device
// RUN: FileCheck %s < %t.cce

#include "../exec/Inputs/Outcome.h"

using namespace asc;

[[asc::kernel]] void states(int64_t *out) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  pipe.init_buffer(queue, 1, 32);
  *out++ = queue.has_idle_buffer();
  queue.enque(queue.alloc_tensor<float>());
  *out++ = queue.has_idle_buffer();
  *out++ = queue.get_tensor_count_in_que();
  *out++ = queue.vacant_in_que();
  queue.free_tensor(queue.deque<float>());
  queue.free_all_event();
  *out++ = queue.get_tensor_count_in_que();
}

// CHECK-LABEL: void onCube(
// CHECK: AscendC::DataCopy(bias, narrow,
// CHECK: AscendC::SetFixPipeConfig
[[asc::kernel, asc::cube]] void onCube(const half *values) {
  const LocalTensor<half> narrow(TPosition::C1, 0, 32);
  const LocalTensor<float> bias(TPosition::C2, 0, 32);
  data_copy(narrow, GlobalTensor(values), 32);
  data_copy(bias, narrow, DataCopyParams{1, 1, 0, 0});
  set_fix_pipe_config(LocalTensor<uint64_t>(TPosition::C2PIPE2GM, 0, 16), true);
}

int main() {
  expectOutput({1, 0, 1, 0, 0}, states);
  const half values[32] = {};
  launch(onCube, 1, values);
}
