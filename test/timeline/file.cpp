// The trace file after faults, with odd names, at its limit, and when it cannot
// be written.

// RUN: %asc_cxx -O2 -fplugin-arg-asc-check %s -o %t

// The program ends with _Exit, so nothing can close the JSON late.
// RUN: env ASC_TRACE=%t.json ASC_THREADS=4 %t > %t.log 2>&1
// RUN: FileCheck %s --check-prefix=LOG --input-file %t.log
// RUN: %python %S/Inputs/slices.py %t.json | FileCheck %s

// LOG:      kernel 'größe': an estimated {{[0-9]+}} cycles {{.*}} for 3 blocks on 3 cores, up to the fault
// LOG:      failed: kernel 'größe', block 2
// LOG:      kernel 'many': an estimated 1200{{[0-9][0-9]}} cycles
// LOG-NEXT: Estimated utilisation: S 0%, V 1%, MTE2 0%, MTE3 0%
// LOG:      The trace has only 200 of the {{[0-9]+}} slices: a block keeps its first 200, and the file 1000000. The figures above count all.

// CHECK:      launch gr\xf6\xdfe:
// CHECK-NEXT: core 0 V 4..7 op duplicate a "b"\\\t\ufffd.cpp:2:3
// CHECK-NEXT: core 1 V 4..7 op duplicate
// CHECK-NEXT: core 2 V 4..7 op duplicate
// CHECK-NEXT: launch many:

// RUN: env ASC_TRACE=%t.missing/trace.json %t 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING-COUNT-2: failed: ASC_TRACE is '{{.*}}.missing/trace.json', which cannot be written: No such file or directory
// RUN: env ASC_TRACE=/dev/full %t 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: failed: ASC_TRACE is '/dev/full', which cannot be written: No space left on device

// RUN: %asc_cxx -O2 %s -o %t.unchecked
// RUN: rm -f %t.none && env ASC_TRACE=%t.none %t.unchecked 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNCHECKED --implicit-check-not=ASC_TRACE
// RUN: test ! -e %t.none
// UNCHECKED: warning: ASC_TRACE leaves out kernel 'größe', and any other that was compiled without -fplugin-arg-asc-check

#include <asc_builtins.h>

#include <cstdio>
#include <cstdlib>

[[asc::kernel, asc::manual_sync]] void many() {
  asc::LocalTensorAuto<float> a(2048);
  if (asc::get_block_idx() == 0)
    for (int i = 0; i < 2000; ++i) {
      asc::duplicate(a, 1, 2048);
      asc::pipe_barrier(asc::PipeID::PIPE_V);
    }
}

// NOLINTNEXTLINE(readability-identifier-naming): the name is the test.
[[asc::kernel, asc::manual_sync]] void größe() {
#line 1 "a \"b\"\\\t\377.cpp"
  asc::LocalTensorAuto<float> a(64);
  asc::duplicate(a, 1, 64);
  if (asc::get_block_idx() >= 2)
    asc::trap();
}

int main() {
  if (const auto error = asc::try_launch(größe, 40))
    std::fprintf(stderr, "failed: %s\n", error->what());
  if (const auto error = asc::try_launch(many, 1000))
    std::fprintf(stderr, "failed: %s\n", error->what());
  std::_Exit(0);
}
