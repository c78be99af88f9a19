// What reductions, copies of lanes, atomics and layout copies refuse.
//
// A wrong type ends the compile before values are checked, hence two runs.
// RUN: %asc_verify -ferror-limit=0 -DTYPES %s
// RUN: %asc_verify -ferror-limit=0 %s

#include <asc_builtins.h>

using namespace asc;

#ifdef TYPES
[[asc::kernel]] void types(LocalTensor<float> f, LocalTensor<int32_t> i,
                           LocalTensor<int8_t> b) {
  // expected-error@+1 {{'reduce_min' takes half or float}}
  reduce_min(i, i, i, 8);
  // expected-error@+1 {{'whole_reduce_sum' takes half or float for 'dst', 'src', not int32_t}}
  whole_reduce_sum(i, i, 64, 1, 1, 1, 8);
  // expected-error@+1 {{'block_reduce_max' takes half or float}}
  block_reduce_max(i, i, 1, 64, 1, 1, 8);
  // expected-error@+1 {{'whole_reduce_min' is given an enum whose value is out of range}}
  whole_reduce_min(f, f, 64, 1, 1, 1, 8, static_cast<ReduceOrder>(4));
  // expected-error@+1 {{'brcb' takes int16_t, uint16_t, half, bfloat16, int32_t, uint32_t or float}}
  brcb(b, b, 1, {});
  // expected-error@+1 {{'copy' takes int16_t, uint16_t, half, bfloat16, int32_t, uint32_t or float}}
  copy(b, b, 64, 1, {1, 1, 8, 8});
}
#else
[[asc::kernel]] void lanes() {
  LocalTensorAuto<float> src(128), dst(8);
  // expected-error@+1 {{'whole_reduce_sum' needs 'dst_rep_stride' in [0, 65535], but it is 65536}}
  whole_reduce_sum(dst, src, 64, 1, 65536, 1, 8);
  // expected-error@+1 {{'block_reduce_sum' needs 'repeat_times' in [0, 255], but it is 256}}
  block_reduce_sum(dst, src, 256, 64, 0, 1, 0);
  whole_reduce_max(dst[1], src, 64, 1, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
  // expected-error@+1 {{'whole_reduce_max' needs 'dst' aligned to 8 bytes}}
  whole_reduce_max(dst[1], src, 64, 1, 1, 1, 8);
  // expected-error@+1 {{'block_reduce_min' needs 'dst' aligned to 32 bytes}}
  block_reduce_min(dst[4], src, 1, 8, 1, 1, 8);
  pair_reduce_sum(dst, src, 1, 16, 1, 1, 8);
  // expected-error@+1 {{'pair_reduce_sum' writes up to byte 36 of 'dst', which has 32}}
  pair_reduce_sum(dst, src, 1, 17, 1, 1, 8);
  // expected-error@+1 {{'brcb' reads up to byte 64 of 'src', which has 32}}
  brcb(src, dst, 2, {});
  // expected-error@+1 {{'brcb' is undefined with a 'dst_blk_stride' of 0}}
  brcb(src, dst, 1, {0, 8});
  // expected-error@+1 {{'copy' needs 'src_rep_stride' in [0, 4095], but it is 4096}}
  copy(dst, src, 8, 1, {1, 1, 8, 4096});
}

[[asc::kernel]] void atomics(float *data) {
  LocalTensorAuto<float> src(16);
  set_atomic_add<float>();
  // expected-warning@+1 {{'data_copy' of 36 bytes copies only 32}}
  data_copy(GlobalTensor(data), src, 9);
  // expected-error@+1 {{'data_copy_pad' reads up to byte 68 of 'src', which has 64}}
  data_copy_pad(GlobalTensor(data), src, {1, 68});
}

[[asc::kernel]] void atomicType() {
  // expected-error@+1 {{atomic copies take int8_t, int16_t, int32_t, half, bfloat16 or float}}
  set_atomic_max<uint32_t>();
}

[[asc::kernel]] void layouts(LocalTensor<half> h, GlobalTensor<half> gh,
                             LocalTensor<int8_t> b, GlobalTensor<int8_t> gb) {
  // expected-error@+1 {{'data_copy' needs 'nd_num' in [0, 4095]}}
  data_copy(h, gh, Nd2NzParams{4096, 16, 16, 0, 16, 16, 1, 0});
  // expected-error@+1 {{needs a 'd_value' that is a multiple of 16}}
  data_copy(gh, h, Nz2NdParamsFull{1, 16, 24, 1, 16, 24, 1});
  // expected-error@+1 {{'data_copy' from NZ to ND takes numbers of 16 or 32 bits}}
  data_copy(gb, b, Nz2NdParamsFull{1, 16, 32, 1, 16, 32, 1});
  // expected-error@+1 {{in UB, a slice's first 'stride' must be a multiple of 32 bytes}}
  data_copy(h, gh, {{0, 15, 3, 1, 16}}, {{0, 15, 0, 1, 16}}, 1);
  // expected-error@+1 {{the two slices must have the same 'burst_len', pieces in a row and rows}}
  data_copy(gh, h, {{0, 31, 0, 1, 32}}, {{0, 15, 0, 1, 16}}, 1);
}
#endif
