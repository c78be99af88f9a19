// Each way of waiting orders what came before it, and nothing else.
//
// RUN: %asc_cxx -O1 -fplugin-arg-asc-check %s -o %t
// RUN: env ASC_THREADS=3 %t 2>&1 | FileCheck %s --implicit-check-not=fails

#include "Inputs/Twins.h"

using namespace asc;

static void awaitCopy(int32_t *word, int32_t value) {
  const auto seen = makeOnes(8192);
  do {
    drain();
    data_copy(seen, Words(word), 8);
    drain();
  } while (seen.get_value(0) != value);
}

[[asc::kernel, asc::manual_sync]] void hardware(int32_t *data, int32_t *,
                                                bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 1) {
    if (!mended)
      sync_all();
    data_copy(Words(data), tile, 8);
    if (mended)
      sync_all();
    return;
  }
  sync_all();
  data_copy(makeOnes(4096), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'hardware', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-13]]:
// CHECK: Hint: nothing makes block 0 wait
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void software(int32_t *data, int32_t *space,
                                                bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 1) {
    if (!mended)
      sync_all(Words(space), tile);
    data_copy(Words(data), tile, 8);
    if (mended)
      sync_all(Words(space), tile);
    return;
  }
  sync_all(Words(space), tile);
  data_copy(makeOnes(4096), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'software', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-13]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void namedPipe(int32_t *data, int32_t *,
                                                 bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 1) {
    data_copy(Words(data), tile, 8);
    if (mended)
      cross_core_set_flag(0, 0, PipeID::PIPE_MTE3);
    else
      cross_core_set_flag(0, 0, PipeID::PIPE_V);
    cross_core_wait_flag(0);
    return;
  }
  cross_core_set_flag(0, 0, PipeID::PIPE_V);
  cross_core_wait_flag(0);
  data_copy(makeOnes(4096), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'namedPipe', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-17]]:
// CHECK: fails

/// A wait also follows the block's own set.
[[asc::kernel, asc::manual_sync]] void ownSet(int32_t *data, int32_t *,
                                              bool mended) {
  const Words own(data + (16 * get_block_idx()));
  const auto tile = makeOnes(), back = makeOnes(4096);
  data_copy(own, tile, 8);
  if (mended)
    cross_core_set_flag(0, 0, PipeID::PIPE_MTE3);
  else
    cross_core_set_flag(0, 0, PipeID::PIPE_V);
  cross_core_wait_flag(0);
  data_copy(back, own, 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'ownSet', block 0
// CHECK: fails
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'ownSet', block 0
// CHECK: fails

/// The second set has happened, but the first wait is not for it.
[[asc::kernel, asc::manual_sync]] void laterRound(int32_t *data, int32_t *,
                                                  bool mended) {
  const auto tile = makeOnes();
  cross_core_set_flag(3, 0, PipeID::PIPE_MTE3);
  if (get_block_idx() == 0)
    data_copy(Words(data), tile, 8);
  cross_core_set_flag(3, 0, PipeID::PIPE_MTE3);
  cross_core_wait_flag(3);
  if (mended)
    cross_core_wait_flag(3);
  if (get_block_idx() == 1)
    data_copy(tile, Words(data), 8);
  if (!mended)
    cross_core_wait_flag(3);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'laterRound', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-6]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-14]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void signals(int32_t *data, int32_t *space,
                                               bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 1) {
    if (!mended)
      ib_set(Words(space), tile, 1, 0);
    data_copy(Words(data), tile, 8);
    if (mended)
      ib_set(Words(space), tile, 1, 0);
    return;
  }
  ib_wait(Words(space), tile, 1, 0);
  data_copy(makeOnes(4096), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'signals', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-13]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void turns(int32_t *data, int32_t *space,
                                             bool mended) {
  const auto tile = makeOnes(), scratch = makeOnes(4096);
  init_determine_compute_workspace(Words(space), scratch);
  wait_pre_block(Words(space), scratch);
  if (!mended)
    notify_next_block(Words(space), scratch);
  data_copy(Words(data), tile, 8);
  if (mended)
    notify_next_block(Words(space), scratch);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'turns', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-6]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-8]]:
// CHECK: fails

