// What logic, shifts, fused ops, quantisation and scalar helpers refuse.
//
// RUN: %asc_verify -ferror-limit=0 %s
// RUN: %asc_verify -ferror-limit=0 -DVALUES %s

#include <asc_builtins.h>

using namespace asc;

// Values are checked only once every type is right.
#ifndef VALUES

[[asc::kernel]] void types(LocalTensor<float> f, LocalTensor<half> h,
                           LocalTensor<int32_t> i, LocalTensor<uint8_t> u) {
  // expected-error@+1 {{'bitwise_and' takes int16_t or uint16_t for 'dst', 'src0', 'src1', not int32_t}}
  bitwise_and(i, i, i, 8);
  // expected-error@+1 {{'shift_left' takes int16_t, uint16_t, int32_t or uint32_t for 'dst', 'src', not float}}
  shift_left(f, f, 1, 8);
  // expected-error@+1 {{'add_relu' takes half, float or int16_t for 'dst', 'src0', 'src1', not int32_t}}
  add_relu(i, i, i, 8);
  // expected-error@+1 {{'axpy' takes half, float or (float, half) for 'dst', 'src', not (half, float)}}
  axpy(h, f, 2, 8);
  // expected-error@+1 {{'mul_add_dst' takes half, float or (float, half, half) for 'dst', 'src0', 'src1', not int32_t}}
  mul_add_dst(i, i, i, 8);
  // expected-error@+1 {{'mul_cast' takes (int8_t, half, half) or (uint8_t, half, half) for}}
  mul_cast(h, f, f, 8);
  // expected-error@+1 {{(int8_t, int16_t, int16_t) for 'dst', 'src0', 'src1', not (uint8_t, half, half)}}
  add_relu_cast(u, h, h, 8);
  // expected-error@+1 {{'add_deq_relu' takes (half, int32_t, int32_t) for 'dst', 'src0', 'src1', not float}}
  add_deq_relu(f, f, f, 8);
}

[[asc::kernel]] void modes(float *out, int64_t bit, RoundMode mode, bool flag,
                           LocalTensor<int8_t> b, LocalTensor<int16_t> s) {
  // expected-error@+1 {{'scalar_cast' cannot convert float to half with CAST_RINT; it takes CAST_ODD}}
  out[0] = scalar_cast<half>(out[0], RoundMode::CAST_RINT);
  // expected-error@+1 {{'scalar_cast' cannot convert float to int32_t with CAST_TRUNC}}
  out[1] = scalar_cast<int32_t>(out[1], RoundMode::CAST_TRUNC);
  // expected-error@+1 {{the 'mode' of 'scalar_cast' must be a compile-time constant}}
  out[2] = scalar_cast<int32_t>(out[2], mode);
  // expected-error@+1 {{'count_value' must be a compile-time constant}}
  out[3] = scalar_get_sff_value(5, bit);
  // expected-error@+1 {{'half_block' must be a compile-time constant}}
  cast_deq(b, s, 16, false, flag);
}

#else

[[asc::kernel]] void values(int64_t *out, LocalTensor<int16_t> s,
                            LocalTensor<int32_t> i, LocalTensor<half> h) {
  // expected-error@+1 {{16-bit elements shift by 0 to 16 bits}}
  shift_right(s, s, 17, 16);
  // expected-error@+1 {{'shift_left' needs 'scalar' in [0, 32], but it is 33}}
  shift_left(i, i, 33, 8);
  // expected-error@+1 {{'count_value' must be 0 or 1}}
  out[0] = scalar_get_count_of_value(5, 2);
  // expected-error@+1 {{'scalar_cast' converts only to half or int32_t}}
  out[1] = scalar_cast<int16_t>(1, RoundMode::CAST_RINT);
  // expected-error@+1 {{'cast_deq' converts int16_t to int8_t or uint8_t, or int32_t to half}}
  cast_deq(h, s, 16);
}

[[asc::kernel]] void quantize(LocalTensor<half> h, LocalTensor<int32_t> i) {
  const LocalTensorAuto<int16_t> s(64);
  const LocalTensorAuto<int8_t> b(64);
  const LocalTensorAuto<uint64_t> table(20);
  // expected-error@+1 {{'cast_deq' without 'is_vec_deq' needs the last 'set_deq_scale' to be the one with an offset}}
  cast_deq(b, s, 32, false);
  set_deq_scale(0.5f, 3, true);
  // expected-error@+1 {{'cast_deq' with 'is_vec_deq' needs the last 'set_deq_scale' to be the one with a tensor}}
  cast_deq(b, s, 32);
  // expected-error@+1 {{converting int32_t to half needs the last 'set_deq_scale' to be the one with only a scale}}
  cast(h, i, RoundMode::CAST_NONE, 8);
  // expected-error@+1 {{'cast_deq' writes up to byte 128 of 'dst', which has 64}}
  cast_deq(b, s, 64, false);
  // expected-error@+1 {{'set_deq_scale' needs 'vdeq' to hold 16 uint64_t}}
  set_deq_scale(table[8], {});
  set_deq_scale(table, {});
  // Bare braces are strides, not a flag of the count form.
  // expected-error@+1 {{'cast_deq' needs 'repeat_times' in [0, 255]}}
  cast_deq(b, s, 16, 256, {});
  set_deq_scale(table[1], {});
  // expected-error@+1 {{'cast_deq' needs 'vdeq' aligned to 32 bytes}}
  cast_deq(b, s, 32);
}

#endif
