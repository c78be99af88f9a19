// What a kind of kernel cannot do.
//
// RUN: %asc_verify %s
// RUN: %asc_verify -DCONSTANTS %s

#include <asc_builtins.h>

using namespace asc;

// Constants are judged only if every kernel fits its kind.
#ifndef CONSTANTS
[[asc::kernel, asc::cube]] void cube() {
  const LocalTensor<float> ub(TPosition::VECCALC, 0, 8);
  if (ascend_is_aiv())
    duplicate(ub, 1, 8);
  // expected-error@+1 {{'duplicate' needs a vector core, but this is a cube kernel}}
  duplicate(ub, 1, 8);
  // expected-error@+1 {{'set_flag' cannot use HardEvent::MTE2_V: a cube core has no pipe V}}
  set_flag(HardEvent::MTE2_V);
  // expected-error@+1 {{'pipe_barrier' cannot use PIPE_V, which a cube core lacks}}
  pipe_barrier(PipeID::PIPE_V);
  // expected-error@+1 {{'cross_core_set_flag' takes only mode 0 in a cube kernel, not 1}}
  cross_core_set_flag(0, 1, PipeID::PIPE_FIX);
}

[[asc::kernel, asc::vector]] void vector() {
  // expected-error@+1 {{'dump_tensor' needs a cube core, but this is a vector kernel}}
  dump_tensor(LocalTensor<half>(TPosition::A1, 0, 16), 0, 16);
}

[[asc::kernel]] void inferred() {
  if (ascend_is_aic())
    cross_core_set_flag(0, 2, PipeID::PIPE_FIX);
  // expected-error@+1 {{'cross_core_set_flag' takes only mode 0 in a vector kernel, not 2}}
  cross_core_set_flag(0, 2, PipeID::PIPE_MTE3);
  // expected-error@+1 {{'cross_core_set_flag' cannot use PIPE_FIX, which a vector core lacks}}
  cross_core_set_flag(0, 0, PipeID::PIPE_FIX);
}

[[asc::kernel]] void nobodyServes() {
  const LocalTensor<half> ub(TPosition::VECOUT, 0, 256);
  const LocalTensor<half> l1(TPosition::A1, 0, 256);
  // expected-error@+1 {{'data_copy' from UB into L1 needs a cube core that has called 'register_matmul'}}
  data_copy(l1, ub, 256);
  // expected-error@+1 {{from UB into L1 needs a cube core that has called}}
  data_copy(l1, ub, Nd2NzParams{1, 16, 16, 0, 16, 16, 1, 0});
  // expected-error@+1 {{from UB into L1 needs a cube core that has called}}
  data_copy_pad(l1, ub, {16, 32, 0, 0}, {1, 16, 16, 0, 16, 16, 1, 0});
  load_data(LocalTensor<half>(TPosition::A2, 0, 256), l1, {0, 1, 1});
}

[[asc::kernel]] void cubeIsBusy(adv::TCubeTiling tiling) {
  using Matrix = adv::MatmulType<TPosition::GM, CubeFormat::ND, half>;
  const LocalTensor<half> l1(TPosition::A1, 0, 256);
  TPipe pipe;
  adv::Matmul<Matrix, Matrix, Matrix> mm;
  if (ascend_is_aiv())
    adv::register_matmul(pipe, nullptr, mm, tiling);
  // expected-error@+1 {{from UB into L1 needs a cube core that has called}}
  data_copy(l1, LocalTensor<half>(TPosition::VECOUT, 0, 256), 256);
  load_data(LocalTensor<half>(TPosition::A2, 0, 256), l1, {0, 1, 1});
}
#else
[[asc::kernel, asc::mix]] void reportedOnce() {
  // expected-error@+1 {{'icache_preload' needs 'pre_fetch_len' in [0, 7], but it is 8}}
  icache_preload(8);
}
#endif
