// Arguments convert as in a call, and each block runs once, with either host
// compiler and without a warning.
//
// DEFINE: %{flags} = -Wall -Wextra -Wpedantic -Wshadow -Werror %s %runtime -o %t
// RUN: %clangxx -std=c++17 %{flags} && %t | FileCheck %s
// RUN: env ASC_THREADS=1 %t | FileCheck %s
// RUN: env ASC_THREADS=7 %t | FileCheck %s
// RUN: %gxx -std=c++20 -O2 -I%asc_prefix/include %{flags} && %t | FileCheck %s

#include "Inputs/HandWritten.h"

#include <algorithm>
#include <vector>

using namespace asc;

struct alignas(64) Wide {
  char tag;
  int values[40];
};

static void show(Core *, char letter, double number, const int *pointer,
                 Wide wide, bool flag) {
  std::printf("%c %g %s %c %d %d\n", letter, number, pointer ? "set" : "null",
              wide.tag, wide.values[1], flag);
}

static void count(Core *core, int64_t *runs) {
  runs[core->blockIdx] += core->blockNum;
}

static void checkFreshCore(Core *core) {
  EXPECT(reinterpret_cast<uintptr_t>(core->ub) % 64 == 0);
  EXPECT(std::count(core->cmpMask, core->cmpMask + 16, 0) == 16);
  std::fill_n(core->cmpMask, 16, 0xff);
  std::fill_n(core->ub, asc_abi::kUbBytes + asc_abi::kUbSlackBytes, 0xff);
}

static void greet(Core *) { std::puts("no arguments"); }

int main() {
  const HandWritten<show> shower("show");
  int local[1] = {};
  // CHECK: a 3 null w 8 1
  launch(shower.stub, 1, 'a', 3, nullptr, {'w', {7, 8}}, true);
  // CHECK-NEXT: b 0.5 set x 0 0
  launch(&shower.stub, 1, 'b', 0.5f, local, {'x', {}}, {});

  const HandWritten<greet> greeter("greet");
  // CHECK-NEXT: no arguments
  launch(greeter.stub, 1);

  const HandWritten<count> counter("count");
  for (const int64_t blocks : {1, 2, 3, 48, 65535}) {
    std::vector<int64_t> runs(blocks + 1);
    launch(counter.stub, blocks, runs.data());
    EXPECT(std::count(runs.begin(), runs.end() - 1, blocks) == blocks);
    EXPECT(runs.back() == 0);
  }

  // CHECK-NEXT: ok
  run(checkFreshCore, 48);
}
