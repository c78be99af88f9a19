// Types and enums that a builtin does not take, or that must be constants.
//
// RUN: %asc_verify -ferror-limit=0 %s

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void types(LocalTensor<float> f, LocalTensor<int32_t> i,
                           LocalTensor<uint8_t> u, LocalTensor<int16_t> s) {
  // expected-error@+1 {{'add' takes half, float, int16_t or int32_t for 'dst', 'src0', 'src1', not uint8_t}}
  add(u, u, u, 32);
  // expected-error@+1 {{'exp' takes half or float for 'dst', 'src', not int32_t}}
  exp(i, i, 8);
  // expected-error@+1 {{'duplicate' takes int16_t, uint16_t, half, bfloat16, int32_t, uint32_t or float for 'dst', not uint8_t}}
  duplicate(u, 0, 32);
  // expected-error@+1 {{'compare' takes int8_t or uint8_t for 'dst', not float}}
  compare(f, f, f, CMPMODE::LT, 64);
  // expected-error@+1 {{'compare' takes half, float or int32_t for 'src0', 'src1', not int16_t}}
  compare(u, s, s, CMPMODE::EQ, 128);
  // expected-error@+1 {{'compare' takes int32_t only with CMPMODE::EQ}}
  compare(u, i, i, CMPMODE::LT, 64);
  // expected-error@+1 {{'compare' without 'dst' takes only half or float}}
  compare(i, i, CMPMODE::EQ, 64, {});
  // expected-error@+1 {{'compare_scalar' takes int32_t only with CMPMODE::EQ}}
  compare_scalar(u, i, 0, CMPMODE::GT, 64);
  // expected-error@+1 {{'select' takes half or float for 'dst', 'src0', 'src1', not int32_t}}
  select(i, u, i, i, SelMode::VSEL_TENSOR_TENSOR_MODE, 64);
  // expected-error@+1 {{'reduce_sum' takes half or float for 'dst', 'src', 'shared_tmp_buffer', not int32_t}}
  reduce_sum(i, i, i, 8);
  // expected-error@+1 {{'cast' cannot convert uint8_t to float on the 910B}}
  cast(f, u, RoundMode::CAST_NONE, 8);
  // expected-error@+1 {{'cast' cannot convert float to int32_t with CAST_NONE; it takes CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND or CAST_TRUNC}}
  cast(i, f, RoundMode::CAST_NONE, 8);
}

[[asc::kernel]] void enums(LocalTensor<float> f, LocalTensor<uint8_t> u) {
  // expected-error@+1 {{'compare' is given an enum whose value is out of range}}
  compare(u, f, f, static_cast<CMPMODE>(9), 64);
  // expected-error@+1 {{'set_flag' cannot use HardEvent::M_V: on the 910B those pipes are on different cores}}
  set_flag(HardEvent::M_V);
  // expected-error@+1 {{'wait_flag' cannot use HardEvent::M_V: on the 910B those pipes are on different cores}}
  wait_flag(HardEvent::M_V);
  // expected-error@+1 {{'pipe_barrier' takes PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX or PIPE_ALL, not PIPE_S}}
  pipe_barrier(PipeID::PIPE_S);
  // expected-error@+1 {{'LocalTensor' cannot use TPosition::GM, which is no local memory}}
  LocalTensor<float> global(TPosition::GM, 0, 8);
  // expected-error@+1 {{'abs' takes UB for 'dst', not L1}}
  abs(LocalTensor<float>(TPosition::A1, 0, 8), LocalTensor<float>(), 8);
  // expected-error@+1 {{'LocalTensorAuto' cannot have a negative size}}
  LocalTensorAuto<float> negative(-8);
}

[[asc::kernel]] void buffers() {
  TPipe pipe;
  TQueBind<TPosition::A2, TPosition::A1, 1> backwards;
  TQueBind<TPosition::GM, TPosition::GM, 1> global;
  TQue<TPosition::VECIN, -1> negative;
  // expected-error@+1 {{'init_buffer' has no queue from TPosition::A2 to TPosition::A1}}
  pipe.init_buffer(backwards, 1, 32);
  // expected-error@+1 {{'init_buffer' cannot use TPosition::GM, which is no local memory}}
  pipe.init_buffer(global, 1, 32);
  // expected-error@+1 {{'init_buffer' needs a queue whose depth is 0 or more}}
  pipe.init_buffer(negative, 1, 32);
}

[[asc::kernel]] void constants(LocalTensor<float> f, int count, bool flag,
                               HardEvent event, MaskMode maskMode,
                               SelMode selMode) {
  // expected-error@+1 {{the size of a LocalTensorAuto must be a compile-time constant}}
  LocalTensorAuto<float> tensor(count);
  // expected-error@+1 {{'is_set_mask' must be a compile-time constant}}
  add(f, f, f, 8, flag);
  // expected-error@+1 {{'is_set_mask' must be a compile-time constant}}
  abs(f, f, 64, 1, {}, flag);
  // expected-error@+1 {{the 'event' of 'set_flag' must be a compile-time constant}}
  set_flag(event);
  // expected-error@+1 {{the mask mode must be a compile-time constant}}
  set_vector_mask<float>(64, maskMode);
  // expected-error@+1 {{the mode of a 'select' without 'sel_mask' must be a compile-time constant}}
  select(f, f, f, 1, {}, selMode);
}
