// What adv::Matmul refuses at compile time.
//
// RUN: %asc_verify %s
// RUN: not %asc_cxx -fsyntax-only -DSPLIT %s 2>&1 | FileCheck %s

#include <asc_builtins.h>

using namespace asc;
using adv::MatmulType;
using Global = MatmulType<TPosition::GM, CubeFormat::ND, float>;
using Local = MatmulType<TPosition::VECOUT, CubeFormat::ND, float>;

[[asc::kernel]] void operands(const float *a, float *c, adv::TCubeTiling t) {
  TPipe pipe;
  adv::Matmul<Global, Local, Global> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  // expected-error@+1 {{a transposed operand needs a MatmulType that is transposed}}
  mm.set_tensor_a(GlobalTensor(a), true);
  // expected-error@+1 {{a global tensor needs a MatmulType in GM}}
  mm.set_tensor_b(GlobalTensor(a));
  // expected-error@+1 {{'wait_iterate_all' needs 'sync' false}}
  mm.iterate_all(GlobalTensor(c), 0, true, false, true);
}

[[asc::kernel]] void batch(const float *a, float *c, adv::TCubeTiling t) {
  TPipe pipe;
  adv::Matmul<Global, Global, Global> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  mm.set_tensor_a(GlobalTensor(a));
  mm.set_tensor_b(GlobalTensor(a));
  // expected-error@+1 {{a batch needs MatmulTypes with layouts}}
  mm.iterate_batch(GlobalTensor(c), 2, 2, false);
}

#ifdef SPLIT
constexpr adv::MatmulConfig kSplit = [] {
  adv::MatmulConfig config;
  config.is_enable_channel_split = true;
  return config;
}();
// CHECK: 'is_enable_channel_split' needs a float C that is NZ in GM
// CHECK: matmul-errors.cpp:[[@LINE+2]]
using Halves = MatmulType<TPosition::GM, CubeFormat::NZ, half>;
adv::Matmul<Global, Global, Halves, Global, kSplit> halves;
#endif
