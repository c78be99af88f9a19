// Constant counts, masks, modes and addresses that the device does not take.
//
// RUN: %asc_verify -ferror-limit=0 %s
// RUN: not %asc_cxx -fsyntax-only -w -ferror-limit=0 %s 2>&1 | not grep warning:

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void ranges(LocalTensor<float> f, LocalTensor<uint8_t> u) {
  // expected-error@+1 {{'abs' needs 'count' in [0, 2147483647], but it is -1}}
  abs(f, f, -1);
  // expected-error@+1 {{'abs' needs 'repeat_times' in [0, 255], but it is 256}}
  abs(f, f, 64, 256, {});
  // expected-error@+1 {{'abs' needs 'dst_rep_stride' in [0, 255], but it is 300}}
  abs(f, f, 64, 1, {1, 1, 300, 8});
  // expected-error@+1 {{'duplicate' is undefined with a 'dst_blk_stride' of 0}}
  duplicate(f, 0, 64, 1, 0, 8);
  // expected-error@+1 {{'compare' needs a count that is a multiple of 64 (256 bytes), but it is 65}}
  compare(u, f, f, CMPMODE::LT, 65);
  // expected-error@+1 {{'compare_scalar' needs a count that is a multiple of 64 (256 bytes), but it is 32}}
  compare_scalar(u, f, 0, CMPMODE::LT, 32);
  // expected-error@+1 {{'set_flag' needs 'event_id' in [0, 7], but it is 8}}
  set_flag(HardEvent::V_S, 8);
}

[[asc::kernel]] void masks(LocalTensor<float> f, LocalTensor<uint8_t> u) {
  // expected-error@+1 {{the mask length must not be negative}}
  set_vector_mask<float>(-1);
  // expected-error@+1 {{the mask must not be negative}}
  abs(f, f, -1, 1, {});
  set_mask_count();
  // expected-error@+1 {{in counter mode the mask must be {count, 0}, or 'is_set_mask' false}}
  abs(f, f, 64, 1, {});
  // expected-error@+1 {{in counter mode, 'select' with a mask needs VSEL_CMPMASK_SPR}}
  select(f, u, f, f, SelMode::VSEL_TENSOR_TENSOR_MODE, {64, 0}, 1, {});
}

[[asc::kernel]] void modes(LocalTensor<float> f, LocalTensor<uint8_t> u,
                           LocalTensor<int8_t> s) {
  // expected-error@+1 {{'select' with a scalar needs VSEL_TENSOR_SCALAR_MODE}}
  select(f, u, f, 0, SelMode::VSEL_CMPMASK_SPR, 64);
  // expected-error@+1 {{'select' with two tensors needs VSEL_CMPMASK_SPR or VSEL_TENSOR_TENSOR_MODE}}
  select(f, u, f, f, SelMode::VSEL_TENSOR_SCALAR_MODE, 64);
  // expected-error@+1 {{'select' takes uint8_t, uint16_t, uint32_t or uint64_t for 'sel_mask'}}
  select(f, s, f, f, SelMode::VSEL_CMPMASK_SPR, 64);
}

[[asc::kernel]] void addresses() {
  LocalTensorAuto<float> tensor(64);
  LocalTensor<float> unset;
  // expected-error@+1 {{'abs' needs 'dst' aligned to 32 bytes, but it starts 4 bytes past that}}
  abs(tensor[1], tensor, 8);
  // expected-error@+1 {{'abs' writes up to byte 260 of 'dst', which has 256}}
  abs(tensor, tensor, 65);
  // expected-error@+1 {{'abs' reads up to byte 256 of 'src', which has 224}}
  abs(tensor, tensor[8], 64);
  // expected-error@+1 {{'abs' takes a 'src' that was never given memory}}
  abs(tensor, unset, 8);
  // expected-error@+1 {{'get_cmp_mask' needs 'dst' aligned to 16 bytes, but it starts 8 bytes past that}}
  get_cmp_mask(tensor[2]);
  // expected-error@+1 {{'set_value' writes up to byte 260 of 'tensor', which has 256}}
  tensor.set_value(64, 0);
  // expected-error@+1 {{'LocalTensor' of 32 bytes at offset 196608 does not fit into UB, which has 196608 bytes}}
  LocalTensor<float> beyond(TPosition::VECIN, 196608, 8);
  // expected-error@+1 {{'LocalTensor' must start at a multiple of 32 bytes, not at 4}}
  LocalTensor<float> misaligned(TPosition::VECIN, 4, 8);
}

[[asc::kernel]] void copies(LocalTensor<float> f, float *floats,
                            LocalTensor<int64_t> l, int64_t *longs) {
  // expected-warning@+1 {{'data_copy' of 36 bytes copies only 32; 'data_copy_pad' takes any length}}
  data_copy(f, GlobalTensor(floats), 9);
  // expected-error@+1 {{'data_copy' needs 'block_count' in [0, 4095], but it is 4096}}
  data_copy(f, GlobalTensor(floats), {4096, 1});
  // expected-error@+1 {{'data_copy_pad' pads at most 32 bytes on a side, not 36}}
  data_copy_pad(f, GlobalTensor(floats), {1, 4}, {true, 9, 0, 0});
  // expected-error@+1 {{64-bit elements can be padded only with 0}}
  data_copy_pad(l, GlobalTensor(longs), {1, 8}, {true, 1, 0, 7});
}

// A value that is wrong only where it is not used is no error.
[[asc::kernel]] void guarded(LocalTensor<float> f) {
  const int repeats = 300;
  if (repeats <= 255)
    abs(f, f, 64, repeats, {});
}
