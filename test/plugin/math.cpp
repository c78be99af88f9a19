// What the `adv` math calls refuse is an error at the caller's line.
//
// RUN: %asc_verify -ferror-limit=0 %s
// RUN: %asc_verify -DCONSTANTS %s

#include <asc_builtins.h>

using namespace asc;

#ifndef CONSTANTS
[[asc::kernel]] void types(LocalTensor<float> f, LocalTensor<half> h,
                           LocalTensor<int16_t> s, LocalTensor<int8_t> c) {
  // expected-error@+1 {{'sin' takes half or float}}
  adv::sin(s, s);
  // expected-error@+1 {{'exp' takes half or float}}
  adv::exp(s, s, 16, 0);
  // expected-error@+1 {{'power' takes half, float or int32_t}}
  adv::power(s, s, s);
  // expected-error@+1 {{'bitwise_xor' takes int16_t or uint16_t}}
  adv::bitwise_xor(c, c, c);
  // expected-error@+1 {{'axpy' takes half or float for 'dst', and for 'src' the same or half}}
  adv::axpy(h, f, 2);
  // expected-error@+1 {{'quant' takes half or float for 'src'}}
  adv::quant(c, s, 1, 0);
}

[[asc::kernel]] void sizes(LocalTensor<float> f, LocalTensor<int8_t> c) {
  // expected-error@+1 {{'count' must not be negative}}
  adv::frac(f, f, -1);
  // expected-error@+1 {{'taylor_expand_level' must be from 0 to 255}}
  adv::exp(f, f, 8, 256);
  const LocalTensorAuto<uint8_t> some(256);
  // expected-error@+1 {{'work_local_size' is more than the scratch of 'quant'}}
  adv::quant(c, f, 1, 0, 32, some, false, {32, 0, 0, 512});
  const LocalTensorAuto<uint8_t> small(224);
  // expected-error@+1 {{too little scratch in 'temp_buffer'}}
  adv::frac(f, f, 8, small);
}
#else
[[asc::kernel]] void constants(LocalTensor<float> f, LocalTensor<int8_t> c,
                               int64_t n) {
  // expected-error@+1 {{'taylor_expand_level'}}
  adv::exp(f, f, 8, n);
  // expected-error@+1 {{'calc_count' of a QuantConfig}}
  adv::quant(c, f, 1, 0, {}, {}, false, {n, 0, 0, 512});
}
#endif
