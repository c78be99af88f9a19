// A long turn asks for the next tile before it computes. However input and
// output overlap, the results are those of program order, checked or not.
//
// RUN: rm -rf %t.dir
// RUN: %asc_cxx -fplugin-arg-asc-check -fplugin-arg-asc-save=%t.dir %s -o %t
// RUN: %t
// RUN: FileCheck %s --implicit-check-not=asc.prefetch \
// RUN:   < %t.dir/prefetch.opt.mlir
// RUN: %asc_cxx %s -o %t.unchecked
// RUN: %t.unchecked

#include "../exec/Inputs/Expect.h"

#include <asc_builtins.h>

#include <algorithm>
#include <numeric>
#include <vector>

using namespace asc;
using Tile = LocalTensorAuto<int32_t>;

constexpr int64_t kTile = 64, kRow = 8;

/// A loop of vector ops makes a turn long.
static void increment(const LocalTensor<int32_t> &dst,
                      const LocalTensor<int32_t> &src) {
  for (int64_t at = 0; at < kTile; at += kRow)
    adds(dst[at], src[at], 1, kRow);
}

// CHECK-LABEL: asc.kernel = "plain"
// CHECK: asc.reserve {{.*}} name("x")
// CHECK: scf.while
// CHECK: asc.data_copy
// CHECK: asc.wait_flag {{.*}} event(mte2_v)
// CHECK: asc.data_copy {{.*}}asc.prefetch
// CHECK-NOT: event(mte2_v)
// CHECK: asc.adds
[[asc::kernel]] void plain(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile x(kTile), y(kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    increment(y, x);
    data_copy(GlobalTensor(to + at), y, kTile);
  }
}

// The tensor that is filled is also the one that is copied out.
// CHECK-LABEL: asc.kernel = "bumpsPointers"
// CHECK: asc.prefetch
[[asc::kernel]] void bumpsPointers(int32_t *from, int32_t *to, int64_t tiles) {
  const Tile x(kTile);
  for (; tiles != 0; --tiles, from += kTile, to += kTile) {
    data_copy(x, GlobalTensor(from), kTile);
    increment(x, x);
    data_copy(GlobalTensor(to), x, kTile);
  }
}

// The inner loop starts afresh, on either buffer.
// CHECK-LABEL: asc.kernel = "nested"
// CHECK: asc.prefetch
[[asc::kernel]] void nested(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t first = 0; first < tiles; first += 3) {
    for (int64_t i = first; i < first + 3 && i < tiles; ++i) {
      const Tile x(kTile);
      data_copy(x, GlobalTensor(from + (i * kTile)), kTile);
      increment(x, x);
      data_copy(GlobalTensor(to + (i * kTile)), x, kTile);
    }
  }
}

// Either input may be overwritten, and only by every other turn.
// CHECK-LABEL: asc.kernel = "twoInputs"
// CHECK-COUNT-2: asc.prefetch
[[asc::kernel]] void twoInputs(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t i = 0; i < tiles; ++i) {
    const Tile x(kTile), y(kTile);
    data_copy(x, GlobalTensor(from + (i * kTile)), kTile);
    data_copy(y, GlobalTensor(from), kTile);
    add(x, x, y, kTile);
    increment(x, x);
    if ((i & 1) != 0)
      data_copy(GlobalTensor(to + (i * kTile)), x, kTile);
  }
}

// S waits for V, so a turn of few ops is long too.
// CHECK-LABEL: asc.kernel = "readsScalar"
// CHECK: asc.prefetch
[[asc::kernel]] void readsScalar(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile x(kTile), y(kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    adds(y, x, 1, kTile);
    adds(y, x, y.get_value(0) - x.get_value(0), kTile);
    data_copy(GlobalTensor(to + at), y, kTile);
  }
}

// None of the following is prefetched.

// CHECK-LABEL: asc.kernel = "shortTurn"
[[asc::kernel]] void shortTurn(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile x(kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    adds(x, x, 1, kTile);
    data_copy(GlobalTensor(to + at), x, kTile);
  }
}

// CHECK-LABEL: asc.kernel = "stepsByData"
[[asc::kernel]] void stepsByData(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile;) {
    const Tile x(kTile), y(kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    increment(y, x);
    data_copy(GlobalTensor(to + at), y, kTile);
    at += kTile * (y.get_value(0) - x.get_value(0));
  }
}

// CHECK-LABEL: asc.kernel = "writesFirst"
[[asc::kernel]] void writesFirst(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile x(kTile);
    duplicate(x, 0, kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    increment(x, x);
    data_copy(GlobalTensor(to + at), x, kTile);
  }
}

// CHECK-LABEL: asc.kernel = "sharesMemory"
[[asc::kernel]] void sharesMemory(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile y(kTile);
    {
      const Tile x(kTile);
      data_copy(x, GlobalTensor(from + at), kTile);
      increment(y, x);
    }
    const Tile both(2 * kTile);
    duplicate(both, 0, 2 * kTile);
    add(y, y, both, kTile);
    data_copy(GlobalTensor(to + at), y, kTile);
  }
}

// CHECK-LABEL: asc.kernel = "fillsPart"
[[asc::kernel]] void fillsPart(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile x(2 * kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    increment(x, x);
    data_copy(GlobalTensor(to + at), x, kTile);
  }
}

// CHECK-LABEL: asc.kernel = "waitsForOthers"
[[asc::kernel]] void waitsForOthers(int32_t *from, int32_t *to, int64_t tiles) {
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const Tile x(kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    increment(x, x);
    data_copy(GlobalTensor(to + at), x, kTile);
    sync_all();
  }
}

using Kernel = void (*)(int32_t *, int32_t *, int64_t);

static void model(Kernel kernel, const int32_t *from, int32_t *to,
                  int64_t tiles) {
  const bool hasTwo = kernel == twoInputs;
  for (int64_t i = 0; i < tiles; ++i) {
    int32_t tile[kTile];
    for (int64_t j = 0; j < kTile; ++j)
      tile[j] = from[(i * kTile) + j] + (hasTwo ? from[j] : 0) + 1;
    if (!hasTwo || i % 2 != 0)
      std::copy_n(tile, kTile, to + (i * kTile));
  }
}

int main() {
  constexpr int64_t start = 8 * kTile;
  for (const Kernel kernel :
       {plain, bumpsPointers, nested, twoInputs, readsScalar, shortTurn,
        stepsByData, writesFirst, sharesMemory, fillsPart, waitsForOthers})
    for (const int64_t tiles : {0, 1, 2, 3, 7})
      for (int64_t shift = -start; shift <= start;
           shift += std::abs(shift + 1) < 3 * kTile ? kRow : kTile) {
        std::vector<int32_t> actual(3 * start);
        std::iota(actual.begin(), actual.end(), 0);
        std::vector<int32_t> expected = actual;
        model(kernel, &expected[start], &expected[start + shift], tiles);
        launch(kernel, 1, &actual[start], &actual[start + shift], tiles);
        EXPECT(actual == expected);
      }
}
