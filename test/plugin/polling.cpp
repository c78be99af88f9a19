// Only reads that may be looking for another core's write are marked as
// polling.
//
// RUN: %asc_cxx -fsyntax-only %s -fplugin-arg-asc-save=%t
// RUN: FileCheck %s --implicit-check-not=asc.poll < %t/polling.asc.mlir

#include <asc_builtins.h>

struct Tiling {
  int64_t tiles;
};

// CHECK-LABEL: asc.kernel = "works"
[[asc::kernel]] void works(const Tiling *tiling, float *data, int *links) {
  const asc::LocalTensorAuto<float> tile(64);
  for (int64_t i = 0; i < tiling->tiles; ++i) {
    asc::data_copy(tile, asc::GlobalTensor(data)[i * 64], 64);
    if (tile.get_value(0) < 0)
      break;
  }
  while (tile.get_value(0) > 1)
    asc::muls(tile, tile, 0.5f, 64);

  int low = 0;
  for (int high = 1000; low < high;) {
    const int middle = (low + high) / 2;
    if (data[middle] < 0)
      low = middle + 1;
    else
      high = middle;
  }
  while (links[low] != 0)
    low = links[low];
  *links = low;
}

// CHECK-LABEL: asc.kernel = "waits"
// CHECK: asc.poll
// CHECK: llvm.load {{.*}}asc.polling
[[asc::kernel]] void waits(const int *flag) {
  while (*flag == 0) {
  }
}

// CHECK-LABEL: asc.kernel = "givesUp"
// CHECK: asc.poll
// CHECK: llvm.load {{.*}}asc.polling
[[asc::kernel]] void givesUp(const volatile int *flag) {
  for (int tries = 0; tries < 1000 && *flag == 0;)
    ++tries;
}

// It would be deleted as dead code.
// CHECK-LABEL: asc.kernel = "onlyReads"
// CHECK: asc.poll
// CHECK: llvm.load {{.*}}asc.polling
[[asc::kernel]] void onlyReads(const int *links) {
  for (int at = 0; at != 1;)
    at = links[at];
}
