// The conversions that only the CPU has print what C's do.
//
// RUN: %asc_cxx %s -o %t && %t kernel > %t.kernel && %t > %t.host
// RUN: diff %t.kernel %t.host && FileCheck %s < %t.kernel
// RUN: not %asc_cxx -c %s -o %t.o -fplugin-arg-asc-emit-ascendc=%t.cce 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ASCEND

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>

#define FORMAT "%e %E %g %G %a %A\n"

[[asc::kernel]] void show(float x) {
  // ASCEND: print-floats.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}'%e'
  asc::printf(FORMAT, x, x, x, x, x, x);
}

int main(int argc, char **) {
  // CHECK: 1.500000e-10 1.500000E-10 1.5e-10 1.5E-10
  for (const float x : {1.5e-10f, 0.0f, -0.0f, -2.5f, 1e5f, 999999.5f, 1e-4f,
                        1e-45f, 3.4e38f, -INFINITY, NAN})
    if (argc > 1)
      asc::launch(show, 1, x);
    else
      std::printf("[AIV Block 0/1] " FORMAT, x, x, x, x, x, x);
}
