// ASC_OPTIONS: going on after a report, and suppressions.
//
// RUN: %asc_checked %s -o %t
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not SUMMARY \
// DEFINE:   --implicit-check-not warning: --implicit-check-not error: \
// DEFINE:   --check-prefixes

#include "Inputs/Launch.h"

using namespace asc;

// The checks and the suppressions below name lines of these two functions.

static void load(const LocalTensor<float> &to, const float *x) {
  data_copy(to, GlobalTensor(x), 64);
}

[[asc::kernel, asc::manual_sync]] void faulty(const float *x, float *y) {
  LocalTensorAuto<float> in(64), out(64), unset(64);
  for (int turn = 0; turn < 3; ++turn) {
    load(in, x);
    muls(out, in, 2.0F, 64);
    pipe_barrier(PipeID::PIPE_ALL);
  }
  if (unset.get_value(0) == 1)
    pipe_barrier(PipeID::PIPE_ALL);
  detail::expectIfChecked(get_block_idx() > 0, "this is odd", "misaligned");
  if (get_block_idx() > 1)
    wait_flag(HardEvent::V_MTE3, 3);
  data_copy(GlobalTensor(y), out, 64);
}
// RUN: %t %{check} RACE,HALTS
// RUN: env ASC_OPTIONS=halt_on_error=0,halt_on_error=true %t %{check} RACE,HALTS
// RUN: env ASC_OPTIONS=halt_on_error=0 ASC_THREADS=1 %t %{check} RACE,REST,FOUR
// RUN: env ASC_OPTIONS=" halt_on_error='no': " ASC_THREADS=4 %t %{check} RACE,REST,FOUR
// RACE: SUMMARY: AscSanitizer: pipe race {{.*}}options.cpp:22:
// HALTS: error: {{.*}} block 0: {{.*}} pipe race: {{.*}} before line 22{{$}}
// REST: SUMMARY: AscSanitizer: uninitialized read {{.*}}options.cpp:25:
// REST: options.cpp:27:3: warning: misaligned in kernel 'faulty': this is odd
// REST: core race in kernel 'faulty', block 1
// REST: SUMMARY: AscSanitizer: core race
// REST: unmatched flag in kernel 'faulty', block 2
// REST: SUMMARY: AscSanitizer: unmatched flag
// FOUR: error: {{.*}} block 0: {{.*}} pipe race: {{.*}} (the first of 4 reports)
// THREE: error: {{.*}} uninitialized read: {{.*}} (the first of 3 reports)

// A line, the function of the previous access, and the line that called that.
// DEFINE: %{go-on} = env ASC_OPTIONS=halt_on_error=0:suppressions=%t.supp %t
// RUN: echo 'pipe-race:options.cpp:22' > %t.supp
// RUN: %{go-on} %{check} REST,THREE
// RUN: echo 'pipe race:^l*d$' > %t.supp
// RUN: %{go-on} %{check} REST,THREE
// RUN: echo 'pipe_race: check/opt*.cpp:21:5' > %t.supp
// RUN: %{go-on} %{check} REST,THREE

// None of these matches.
// RUN: echo 'core-race:options.cpp:22' > %t.supp
// RUN: echo 'race:options.cpp:2' >> %t.supp
// RUN: echo 'race:ions.cpp:22' >> %t.supp
// RUN: echo 'race:^oad' >> %t.supp
// RUN: %{go-on} %{check} RACE,REST,FOUR

// A file from Windows silences everything, and the results are there.
// RUN: %python -c "open('%t.supp', 'wb').write(b'\xef\xbb\xbfrace:faulty\r\n\r\n # a note\r\n*:options.cpp:25 # why\r\nmisaligned:options\r\nunmatched-flag:*')"
// RUN: env ASC_OPTIONS=suppressions=%t.supp %t %{check} SILENT
// RUN: cd / && env ASC_OPTIONS=suppressions=%basename_t.tmp.supp %t %{check} SILENT
// SILENT: y is 6

[[asc::kernel]] void overruns(float *y) {
  LocalTensorAuto<float> ones(64);
  duplicate(ones, 1.0F, 64);
  data_copy(GlobalTensor(y, 8), ones, 64);
}

[[asc::kernel]] void strays(float *y) {
  const LocalTensorAuto<int> unset(8);
  y[unset.get_value(0) & 7] = 1;
}
// RUN: echo '*:*' > %t.supp
// RUN: %{go-on} harmful %{check} HARMFUL
// HARMFUL: cannot go on from here
// HARMFUL-NEXT: SUMMARY: AscSanitizer: out of bounds
// HARMFUL-NEXT: error:
// HARMFUL: cannot go on from here
// HARMFUL-NEXT: SUMMARY: AscSanitizer: uninitialized read
// HARMFUL-NEXT: error:
// HARMFUL-NEXT: y is 0

// DEFINE: %{refused} = %{check} BAD -DWHY
// RUN: env ASC_OPTIONS=halt=0 %t %{refused}="'halt' is no option"
// RUN: env ASC_OPTIONS=halt_on_error %t %{refused}="must be followed by '='"
// RUN: env ASC_OPTIONS=halt_on_error=2 %t %{refused}="must be 0 or 1"
// RUN: env ASC_OPTIONS="suppressions='a" %t %{refused}="no closing quote"
// RUN: env ASC_OPTIONS=suppressions=%t.none %t %{refused}="No such file"
// RUN: env ASC_OPTIONS=suppressions=%S %t %{refused}="Is a directory"
// RUN: echo 'leak:faulty' >> %t.supp
// RUN: %{go-on} %{refused}=".supp:2: 'leak' is no kind of report"
// RUN: echo 'race:' > %t.supp
// RUN: %{go-on} %{refused}=".supp:1: the suppression 'race:' must be"
// RUN: echo 'faulty' > %t.supp
// RUN: %{go-on} %{refused}=".supp:1: the suppression 'faulty' must be"
// BAD: error: {{.*}}[[WHY]]

int main(int argc, char **) {
  alignas(64) static float x[64] = {3}, y[64];
  if (argc > 1) {
    run(overruns, y);
    run(strays, y);
  } else if (const auto error = try_launch(faulty, 4, x, y)) {
    std::fprintf(stderr, "error: %s\n", error->what());
  }
  std::fprintf(stderr, "y is %g\n", y[0]);
}
