// Variables that were never set are dirty, and to the checker garbage.
//
// RUN: %asc_checked -w %s -o %t && %t 2>&1 | FileCheck %s
// RUN: %asc_cxx -w %s -o %t && %t | FileCheck %s --check-prefix PLAIN

#include "Inputs/Launch.h"

using namespace asc;

struct Options {
  bool shifts;
  int64_t amount;
};

struct Narrow {
  int32_t first;
  float second;
};

static int32_t getFirst(Narrow narrow) { return narrow.first; }

[[asc::kernel]] void member(int32_t *y, int isSet) {
  Options options;
  options.amount = 7;
  if (isSet)
    options.shifts = false;
  const Options copy = options;
  if (copy.shifts)
    y[0] = static_cast<int32_t>(copy.amount);
}
// CHECK: Garbage reaches a branch:
// CHECK-NEXT: #0 member {{.*}}:[[#@LINE-4]]:
// CHECK-NEXT: It comes from a part of variable 'options', which was never set:
// CHECK-NEXT: #0 member {{.*}}:[[#@LINE-11]]:
// CHECK: error:
// CHECK-NEXT: clean
// PLAIN: 7

[[asc::kernel]] void eachTurn(int32_t *y, int isSet) {
  for (int turn = 0; turn < 2; ++turn) {
    int32_t value;
    if (isSet || turn == 0)
      value = 1;
    y[0] = value;
  }
}
// CHECK: It comes from variable 'value'
// CHECK: error: {{.*}}garbage reaches global memory
// CHECK-NEXT: clean
// PLAIN-NEXT: f5f5f5f5

[[asc::kernel]] void largeArrays(int32_t *y, int isSet) {
  int32_t counts[2000], copies[2][2000];
  for (int i = 0; i < 1999 + isSet; ++i)
    counts[i] = 8;
  for (auto &copy : copies)
    __builtin_memcpy(copy, counts, sizeof(counts));
  const int32_t *chosen = y[1] == 0 ? copies[1] : counts;
  y[0] = chosen[1999 - y[1]];
}
// CHECK: It comes from a part of variable 'counts'
// CHECK: error:
// CHECK-NEXT: clean
// PLAIN-NEXT: f5f5f5f5

/// Neither padding nor a member that is only passed along is a fault.
[[asc::kernel]] void harmless(int32_t *y, int isSet) {
  struct Flags {
    uint32_t low : 3;
  } flags;
  flags.low = isSet;
  Options options;
  options.shifts = true;
  options.amount = isSet;
  Narrow narrow;
  narrow.first = 3;
  int32_t tail;
  if (isSet)
    tail = 1;
  y[0] = getFirst(narrow) + (isSet && tail > 0 ? tail : 0);
  *reinterpret_cast<Options *>(y + 2) = options;
  *reinterpret_cast<Flags *>(y + 6) = flags;
}
// CHECK-NEXT: clean
// CHECK-NEXT: clean
// PLAIN-NEXT: 3

static int32_t nine() { return 9; }

/// These compile only if what is unset folds.
[[asc::kernel]] void mustFold(int32_t *y, int isSet) {
  int32_t (*function)();
  if (isSet >= 0)
    function = nine;
  y[0] = function();
}
// CHECK-NEXT: clean
// CHECK-NEXT: clean
// PLAIN-NEXT: 9

int main() {
  for (const auto kernel :
       {member, eachTurn, largeArrays, harmless, mustFold}) {
    alignas(64) int32_t y[8] = {};
    run(kernel, y, 0);
    std::printf("%x\n", y[0]);
    run(kernel, y, 1);
  }
}
