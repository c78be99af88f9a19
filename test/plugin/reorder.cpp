// What gathers, transposes and sorts refuse at compile time.
//
// Wrong types end a compile before the other rules are checked.
//
// RUN: %asc_verify -ferror-limit=0 -DTYPES %s
// RUN: %asc_verify -ferror-limit=0 %s

#include <asc_builtins.h>

using namespace asc;

#ifdef TYPES
[[asc::kernel]] void types(LocalTensor<float> f, LocalTensor<uint32_t> u,
                           LocalTensor<uint8_t> b, LocalTensor<uint16_t> s) {
  // expected-error-re@+1 {{'gather' takes {{.*}} for 'dst', 'src', not uint8_t}}
  gather(b, b, u, 0, 32);
  // expected-error@+1 {{'gatherb' takes uint16_t or uint32_t for 'dst', 'src0', not float}}
  gatherb(f, f, u, 1, {});
  // expected-error-re@+1 {{'gather_mask' takes {{.*}} for 'src0', 'src1_pattern', not (float, uint16_t)}}
  gather_mask(f, f, s, false, 0, {});
  // expected-error@+1 {{'transpose' takes int16_t, uint16_t or half for 'dst', 'src', not float}}
  transpose(f, f);
  const uint64_t addresses[16] = {};
  // expected-error-re@+1 {{'trans_data_to_5hd' takes {{.*}}, not bfloat16}}
  trans_data_to_5hd<bfloat16>(addresses, addresses, {});
  // expected-error@+1 {{'sort32' takes half or float for 'dst', 'src0', not uint32_t}}
  sort32(u, u, u, 1);
}
#else
[[asc::kernel]] void missing(LocalTensor<float> f, LocalTensor<uint32_t> u) {
  // expected-error@+1 {{the 910B has no 'scatter'}}
  scatter(f, f, u, 0, 64);
  // expected-error@+1 {{the 910B has no 'scatter'}}
  scatter(f, f, u, 0, {1, 0}, 1, 8);
  // expected-error@+1 {{the 910B has no 'mrg_sort4'}}
  mrg_sort4(f, {f, f}, {});
  // expected-error@+1 {{the 910B has no 'rp_sort16'}}
  rp_sort16(f, f, 1);
  // expected-error@+1 {{the 910B has no 'proposal_concat'}}
  proposal_concat(f, f, 1, 4);
  // expected-error@+1 {{the 910B has no 'proposal_extract'}}
  proposal_extract(f, f, 1, 4);
  // expected-error@+1 {{the 910B has no 'transpose' of this 'transpose_type'}}
  transpose(f, f, {}, {1, 1, 8, 8, TransposeType::TRANSPOSE_ND2ND_ONLY});
}