/// Every reader counts, not only the last.
[[asc::kernel, asc::manual_sync]] void overwrites(int32_t *data, int32_t *space,
                                                  bool mended) {
  const auto tile = makeOnes();
  const int64_t self = get_block_idx();
  if (self != 2)
    data_copy(tile, Words(data), 8);
  if (self != 2) {
    ib_set(Words(space), tile, self, 0);
    return;
  }
  if (mended)
    ib_wait(Words(space), tile, 0, 0);
  ib_wait(Words(space), tile, 1, 0);
  data_copy(Words(data), makeOnes(4096), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'overwrites', block 2
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous read of 32 bytes at {{.*}} by pipe MTE2 of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-14]]:
// CHECK: fails

/// Two copies may finish in either order.
[[asc::kernel, asc::manual_sync]] void copiedFlag(int32_t *data, int32_t *space,
                                                  bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 1) {
    data_copy(Words(data), tile, 8);
    if (mended)
      pipe_barrier(PipeID::PIPE_MTE3);
    data_copy(Words(space), tile, 8);
    return;
  }
  awaitCopy(space, 1);
  data_copy(makeOnes(4096), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'copiedFlag', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-14]]:
// CHECK: fails

/// The flag is lowered by the block that saw it.
[[asc::kernel, asc::manual_sync]] void storedFlag(int32_t *data, int32_t *space,
                                                  bool mended) {
  const auto tile = makeOnes();
  if (get_block_idx() == 1) {
    data_copy(Words(data), tile, 8);
    if (mended)
      drain();
    space[0] = 1;
    writeBack(Words(space));
    return;
  }
  do
    clean(Words(space));
  while (space[0] == 0);
  space[0] = 0;
  data_copy(makeOnes(4096), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'storedFlag', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-18]]:
// CHECK: fails

/// Block 1 counts before its copy is done.
[[asc::kernel, asc::manual_sync]] void counter(int32_t *data, int32_t *space,
                                               bool mended) {
  const auto tile = makeOnes();
  const int64_t self = get_block_idx();
  data_copy(Words(data)[self * 8], tile, 8);
  if (mended || self != 1)
    pipe_barrier(PipeID::PIPE_MTE3);
  set_atomic_add<int32_t>();
  data_copy(Words(space), tile, 8);
  set_atomic_none();
  awaitCopy(space, 4);
  if (self == 0)
    data_copy(tile, Words(data), 32);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'counter', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3 of block 1:
// CHECK: #0 {{.*}}.cpp:[[@LINE-14]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void leftOver(int32_t *data, int32_t *,
                                                bool mended) {
  cross_core_set_flag(5, 0, PipeID::PIPE_MTE3);
  if (mended)
    cross_core_wait_flag(5);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: unmatched flag in kernel 'leftOver', block 0
// CHECK: cross-core flag 5 is set once more than it is waited for
// CHECK: #0 {{.*}}.cpp:[[@LINE-7]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void overflows(int32_t *data, int32_t *,
                                                 bool mended) {
  const int sets = mended ? 15 : 16;
  for (int i = 0; i < sets; ++i)
    cross_core_set_flag(5, 0, PipeID::PIPE_MTE3);
  for (int i = 0; i < sets; ++i)
    cross_core_wait_flag(5);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: unmatched flag in kernel 'overflows', block 0
// CHECK: cross-core flag 5 is set 16 times without a wait
// CHECK: #0 {{.*}}.cpp:[[@LINE-7]]:
// CHECK: fails

/// Runs on a core that has cooperated before.
[[asc::kernel]] void alone(int32_t *data, int32_t *, bool) { data[0] = 1; }
// CHECK: blocks 0 and 1 never wait for each other
// CHECK: fails

int main() {
  runTwins(hardware, 2);
  runTwins(software, 2);
  runTwins(namedPipe, 2);
  runTwins(ownSet, 1);
  runTwins(ownSet, 2);
  runTwins(laterRound, 2);
  runTwins(signals, 2);
  runTwins(turns, 3);
  runTwins(overwrites, 3);
  runTwins(copiedFlag, 2);
  runTwins(storedFlag, 2);
  runTwins(counter, 4);
  runTwins(leftOver, 2);
  runTwins(overflows, 2);
  run(alone, 2, false);
}
