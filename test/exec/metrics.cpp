// A measured region counts the ops of all blocks. Other kernels have none of
// the code for it, nor for watchpoints, even where they use the same ops.
//
// RUN: %asc_cxx %s -o %t -fplugin-arg-asc-save=%t.saved
// RUN: env ASC_THREADS=3 %t > %t.out 2> %t.err
// RUN: FileCheck %s --match-full-lines < %t.err
// RUN: diff %t.out %t.err
// RUN: llvm-extract -S --recursive --rfunc=unmeasured %t.saved/metrics.ll -o - \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=observe --implicit-check-not=debugging
// RUN: %asc_checked %s -o %t.checked
// RUN: %t.checked 2>&1 > /dev/null | FileCheck %s --match-full-lines
// PLAIN: define {{.*}} @asc.add

#include "Inputs/Expect.h"

#include <asc_builtins.h>

using namespace asc;

[[asc::kernel]] void measured(const float *input, int64_t turns) {
  const LocalTensorAuto<float> a(256), b(256);
  metrics_prof_stop();
  duplicate(b, 0, 256);
  // CHECK:      metrics of {{.*}}metrics.cpp:[[@LINE+5]]:3: 4 runs, {{[0-9]+\.[0-9]}} us on the CPU
  // CHECK-NEXT: builtin calls bytes read bytes written
  // CHECK-NEXT: add 12 9600 4800
  // CHECK-NEXT: data_copy 4 4096 4096
  // CHECK-NEXT: duplicate 4 0 240
  metrics_prof_start();
  data_copy(a, GlobalTensor(input), 256);
  metrics_prof_start();
  for (int64_t turn = 0; turn < turns; ++turn)
    add(b, a, b, 100);
  duplicate(b, 1, 5, 3, 1, 8);
  metrics_prof_stop();
  duplicate(b, 0, 256);

  if (get_block_idx() != 1)
    return;
  // CHECK-NEXT: metrics of {{.*}}metrics.cpp:[[@LINE+3]]:3: 1 run, {{.*}}
  // CHECK-NEXT: builtin calls bytes read bytes written
  // CHECK-NEXT: set_value 1 0 4
  metrics_prof_start();
  b.set_value(0, 1);
}

[[asc::kernel]] void unmeasured() {
  const LocalTensorAuto<float> a(256);
  duplicate(a, 0, 256);
  add(a, a, a, 100);
}

int main() {
  EXPECT(last_metrics_report().empty());
  const float input[256] = {};
  launch(measured, 4, input, 3);
  launch(unmeasured, 4);
  std::fputs(last_metrics_report().c_str(), stdout);
}