[[asc::kernel]] void constants(LocalTensor<float> f, LocalTensor<uint32_t> u,
                               LocalTensor<uint8_t> b) {
  // expected-error@+1 {{'gather' needs a 'src_base' that is a multiple of the element size}}
  gather(f, f, u, 2, 64);
  // expected-error@+1 {{'gather' needs 'dst_rep_stride' in [0, 65535], but it is 65536}}
  gather(f, f, u, 0, 64, 1, 65536);
  // expected-error@+1 {{'gatherb' needs 'repeat_times' in [0, 255], but it is 256}}
  gatherb(u, u, u, 256, {});
  // expected-error@+1 {{'gather_mask' needs 'src1_pattern' in [1, 7], but it is 0}}
  gather_mask(f, f, 0, false, 0, {});
  // expected-error@+1 {{'gather_mask' needs 'mask' in [1, 4294967295], but it is 0}}
  gather_mask(f, f, u, true, 0, {});
  // expected-error@+1 {{'transpose' needs 'h_size * w_size' to be at most 4095 elements, and a multiple of 32 bytes}}
  transpose(f, f, b, {1, 2, 3, 3, TransposeType::TRANSPOSE_NCHW2NHWC});
  // expected-error@+1 {{TRANSPOSE_ND2ND_B16 takes only 16 by 16 uint16_t}}
  transpose(f, f, b, {0, 0, 16, 16});
  // expected-error@+1 {{'sort' needs 'repeat_time' in [0, 255], but it is 256}}
  sort(f, f, u, f, 256, true);
  // expected-error@+1 {{'mrg_sort' needs a 'valid_bit' of 3, 7 or 15}}
  mrg_sort(f, {f, f}, {{8, 8}, false, 1});
  // expected-error@+1 {{'mrg_sort' needs 'length2' in [0, 4095], but it is 4096}}
  mrg_sort(f, {f, f}, {{8, 4096}, false, 3});
  // expected-error@+1 {{'mrg_sort' needs 'repeat_times' in [0, 255], but it is 256}}
  mrg_sort(f, {f, f}, {{8, 8}, false, 3, 256});
  // expected-error@+1 {{'concat' takes only half or float}}
  adv::concat(u, u, u, 1);
  // expected-error@+1 {{'extract' needs 'repeat_time' in [0, 255]}}
  adv::extract(f, u, f, 256);
  set_mask_count();
  // expected-error@+1 {{'gather' with a count does not work in counter mode}}
  gather(f, f, u, 0, 64);
}

[[asc::kernel]] void sizes() {
  LocalTensorAuto<float> big(1024), small(32);
  LocalTensorAuto<uint32_t> offsets(10);
  LocalTensorAuto<uint8_t> scratch(2048);
  gather(small, big, offsets, 0, 10);
  gather(small, big, offsets, 0, 10, 1, 8);
  // expected-error@+1 {{'gather' reads up to byte 44 of 'src_offset', which has 40}}
  gather(small, big, offsets, 0, 11);
  gather_mask(small, big, 1, false, 0, {});
  gather_mask(small, big, offsets, false, 0, {});
  // expected-error@+1 {{'gather_mask' writes up to byte 256 of 'dst', which has 128}}
  gather_mask(small, big, 7, false, 0, {});
  transpose(small, big, scratch,
            {1, 2, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC});
  // expected-error@+1 {{'transpose' writes up to byte 2560 of 'shared_tmp_buffer', which has 2048}}
  transpose(small, big, scratch,
            {1, 2, 4, 4, TransposeType::TRANSPOSE_NHWC2NCHW});
  // expected-error@+1 {{'sort32' writes up to byte 256 of 'dst', which has 128}}
  sort32(small, big, offsets, 1);
  uint32_t taken[4];
  mrg_sort(small, {big, big[2]}, {1, 1}, taken, 3, 1);
  // expected-error@+1 {{'mrg_sort' needs 'src2' aligned to 8 bytes, but it starts 4 bytes past that}}
  mrg_sort(small, {big, big[3]}, {1, 1}, taken, 3, 1);
  // expected-error@+1 {{'mrg_sort' takes a 'src3' that was never given memory}}
  mrg_sort(small, {big, big[2]}, {1, 1, 1}, taken, 7, 1);
}

[[asc::kernel]] void bilinear(LocalTensor<half> h, LocalTensor<float> f,
                              LocalTensor<uint32_t> u, LocalTensor<uint8_t> b) {
  // expected-error@+1 {{'bilinear_interpolation' takes only half}}
  bilinear_interpolation(f, f, u, f, 128, 2, false, 1, 128, 2, b);
  // expected-error@+1 {{'h_repeat' and 'v_repeat' whose product is at most 255}}
  bilinear_interpolation(h, h, u, h, 128, 16, false, 1, 128, 16, b);
  // expected-error@+1 {{'v_r_offset' in [128, 65535] that is a multiple of 16}}
  bilinear_interpolation(h, h, u, h, 128, 2, false, 1, 136, 2, b);
}
#endif
