// A wait that can never end is a fault that says where each core stands.
//
// RUN: %asc_cxx -O1 %s -o %t
// RUN: env ASC_THREADS=1 %t | FileCheck %s -DOVERFLOW='bad argument'
// RUN: env ASC_THREADS=2 %t | FileCheck %s -DOVERFLOW='bad argument'
// RUN: %asc_checked %s -o %t.checked
// RUN: %t.checked | FileCheck %s -DOVERFLOW='unmatched flag' \
// RUN:   --check-prefixes=CHECK,CHECKED

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using namespace asc;

// CHECK: kernel 'missing', block 0: {{.*}}deadlock.cpp:[[#@LINE+11]]:{{[0-9]+}}: deadlock: no block can go on
// CHECK-NEXT: blocks 0-2: {{.*}}deadlock.cpp:[[#@LINE+10]]:{{[0-9]+}}: waiting in 'sync_all'
// CHECK-NEXT: block 3: ended
// CHECK-NEXT: block 4: {{.*}}deadlock.cpp:[[#@LINE+5]]:{{[0-9]+}}: waiting in a loop that polls global memory
// CHECK-NEXT: blocks 5-47: {{.*}}: waiting in 'sync_all'
[[asc::kernel]] void missing(int32_t *space) {
  int32_t spins = 0;
  if (get_block_idx() == 4)
    while (GlobalTensor(space).get_value(0) == 0)
      ++spins;
  if (get_block_idx() != 3)
    sync_all();
  space[get_block_idx() * 16] = spins;
}

// CHECK-NEXT: kernel 'barrier', block 0: {{.*}}deadlock.cpp:[[#@LINE+1]]:{{[0-9]+}}: deadlock: blocks that wait for each other must all run at once, but 49 were launched and the chip has 48 vector cores
[[asc::kernel]] void barrier(int32_t *) { sync_all(); }

// Here the order of the blocks hides it, but not from the checker.
// CHECKED-NEXT: kernel 'chain', block 1: {{.*}} but 100 were launched
[[asc::kernel]] void chain(int32_t *space) {
  const int64_t self = get_block_idx();
  while (self > 0 && space[(self - 1) * 16] == 0) {
  }
  space[self * 16] = 1;
}

// CHECK-NEXT: kernel 'awaitsLast', block 0: {{.*}}: deadlock: no block can go on
// CHECK-NEXT: blocks 0-47: {{.*}}: waiting in a loop that polls global memory
// CHECK-NEXT: blocks 48-99: not started, as the chip has 48 vector cores
[[asc::kernel]] void awaitsLast(int32_t *space) {
  if (get_block_idx() == 99)
    *space = 1;
  while (*space == 0) {
  }
}

// A limit of tries does not hold a fault back.
// CHECK-NEXT: kernel 'triesOn', block 2: {{.*}}: bad argument: integer division by zero
[[asc::kernel]] void triesOn(int32_t *space) {
  if (get_block_idx() == 2)
    space[16] = 1 / space[32];
  const volatile int32_t *flag = space;
  for (int64_t tries = 0; tries < INT64_MAX && *flag == 0;)
    ++tries;
}

// The blocks that wait for one that has faulted are not to blame.
// CHECK-NEXT: kernel 'faults', block 7: {{.*}}deadlock.cpp:[[#@LINE+3]]:{{[0-9]+}}: bad argument: integer division by zero
[[asc::kernel]] void faults(int32_t *space) {
  if (get_block_idx() == 7)
    space[1] = 1 / space[0];
  sync_all();
}

// CHECK-NEXT: kernel 'overflows', block 0: {{.*}}: [[OVERFLOW]]: cross-core flag 3 is set 16 times without a wait, but counts only to 15
[[asc::kernel]] void overflows(int32_t *) {
  for (int i = 0; i < 16; ++i)
    cross_core_set_flag(3, 0, PipeID::PIPE_V);
}

// CHECK-NEXT: kernel 'withCubes', block 0: {{.*}}: deadlock: 'sync_all(false)' waits for cube cores
[[asc::kernel]] void withCubes(int32_t *) { sync_all(false); }

static void run(void (*kernel)(int32_t *), int64_t blocks) {
  std::vector<int32_t> space(blocks * 16);
  const std::optional<Error> error = try_launch(kernel, blocks, space.data());
  std::puts(error ? error->what() : "ended");
}

int main() {
  run(missing, 48);
  run(barrier, 49);
#ifdef CHECKED
  run(chain, 100);
#endif
  run(awaitsLast, 100);
  run(triesOn, 3);
  run(faults, 48);
  run(overflows, 2);
  run(withCubes, 2);
  // CHECK-NEXT: ended
  run(barrier, 48);
}
