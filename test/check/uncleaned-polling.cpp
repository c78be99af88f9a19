// A loop that polls without cleaning the cache ends on the CPU, but may spin on
// its own copy of the line on the device.
//
// RUN: %asc_cxx -O1 %s -o %t
// RUN: env ASC_THREADS=1 %t 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: %asc_cxx -O1 -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s

// PLAIN-COUNT-3: passes

#include "Inputs/Twins.h"

using namespace asc;

template <class Wait>
static void awaitNext(int32_t *slots, Wait wait) {
  const int64_t self = get_block_idx();
  if (self + 1 < get_block_num())
    wait(self + 1);
  slots[self * kLine] = 1;
  writeBack(Words(slots)[self * kLine]);
}

// CHECK: core race in kernel 'spins', block 2
// CHECK: Hint: {{.*}} 'data_cache_clean_and_invalid' before line [[@LINE+3]]
[[asc::kernel]] void spins(int32_t *slots, int32_t *, bool) {
  awaitNext(slots, [&](int64_t block) {
    while (slots[block * kLine] == 0) {
    }
  });
}

// CHECK: core race in kernel 'countsTries'
// CHECK: Hint: {{.*}} 'data_cache_clean_and_invalid' before line [[@LINE+5]]
[[asc::kernel]] void countsTries(int32_t *data, int32_t *, bool) {
  const volatile int32_t *slots = data;
  awaitNext(data, [&](int64_t block) {
    for (int64_t tries = 0; tries < 1000000000000; ++tries)
      if (slots[block * kLine] != 0)
        break;
  });
}

// CHECK: core race in kernel 'stepsBack'
// CHECK: Hint: {{.*}} 'data_cache_clean_and_invalid' before line [[@LINE+4]]
[[asc::kernel]] void stepsBack(int32_t *slots, int32_t *, bool) {
  awaitNext(slots, [&](int64_t first) {
    for (int64_t slot = first; slot < get_block_num(); ++slot)
      if (slots[slot * kLine] == 0)
        --slot;
  });
}

int main() {
  for (const Twin kernel : {spins, countsTries, stepsBack})
    run(kernel, 4, false);
}
