// What adv::Matmul refuses at compile time.
//
// RUN: %asc_verify %s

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
