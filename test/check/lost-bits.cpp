// Counts and offsets that lose bits in the kernel's own arithmetic.
//
// RUN: %asc_checked %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not warning: \
// RUN:   --implicit-check-not error:

#include "Inputs/Launch.h"

using namespace asc;

static void fill(uint32_t count) {
  LocalTensorAuto<float> tile(300 * 64);
  const uint8_t repeats = count / 64;
  duplicate(tile, 1.0F, 64, repeats, 1, 8);
}

[[asc::kernel]] void narrowed(float *, uint32_t count) { fill(count); }
[[asc::kernel]] void folded(float *, uint32_t) { fill(260 * 64); }
// CHECK: clean
// CHECK-NEXT: lost-bits.cpp:14:3: warning: lost bits in kernel 'narrowed': {{.*}} the 8 bits it is narrowed to at {{.*}}lost-bits.cpp:13
// CHECK: lost-bits.cpp:14:3: warning: lost bits in kernel 'folded'

[[asc::kernel]] void overflows(float *x, uint32_t row) {
  struct {
    uint32_t offset;
    int32_t others[4];
  } inMemory = {};
  for (uint32_t i = 0; i < 2; ++i) {
    inMemory.others[(row + i) % 4] = 1;
    if (i == 0)
      inMemory.offset = row * row;
  }
  LocalTensorAuto<float> tile(8);
  data_copy(tile, GlobalTensor(x)[inMemory.offset],
            8 * inMemory.others[row % 4]);
}
// CHECK: clean
// CHECK-NEXT: clean
// CHECK-NEXT: warning: lost bits in kernel 'overflows': {{.*}} 32-bit arithmetic overflows at {{.*}}lost-bits.cpp:[[#@LINE-8]]
// CHECK-NEXT: clean

/// Hashes, keys, differences and data may wrap.
[[asc::kernel]] void onPurpose(float *x, uint32_t key) {
  const GlobalTensor table(x);
  const uint32_t hash = key * 2654435761U;
  x[0] = table.get_value(hash % 256) + table.get_value(hash >> 24) +
         table.get_value(static_cast<uint8_t>(key)) + x[hash & 255];
  x[1] = x[uint64_t{hash} * 100 >> 32] + x[hash / (UINT32_MAX / 100)];
  const uint32_t below = 5 - key;
  LocalTensorAuto<int16_t> tile(256);
  const uint8_t large = key / 5;
  duplicate(tile, static_cast<int16_t>(hash), below + key + large);
}
// CHECK-NEXT: clean

int main() {
  alignas(64) static float x[512];
  run(narrowed, x, 255 * 64);
  run(narrowed, x, 260 * 64);
  run(folded, x, 0);
  run(overflows, x, 16);
  run(overflows, x, 65536);
  run(onPurpose, x, 1000);
}
