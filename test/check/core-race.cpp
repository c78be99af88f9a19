// Blocks that never wait for each other must keep to their own bytes, and to
// their own cache lines where they store scalars.
//
// RUN: %asc_cxx -O1 -fplugin-arg-asc-check %s -o %t
// RUN: env ASC_THREADS=3 %t 2>&1 | FileCheck %s --implicit-check-not=fails

#include "Inputs/Twins.h"

using namespace asc;

/// The last element of a block is the first of the next.
[[asc::kernel, asc::manual_sync]] void sameBytes(int32_t *data, int32_t *,
                                                 bool mended) {
  const Words mine(data + (get_block_idx() * (mended ? 8 : 7)));
  data_copy(mine, makeOnes(), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'sameBytes', block 1
// CHECK: Write of 32 bytes at {{.*}} by pipe MTE3:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-7]]:
// CHECK: Hint: blocks 0 and 1 never wait for each other
// CHECK: fails

/// Rows of four bytes, with gaps for the other block.
[[asc::kernel, asc::manual_sync]] void interleaved(int32_t *data, int32_t *,
                                                   bool mended) {
  const Words mine(data + (get_block_idx() * (mended ? 1 : 2)));
  data_copy_pad(mine, makeOnes(), {16, 4, 0, 4});
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'interleaved', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-6]]:
// CHECK: fails

/// Only the lowest of the readers is named.
[[asc::kernel, asc::manual_sync]] void weights(int32_t *data, int32_t *,
                                               bool mended) {
  const auto tile = makeOnes();
  data_copy(tile, Words(data), 512);
  drain();
  if (get_block_idx() == 2900)
    data_copy(Words(data)[mended ? 512 : 511], tile, 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'weights', block 2900
// CHECK: Write of 32 bytes at {{.*}} by pipe MTE3:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous read of 2048 bytes at {{.*}} by pipe MTE2 of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-10]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void readsLater(int32_t *data, int32_t *space,
                                                  bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 0)
    data_copy(Words(data), tile, 8);
  else
    space[0] = data[mended ? 8 : 7];
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'readsLater', block 1
// CHECK: Read of 4 bytes at {{.*}} by pipe S:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-9]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void atomics(int32_t *data, int32_t *,
                                               bool mended) {
  if (mended || get_block_idx() != 2)
    set_atomic_add<int32_t>();
  data_copy(Words(data), makeOnes(), 8);
  set_atomic_none();
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'atomics', block 2
// CHECK: Write of 32 bytes at {{.*}} by pipe MTE3:
// CHECK: #0 {{.*}}.cpp:[[@LINE-6]]:
// CHECK: Previous atomic write of 32 bytes at {{.*}} by pipe MTE3 of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-8]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void oneLine(int32_t *data, int32_t *,
                                               bool mended) {
  Words(data).set_value(get_block_idx() * (mended ? kLine : 1), 1);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'oneLine', block 1
// CHECK: Write of 4 bytes at {{.*}} by pipe S:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 4 bytes at {{.*}} by pipe S of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-7]]:
// CHECK: Hint: a scalar store writes back its whole 64-byte cache line
// CHECK-SAME: a line of its own, or copy the value out with 'data_copy_pad'
// CHECK: fails

/// Lines are counted from the argument, however the host's array is aligned.
[[asc::kernel, asc::manual_sync]] void wholeLines(int32_t *data, int32_t *,
                                                  bool mended) {
  for (int64_t i = 0; i < kLine; ++i)
    data[(get_block_idx() * kLine) + i + (mended ? 0 : 1)] = 1;
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'wholeLines', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-6]]:
// CHECK: Hint: a scalar store writes back
// CHECK: fails

/// Reading beside another block's store is fine, but not writing.
[[asc::kernel, asc::manual_sync]] void besideCopy(int32_t *data, int32_t *,
                                                  bool mended) {
  if (get_block_idx() == 0)
    data[0] = 1;
  else if (mended)
    data_copy(makeOnes(), Words(data)[8], 8);
  else
    data_copy(Words(data)[8], makeOnes(), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'besideCopy', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-10]]:
// CHECK: Hint: a scalar store writes back
// CHECK: fails

/// The report names the one copy of the loop that races.
[[asc::kernel, asc::manual_sync]] void thirdTile(int32_t *data, int32_t *,
                                                 bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 0)
    for (int64_t at = 0; at < 64; at += 16)
      data_copy(Words(data)[at], tile, 16);
  else
    data_copy(tile, Words(data)[mended ? 64 : 40], 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'thirdTile', block 1
// CHECK: Read of 32 bytes at {{.*}}0x[[#%x,READ:]] by pipe MTE2:
// CHECK: Previous write of 64 bytes at {{.*}}0x[[#READ-32]] by pipe MTE3 of block 0:
// CHECK: Location is byte 160 of argument 'data'
// CHECK: fails

int main() {
  runTwins(sameBytes, 40);
  runTwins(interleaved, 2);
  runTwins(weights, 3000);
  runTwins(readsLater, 2);
  runTwins(atomics, 4);
  runTwins(oneLine, 4);
  runTwins(wholeLines, 4);
  runTwins(besideCopy, 2);
  runTwins(thirdTile, 2);
}
