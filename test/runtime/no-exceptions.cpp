// One program may hold files with and without exceptions.
//
// RUN: %clangxx -c %s -o %t.throws.o
// RUN: %clangxx -fno-exceptions -Wall -Wextra -Wpedantic -Werror %s %t.throws.o %runtime -o %t
// RUN: not --crash %t 2>&1 | FileCheck %s --check-prefixes=CHECK,LAUNCH
// RUN: not --crash %t stub 2>&1 | FileCheck %s --check-prefixes=CHECK,STUB
// RUN: %gxx -fno-exceptions -I%asc_prefix/include %s %t.throws.o %runtime -o %t
// RUN: not --crash %t 2>&1 | FileCheck %s --check-prefixes=CHECK,LAUNCH

#include "Inputs/HandWritten.h"

void launchAndCatch(void (*kernel)());

#ifdef __cpp_exceptions

void launchAndCatch(void (*kernel)()) {
  try {
    asc::launch(kernel, 1);
  } catch (const asc::Error &error) {
    std::printf("caught %s\n", error.what());
  }
}

#else

static void body(Core *core) { asc_rt_fault(core, "a.cpp:1:2", "deadlock: x"); }

int main(int argc, char **) {
  const HandWritten<body> k("k");
  // CHECK: {{^}}kernel 'k', block 0: a.cpp:1:2: deadlock: x
  report(asc::try_launch(k.stub, 2));
  // CHECK-NEXT: caught kernel 'k', block 0
  launchAndCatch(k.stub);
  // STUB-NEXT: asc: error: host code reached 'the stub', which only runs in a kernel
  if (argc > 1)
    k.stub();
  // LAUNCH-NEXT: asc: error: kernel 'k', block 0: a.cpp:1:2: deadlock: x
  asc::launch(k.stub, 1);
}

#endif
