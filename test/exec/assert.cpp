// Failed assertions and traps are faults at the user's line.
//
// RUN: %asc_cxx -Wall -Wextra -Werror %s -o %t && %t | FileCheck %s --check-prefixes=CHECK,ON
// RUN: %asc_cxx -Wall -Wextra -Werror -DNDEBUG %s -o %t.off && %t.off | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %asc_checked %s -o %t.checked
// RUN: %t.checked | FileCheck %s --check-prefixes=CHECK,ON

#include <asc_builtins.h>

#include <cassert>
#include <cstdio>

[[asc::kernel]] void picky(int value, int *evaluations) {
  // ON: assert.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: value != 0{{$}}
  assert(value != 0);
  // ON-NEXT: assert.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: value % 4 != 1: 1 is %d, 0.500000{{$}}
  ASC_ASSERT(value % 4 != 1, "%d is %s, %f\n", value, "%d", 0.5f);
  // ON-NEXT: assert.cpp:[[@LINE+1]]:{{[0-9]+}}: assertion failed: value != 2{{$}}
  ASC_ASSERT(value != 2);
  ASC_ASSERT(++*evaluations, "never");
  // OFF-COUNT-3: no fault
  // CHECK-NEXT: assert.cpp:[[@LINE+2]]:{{[0-9]+}}: trap
  if (value == 3)
    asc::trap();
}

// An assertion leaves a scope early. Its tensor must not stay alive for that.
[[asc::kernel]] void roomy(int count) {
  for (int i = 0; i < count; ++i) {
    const asc::LocalTensorAuto<float> first(30000);
    assert(i != 7 && count != 9);
    assert(i != 8 || count == 3);
    asc::duplicate(first, 1, 30000);
  }
  const asc::LocalTensorAuto<float> second(30000);
  asc::duplicate(second, 2, 30000);
}

int main() {
  int evaluations = 0;
  // CHECK-NEXT: no fault
  for (int value = 0; value < 5; ++value) {
    const auto error = asc::try_launch(picky, 1, value, &evaluations);
    std::puts(error ? error->what() : "no fault");
  }
  // ON-NEXT: 2 evaluations
  // OFF-NEXT: 0 evaluations
  std::printf("%d evaluations\n", evaluations);
  asc::launch(roomy, 1, 2);
  // ON-COUNT-2: assertion failed: i != 7 && count != 9
  for (const int count : {8, 9})
    if (const auto error = asc::try_launch(roomy, 1, count))
      std::puts(error->what());
}
