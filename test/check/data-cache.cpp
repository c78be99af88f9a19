// The scalar unit's cache hides stores, keeps old lines, and writes back whole
// lines, whatever flags and barriers there are.
//
// RUN: %asc_cxx -O1 -fplugin-arg-asc-check %s -o %t
// RUN: env ASC_THREADS=3 %t 2>&1 | FileCheck %s --implicit-check-not=fails

#include "Inputs/Twins.h"

using namespace asc;

[[asc::kernel, asc::manual_sync]] void dirty(int32_t *data, int32_t *,
                                             bool mended) {
  Words(data).set_value(3, 1);
  clean(Words(data)[mended ? 0 : kLine]);
  data_copy(makeOnes(), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'dirty', block 0
// CHECK: Read of 32 bytes at {{.*}} by pipe MTE2:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 4 bytes at {{.*}} by pipe S:
// CHECK: #0 {{.*}}.cpp:[[@LINE-9]]:
// CHECK: Hint: the store may still be in the data cache
// CHECK: fails

/// A copy may read the other bytes of a dirty line.
[[asc::kernel, asc::manual_sync]] void dirtyBeside(int32_t *data, int32_t *,
                                                   bool mended) {
  data[mended ? 8 : 7] = 1;
  data_copy(makeOnes(), Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'dirtyBeside', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-7]]:
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void
unfinishedClean(int32_t *data, int32_t *space, bool mended) {
  const auto tile = makeOnes();
  data[0] = 1;
  drain();
  data_cache_clean_and_invalid(CacheLine::ENTIRE_DATA_CACHE, Words(space));
  if (mended)
    data_sync_barrier(MemDsbT::ALL);
  data_copy(tile, Words(data), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'unfinishedClean', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-11]]:
// CHECK: Hint: the store's cache line may still be on its way
// CHECK: fails

/// Reading a neighbour brings the line in.
[[asc::kernel, asc::manual_sync]] void stale(int32_t *data, int32_t *space,
                                             bool mended) {
  space[0] = data[8];
  data_copy(Words(data), makeOnes(), 8);
  drain();
  if (mended)
    clean(Words(data));
  space[1] = Words(data).get_value(0);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'stale', block 0
// CHECK: Read of 4 bytes at {{.*}} by pipe S:
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write of 32 bytes at {{.*}} by pipe MTE3:
// CHECK: #0 {{.*}}.cpp:[[@LINE-11]]:
// CHECK: Hint: the data cache may hold the line from before
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void
filledEarly(int32_t *data, int32_t *space, bool mended) {
  data_copy(Words(data), makeOnes(), 8);
  if (mended)
    drain();
  space[0] = data[8];
  drain();
  space[1] = data[0];
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'filledEarly', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-11]]:
// CHECK: Hint: the data cache may hold
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void undoesCopy(int32_t *data, int32_t *,
                                                  bool mended) {
  data[8] = 1;
  if (mended)
    writeBack(Words(data));
  data_copy(Words(data), makeOnes(), 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'undoesCopy', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-9]]:
// CHECK: Hint: a scalar store writes back
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void
storesIntoStale(int32_t *data, int32_t *space, bool mended) {
  space[0] = data[8];
  data_copy(Words(data), makeOnes(), 8);
  drain();
  if (mended)
    clean(Words(data));
  data[9] = 1;
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'storesIntoStale', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-10]]:
// CHECK: Hint: a scalar store writes back
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void
unpublished(int32_t *data, int32_t *space, bool mended) {
  if (get_block_idx() == 0) {
    data[0] = 1;
    if (mended)
      clean(Words(data));
  }
  sync_all();
  if (get_block_idx() == 1)
    space[0] = data[0];
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'unpublished', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write of 4 bytes at {{.*}} by pipe S of block 0:
// CHECK: #0 {{.*}}.cpp:[[@LINE-12]]:
// CHECK: Hint: the store may still be in the data cache
// CHECK: fails

[[asc::kernel, asc::manual_sync]] void
staleAcross(int32_t *data, int32_t *space, bool mended) {
  if (get_block_idx() == 1)
    space[0] = data[0];
  sync_all();
  if (get_block_idx() == 0)
    data_copy(Words(data), makeOnes(), 8);
  sync_all();
  if (mended)
    clean(Words(data));
  if (get_block_idx() == 1)
    space[1] = data[0];
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'staleAcross', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-4]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-11]]:
// CHECK: Hint: the data cache may hold
// CHECK: fails

/// Blocks may share a line if each cleans it in its turn.
[[asc::kernel, asc::manual_sync]] void takeTurns(int32_t *data, int32_t *,
                                                 bool mended) {
  if (get_block_idx() == 1)
    sync_all();
  data[get_block_idx()] = 1;
  if (mended)
    writeBack(Words(data));
  if (get_block_idx() == 0)
    sync_all();
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'takeTurns', block 1
// CHECK: #0 {{.*}}.cpp:[[@LINE-8]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-10]]:
// CHECK: Hint: a scalar store writes back
// CHECK: fails

/// On the device this spins on its own copy of the line.
[[asc::kernel, asc::manual_sync]] void pollsCache(int32_t *data, int32_t *,
                                                  bool mended) {
  if (get_block_idx() == 1) {
    data_copy(Words(data), makeOnes(), 8);
    return;
  }
  for (int32_t seen = 0; seen == 0;) {
    if (mended)
      clean(Words(data));
    seen = Words(data).get_value(0);
  }
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'pollsCache', block 0
// CHECK: #0 {{.*}}.cpp:[[@LINE-5]]:
// CHECK: Previous write
// CHECK: #0 {{.*}}.cpp:[[@LINE-13]]:
// CHECK: Hint: the data cache may hold
// CHECK: fails

int main() {
  runTwins(dirty, 1);
  runTwins(dirtyBeside, 1);
  runTwins(unfinishedClean, 1);
  runTwins(stale, 1);
  runTwins(filledEarly, 1);
  runTwins(undoesCopy, 1);
  runTwins(storesIntoStale, 1);
  runTwins(unpublished, 2);
  runTwins(staleAcross, 2);
  runTwins(takeTurns, 2);
  runTwins(pollsCache, 2);
}
