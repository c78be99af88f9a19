// What the calls of <asc/adv.h> refuse is an error at the caller's line.
//
// RUN: %asc_verify -ferror-limit=0 %s

#include <asc/adv.h>

using namespace asc;
using Floats = LocalTensorAuto<float>;

[[asc::kernel]] void types() {
  const LocalTensorAuto<int32_t> a(512), b(512), c(512);
  const Floats d(512), e(512);
  const LocalTensorAuto<uint8_t> bytes(512);
  // expected-error@+1 {{this call takes half or float}}
  adv::gelu(a, b);
  // expected-error@+1 {{'temp_buffer' must be a LocalTensor<uint8_t>}}
  adv::sigmoid(d, d, {}, e);
  // expected-error@+1 {{this reduction takes half or float}}
  adv::reduce_max<1>(a, b, {2, 8});
  // expected-error@+1 {{this call takes half or float}}
  adv::topk(a, b, c, 1, 32, 1);
  // expected-error@+1 {{this call takes half or float}}
  adv::layernorm(a, b, c, a, b[8], b[8], 1, {2, 8});
  // expected-error@+1 {{this call makes half or bfloat16 of int8_t or int4b_t}}
  adv::antiquant(d, bytes, 0, 1);
}

[[asc::kernel]] void operands() {
  const Floats a(512), b(512);
  const LocalTensorAuto<uint8_t> small(480);
  // expected-error@+1 {{a count or shape of this call is negative, or larger than a tensor}}
  adv::cumsum<1>(a, b, {65, 8});
  // expected-error@+1 {{a count or shape of this call is negative, or larger than a tensor}}
  adv::unpad(a, b, {9, 8, 64});
  // expected-error@+2 {{too little scratch in 'temp_buffer'}}
  // expected-error@+1 {{'add' writes up to byte 512}}
  adv::reduce_sum<0>(a, b, {4, 64}, small);
}

[[asc::kernel]] void shapes() {
  const Floats a(512), b(512);
  const LocalTensorAuto<int32_t> indices(512);
  const LocalTensorAuto<uint8_t> mask(512);
  // expected-error@+1 {{must start a multiple of 32 bytes apart}}
  adv::reduce_sum<1>(a, b, {2, 7});
  // expected-error@+1 {{has more columns than its padded rows}}
  adv::cumsum<0>(a, b, {2, 9, 8});
  // expected-error@+1 {{the axis must be 0 or 1}}
  adv::reduce_min<2>(a, b, {2, 8});
  // expected-error@+1 {{a top-k needs a 'k' from 1 to the length of a row}}
  adv::topk(a, indices, b, 1, 32, 33);
  // expected-error@+1 {{a broadcast needs an extent of 1 along the axis}}
  adv::broadcast<0>(a, b, {4, 8}, {4, 1});
  // expected-error@+1 {{'keep_prob' must be above 0, and at most 1}}
  adv::dropout(a, b, mask, 0, {2, 32, 32});
  // expected-error@+1 {{a size of this call is negative}}
  adv::transpose(a, b, -2, -8);
  // expected-error@+1 {{needs the shape of 'src'}}
  adv::softmax_grad(a, b, b);
}
