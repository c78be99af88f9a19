// Garbage in the tail of an atomic copy, and the order of atomic sums.
//
// RUN: %asc_cxx -fplugin-arg-asc-check=lenient %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not warning:
// RUN: env ASC_OPTIONS=report_atomic_order=1 %t 2>&1 | FileCheck %s \
// RUN:   --check-prefixes CHECK,ORDER --implicit-check-not warning:

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

[[asc::kernel]] void counts(int32_t *table, int pitch) {
  LocalTensorAuto<int32_t> row(8);
  duplicate(row, 1, 5);
  set_atomic_add<int32_t>();
  data_copy(GlobalTensor(table + (pitch * get_block_idx())), row, 8);
  set_atomic_none();
}

template <class T, bool Waits>
[[asc::kernel]] void sums(T *total, int inTurns) {
  LocalTensorAuto<T> part(8);
  duplicate(part, T{1}, 8);
  if (Waits && inTurns && get_block_idx() == 1)
    sync_all();
  set_atomic_add<T>();
  data_copy(GlobalTensor(total), part, 8);
  set_atomic_none();
  if (Waits && (!inTurns || get_block_idx() == 0))
    sync_all();
}

template <class T>
static void run(void (*kernel)(T *, int), int option) {
  alignas(64) T data[32] = {};
  std::fputs(try_launch(kernel, 2, data, option) ? "fails\n" : "passes\n",
             stderr);
}

int main() {
  // The tails land on padding, on each other, and on the next row.
  run(counts, 8);
  run(counts, 0);
  run(counts, 5);
  // CHECK: warning: uninitialized read in kernel 'counts'
  // CHECK-NEXT: passes
  // CHECK-NEXT: warning: uninitialized read in kernel 'counts'
  // CHECK-NEXT: passes
  // CHECK-NEXT: warning: uninitialized read in kernel 'counts'
  // CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'counts', block 0
  // CHECK: Hint: it lands on bytes that other atomic copies put results in
  // CHECK: fails

  run(sums<int32_t, false>, 0);
  // CHECK-NEXT: passes
  run(sums<float, false>, 0);
  // ORDER-NEXT: atomics.cpp:29:3: warning: atomic order in kernel
  // CHECK-NEXT: passes
  run(sums<float, true>, 0);
  // ORDER-NEXT: atomics.cpp:29:3: warning: atomic order in kernel
  // CHECK-NEXT: passes
  run(sums<float, true>, 1);
  // CHECK-NEXT: passes
}
