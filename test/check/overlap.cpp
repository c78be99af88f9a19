// Operands that overlap against the vendor's rules are reported, and those that
// it allows are not.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not error: \
// RUN:   --implicit-check-not warning: --implicit-check-not clean

#include "Inputs/Launch.h"

using namespace asc;

/// A tensor that starts `bytes` into UB.
template <class T = float>
static LocalTensor<T> at(int64_t bytes) {
  return LocalTensor<T>(TPosition::VECCALC, bytes, 8192 / sizeof(T));
}

constexpr int64_t kApart = 16384;
constexpr RoundMode kNone = RoundMode::CAST_NONE;

#define KERNEL(name, ...)                                                      \
  [[asc::kernel]] void name(int64_t to, int64_t from) {                        \
    duplicate(LocalTensor<float>(TPosition::VECCALC, 0, 8192), 0, 8192);       \
    __VA_ARGS__;                                                               \
  }

KERNEL(adding, add(at(to), at(kApart), at(from), 200))
KERNEL(rows, abs(at(to), at(from), 16, 4, {1, 1, 4, 4}))
KERNEL(oneBlock, sub(at(to), at(to), at(from), 64, 1, {1, 1, 0, 8, 8, 8}))
KERNEL(intoSrc1, max(at(to), at(kApart), at(from), 64, 3, {1, 1, 1, 0, 8, 0}))
KERNEL(intoSrc0, max(at(to), at(from), at(kApart), 64, 3, {1, 1, 1, 0, 0, 8}))
KERNEL(intoShorts, add(at<int16_t>(to), at<int16_t>(kApart), at<int16_t>(from),
                       64, 3, {1, 1, 1, 0, 8, 0}))
KERNEL(again, exp(at(to), at(from), 64, 2, {1, 1, 0, 0}))
KERNEL(widening, cast(at(to), at<half>(from), kNone, 208))
KERNEL(narrowing, cast(at<half>(to), at(from), kNone, 208))
KERNEL(mixed, axpy(at(to), at<half>(from), 2, 208))
KERNEL(comparing,
       compare(at<uint8_t>(to), at(from), at(kApart), CMPMODE::LT, 128))
KERNEL(selecting, select(at(to), at<uint8_t>(from), at(to), at(kApart),
                         SelMode::VSEL_TENSOR_TENSOR_MODE, 128))
KERNEL(sums, whole_reduce_sum(at(to), at(from), 64, 4, 1, 1, 8))
KERNEL(pairs, pair_reduce_sum(at(to), at(from), 4, 64, 1, 1, 8))
KERNEL(scratch, reduce_max(at(to), at(from), at(to), 256, true))
KERNEL(result, reduce_min(at(to), at(from), at(kApart), 100))
KERNEL(gathering, gather(at(to), at(from), at<uint32_t>(kApart), 0, 64))
KERNEL(packing, gather_mask(at(to), at(from), 2, false, 0, {1, 4, 8, 0}))
KERNEL(spreading, brcb(at(to), at(from), 2, {1, 8}))
KERNEL(turning, transpose(at<half>(to), at<half>(from)))
KERNEL(listed, {
  LocalTensor<half> targets[16], sources[16];
  for (int i = 0; i < 16; ++i) {
    targets[i] = at<half>(to + (32 * i));
    sources[15 - i] = at<half>(from + (32 * i));
  }
  trans_data_to_5hd(targets, sources, {false, false, 2, 16, 16});
})
KERNEL(sorting, sort32(at(to), at(from), at<uint32_t>(kApart), 4))
KERNEL(merging, mrg_sort(at(to), {at(from), at(kApart), at(kApart), at(kApart)},
                         {{8, 8, 0, 0}, false, 3, 1}))
KERNEL(copying, data_copy(at(to), at(from), 64))

