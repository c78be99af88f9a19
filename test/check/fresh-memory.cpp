// What aclrtMalloc gives is dirty, and garbage until anyone writes it.
//
// RUN: %asc_cxx -DUNCHECKED -c %s -o %t.o
// RUN: %asc_checked %s %t.o -o %t
// RUN: env ASC_THREADS=1 %t 2>&1 | FileCheck %s --implicit-check-not warning:
// RUN: env ASC_THREADS=4 %t 2>&1 | FileCheck %s --implicit-check-not warning:
// RUN: env ASC_OPTIONS=dirty_malloc=0 %t 2>&1 | FileCheck %s --check-prefix ZEROS \
// RUN:   --implicit-check-not uninitialized

#include "Inputs/Launch.h"

#include <acl/acl.h>

using namespace asc;

void fillUnchecked(float *data);

#ifdef UNCHECKED

[[asc::kernel]] void fill(float *data) {
  for (int i = 0; i < 64; ++i)
    data[i] = 1;
}

void fillUnchecked(float *data) { launch(fill, 1, data); }

#else

constexpr size_t kBytes = 64 * sizeof(float);

static float *allocate() {
  void *memory = nullptr;
  aclrtMalloc(&memory, kBytes, ACL_MEM_MALLOC_HUGE_FIRST);
  return static_cast<float *>(memory);
}

[[asc::kernel]] void twice(const float *x, float *y, int count) {
  LocalTensorAuto<float> tile(64);
  data_copy(tile, GlobalTensor(x), 64);
  muls(tile, tile, 2.0F, 64);
  data_copy(GlobalTensor(y), tile, count);
}

[[asc::kernel]] void changesOne(float *x) {
  LocalTensorAuto<float> tile(64);
  data_copy(tile, GlobalTensor(x), 64);
  duplicate(tile, 1.0F, 8);
  data_copy(GlobalTensor(x), tile, 64);
}

struct Pair {
  int32_t used, unused;
};

[[asc::kernel]] void decides(const int32_t *x, int32_t *y, int way) {
  Pair pairs[4];
  __builtin_memcpy(pairs, x, sizeof(pairs));
  const int32_t value = way == 0   ? GlobalTensor(x).get_value(0)
                        : way == 1 ? x[2]
                                   : pairs[way].used;
  if (value > 0)
    *y = 1;
}

[[asc::kernel]] void accumulates(float *sums) {
  LocalTensorAuto<float> tile(64);
  duplicate(tile, 1.0F, 64);
  set_atomic_add<float>();
  data_copy(GlobalTensor(sums), tile, 64);
  set_atomic_none();
}

[[asc::kernel]] void neverWaits(float *shared, float *y) {
  LocalTensorAuto<float> tile(8);
  const int64_t own = 16 * get_block_idx();
  data_copy(tile, GlobalTensor(shared + (16 - own)), 8);
  data_copy(GlobalTensor(y + own), tile, 8);
  duplicate(tile, 1.0F, 8);
  data_copy(GlobalTensor(shared + own), tile, 8);
}

[[asc::kernel]] void syncs(int32_t *slots) {
  const LocalTensorAuto<int32_t> scratch(64);
  sync_all(GlobalTensor(slots), scratch, 1);
}

int main() {
  aclInit(nullptr);
  aclrtSetDevice(0);
  float *const y = allocate();
  std::fprintf(stderr, "%f\n", y[63]);
  // CHECK: {{^}}nan
  // ZEROS: {{^}}0.000000

  run(twice, allocate(), y, 64);
  // CHECK: Garbage at {{.*}} reaches global memory
  // CHECK-NEXT: global memory that was never written, read by:
  // CHECK-NEXT: #0 twice {{.*}}fresh-memory.cpp:39:3
  // CHECK-NEXT: byte 0 of argument 'x', which is byte 0 of the 256 bytes that aclrtMalloc gave
  // CHECK: error: {{.*}}fresh-memory.cpp:41:3: uninitialized read

  // Each way to write the first 32 elements.
  const float ones[64] = {1, 1, 1};
  float *halves[5] = {allocate(), allocate(), allocate(), allocate(),
                      allocate()};
  aclrtMemset(halves[0], kBytes, 0, kBytes / 2);
  aclrtMemcpy(halves[1], kBytes, ones, kBytes / 2, ACL_MEMCPY_HOST_TO_DEVICE);
  aclrtMemcpy(halves[2], kBytes, halves[1], kBytes,
              ACL_MEMCPY_DEVICE_TO_DEVICE);
  for (int i = 0; i < 32; ++i)
    halves[3][i] = static_cast<float>(i);
  launch(twice, 1, ones, halves[4], 32);
  int right = 0;
  for (const float *x : halves)
    right += !try_launch(twice, 1, x, y, 32) && try_launch(twice, 1, x, y, 40);
  std::fprintf(stderr, "%d right\n", right);
  // CHECK-COUNT-5: The first such byte is byte 128
  // CHECK: 5 right

  float *const filled = allocate();
  fillUnchecked(filled);
  run(twice, filled, y, 64);
  // CHECK-NEXT: clean

  float *const changed = allocate();
  run(changesOne, changed);
  run(twice, changed, y, 8);
  run(twice, changed, changed, 16);
  // CHECK-NEXT: clean
  // CHECK-NEXT: clean
  // CHECK: error: {{.*}}uninitialized read

  auto *const words = reinterpret_cast<int32_t *>(allocate());
  for (int way = 0; way < 3; ++way) {
    run(decides, words, reinterpret_cast<int32_t *>(y), way);
    aclrtMemset(words + (2 * way), 4, 0, 4);
    run(decides, words, reinterpret_cast<int32_t *>(y), way);
  }
  // CHECK: error: {{.*}}garbage reaches a branch
  // CHECK-NEXT: clean
  // CHECK: error: {{.*}}garbage reaches a branch
  // CHECK-NEXT: clean
  // CHECK: error: {{.*}}garbage reaches a branch
  // CHECK-NEXT: clean

  (void)try_launch(accumulates, 8, allocate());
  // CHECK-NEXT: uninitialized read in kernel 'accumulates', block 0
  // CHECK-NEXT: 'dst' of 'data_copy' updates global memory that was never written
  // CHECK: Location is byte 0 of argument 'sums', which is

  (void)try_launch(neverWaits, 2, allocate(), y);
  // CHECK: AscSanitizer: {{.*}} in accumulates
  // CHECK-NEXT: AscSanitizer: core race in kernel 'neverWaits'

  run(syncs, reinterpret_cast<int32_t *>(allocate()));
  // CHECK: error: {{.*}} of 'sync_all' updates global memory that was never
}

#endif
