// Wrong uses of adv::Matmul are faults, and the checker sees its operands.
//
// RUN: %asc_checked %s -o %t
// RUN: %t 2>/dev/null | FileCheck %s
// RUN: env ASC_TRACE=%t.json %t trace
// RUN: FileCheck %s --check-prefix=TRACE < %t.json

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using namespace asc;
using adv::MatmulType;
using adv::TCubeTiling;
using Global = MatmulType<TPosition::GM, CubeFormat::ND, float>;
using Local = MatmulType<TPosition::VECOUT, CubeFormat::ND, float>;

enum Mistake {
  None,
  NoB,
  NoTile,
  NoSums,
  ShortA,
  ShortC,
  SameC,
  NoWait,
  BadAtomic,
  BadTail
};

[[asc::kernel, asc::mix, asc::manual_sync]] void
global(const float *a, float *c, TCubeTiling t, Mistake mistake) {
  TPipe pipe;
  adv::Matmul<Global, Global, Global> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  const int64_t first = mistake == SameC ? 0 : get_block_idx() * 256;
  const GlobalTensor result(c + first, mistake == ShortC ? 255 : 256);
  mm.set_tail(mistake == BadTail ? 0 : -1);
  mm.set_tensor_a(GlobalTensor(a, mistake == ShortA ? 255 : 256));
  if (mistake != NoB)
    mm.set_tensor_b(GlobalTensor(a, 256));
  if (mistake == NoSums)
    mm.iterate(true);
  if (mistake == NoTile)
    mm.get_tensor_c(result);
  mm.iterate_all(result, mistake == BadAtomic ? 4 : 0, false, false, true);
  if (mistake != NoWait)
    mm.wait_iterate_all();
  LocalTensorAuto<float> copy(256);
  data_copy(copy, result, 256);
}

[[asc::kernel, asc::mix_1_1, asc::manual_sync]] void
local(const float *a, float *c, TCubeTiling t, Mistake mistake) {
  TPipe pipe;
  adv::Matmul<Local, Global, Global> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  LocalTensorAuto<float> part(256);
  data_copy(part, GlobalTensor(a), 256);
  if (mistake != NoWait) {
    set_flag(HardEvent::MTE2_MTE3);
    wait_flag(HardEvent::MTE2_MTE3);
  }
  mm.set_tensor_a(part[mistake == ShortA ? 8 : 0]);
  mm.set_tensor_b(GlobalTensor(a));
  mm.iterate_all(GlobalTensor(c));
}

int main(int argc, char **) {
  TCubeTiling t;
  t.m = t.n = t.k_a = t.k_b = t.base_m = t.base_n = t.base_k = 16;
  t.single_core_m = t.single_core_n = t.single_core_k = 16;
  t.depth_a1 = t.depth_b1 = t.step_m = t.step_n = 1;
  std::vector<float> a(256), c(512);
  const auto run = [&](auto kernel, Mistake mistake) {
    const auto error = try_launch(kernel, 1, a.data(), c.data(), t, mistake);
    std::puts(error ? error->what() : "fine");
  };
  // CHECK: fine
  // TRACE: "Matmul"
  run(global, None);
  if (argc > 1)
    return 0;
  // CHECK: matmul-faults.cpp:47:{{.*}}the Matmul has no B
  run(global, NoB);
  // CHECK: 'get_tensor_c' needs a tile from 'iterate'
  run(global, NoTile);
  // CHECK: 'en_partial_sum' needs an earlier product of 16 by 16
  run(global, NoSums);
  // CHECK: out of bounds{{.*}}'a' of 'Matmul'
  run(global, ShortA);
  // CHECK: out of bounds{{.*}}'c' of 'Matmul'
  run(global, ShortC);
  // CHECK: core race
  run(global, SameC);
  // CHECK: pipe race{{.*}}MTE3 -> MTE2
  run(global, NoWait);
  // CHECK: 'en_atomic' of 'Matmul'
  run(global, BadAtomic);
  // CHECK: the sides of a Matmul's share
  run(global, BadTail);
  // CHECK: fine
  run(local, None);
  // CHECK: pipe race{{.*}}MTE2 -> MTE3
  run(local, NoWait);
  // CHECK: 'a' of 'Matmul' needs 1024 bytes, but its local tensor has 992
  run(local, ShortA);
  // CHECK: invalid tiling: base_n is 20, but must be a multiple of 16
  t.base_n = 20;
  run(global, None);
}