int main() {
  // CHECK-COUNT-3: clean
  run(adding, 0, 0);
  run(adding, 0, 256);
  run(adding, 800, 0);
  // CHECK-NEXT: AscSanitizer: overlap in kernel 'adding', block 0
  // CHECK-NEXT:   'dst' of 'add' overlaps 'src1' in part, in repeat 0, at UB+0x20
  // CHECK-NEXT:   Write of 800 bytes at UB+0x0 by pipe V:
  // CHECK-NEXT:     #0 adding {{.*}}overlap.cpp:
  // CHECK-NEXT:   Read of 800 bytes at UB+0x20 by pipe V:
  // CHECK: error: {{.*}}overlap: 'dst' of 'add' overlaps 'src1' in part
  run(adding, 0, 32);
  // CHECK: error: {{.*}}so that repeat 1 reads what an earlier one wrote
  run(adding, 256, 0);

  // CHECK-NEXT: clean
  run(rows, 64, 0);
  // CHECK: error: {{.*}}'dst' of 'abs' overlaps 'src' so that repeat 1
  run(rows, 128, 0);
  // CHECK: error: {{.*}}'dst' of 'sub' overlaps 'src1' in part
  run(oneBlock, 0, 0);
  // CHECK-NEXT: clean
  run(intoSrc1, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'max' overlaps 'src0' so that repeat 1
  run(intoSrc0, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'add' overlaps 'src1' so that repeat 1
  run(intoShorts, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'exp' overlaps 'src' so that repeat 1
  run(again, 0, 0);

  // CHECK: error: {{.*}}'dst' of 'cast' overlaps 'src' in part
  run(widening, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'cast' overlaps 'src'
  run(widening, 0, 384);
  // CHECK-COUNT-2: clean
  run(widening, 0, 416);
  run(narrowing, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'cast' overlaps 'src' so that repeat 2
  run(narrowing, 512, 0);
  // CHECK: error: {{.*}}'dst' of 'axpy' overlaps 'src'
  run(mixed, 0, 416);

  // CHECK: warning: overlap in kernel 'comparing': 'dst' of 'compare' overlaps 'src0', which the vendor does not support
  // CHECK-NEXT: clean
  run(comparing, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'compare' overlaps 'src0' in part, in repeat 1
  run(comparing, 256, 0);
  // CHECK: error: {{.*}}'dst' of 'select' overlaps 'sel_mask'
  run(selecting, 0, 0);

  // CHECK-COUNT-4: clean
  run(sums, 0, 0);
  run(pairs, 0, 0);
  run(scratch, 0, 0);
  run(result, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'whole_reduce_sum' overlaps 'src' so that repeat 2
  run(sums, 512, 0);
  // CHECK: error: {{.*}}'dst' of 'pair_reduce_sum' overlaps 'src' so that repeat 1
  run(pairs, 256, 0);
  // CHECK: error: {{.*}}'shared_tmp_buffer' of 'reduce_max' overlaps 'src' so that repeat 1
  run(scratch, 256, 0);
  // CHECK: error: {{.*}}'dst' of 'reduce_min' overlaps 'src' in its last, partial repeat
  run(result, 256, 0);

  // Only the first element of the source is gathered.
  // CHECK-NEXT: clean
  run(gathering, 32, 0);
  // CHECK: error: {{.*}}'dst' of 'gather' overlaps 'src'
  run(gathering, 0, 32);
  // CHECK-NEXT: clean
  run(packing, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'gather_mask' overlaps 'src0' ahead
  run(packing, 256, 0);
  // CHECK: error: {{.*}}'dst' of 'brcb' overlaps 'src'
  run(spreading, 0, 0);
  // CHECK: warning: {{.*}}'dst' of 'brcb' overlaps 'src'
  // CHECK-NEXT: clean
  run(spreading, 0, 448);

  // CHECK-COUNT-2: clean
  run(turning, 0, 0);
  run(listed, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'transpose' overlaps 'src' in part
  run(turning, 0, 32);
  // CHECK: error: {{.*}}'dst' of 'trans_data_to_5hd' overlaps 'src' so that repeat 1
  run(listed, 512, 0);

  // CHECK-NEXT: clean
  run(sorting, 0, 512);
  // CHECK: error: {{.*}}'dst' of 'sort32' overlaps 'src0'
  run(sorting, 0, 0);
  // CHECK: error: {{.*}}'dst' of 'mrg_sort' overlaps 'src1'
  run(merging, 0, 64);

  // CHECK-NEXT: clean
  run(copying, 0, 0);
  // CHECK: warning: {{.*}}'dst' of 'data_copy' overlaps 'src'
  // CHECK-NEXT: clean
  run(copying, 0, 32);
  // CHECK: error: {{.*}}'dst' of 'data_copy' overlaps 'src' in part, in row 0
  run(copying, 32, 0);
}
