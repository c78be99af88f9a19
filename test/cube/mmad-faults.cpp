// Faults of `mmad` and `fixpipe`, and their order: in the checker, in the sync
// that is inserted, and on the timeline.

// RUN: %asc_cxx %s -o %t && %t 2>&1 | FileCheck %s --check-prefix=FAULT
// RUN: rm -rf %t.ir && %asc_checked -fplugin-arg-asc-save=%t.ir %s -o %t.checked
// RUN: %t.checked 2>&1 | FileCheck %s --check-prefixes=FAULT,CHECK
// RUN: FileCheck %s --check-prefix=IR --input-file %t.ir/mmad-faults.opt.mlir
// RUN: env ASC_TRACE=%t.json %t.checked trace 2>&1 | FileCheck %s --check-prefix=TIME

#include <asc_builtins.h>

#include <cstdio>
#include <vector>

using namespace asc;

static void order(HardEvent event) {
  set_flag(event);
  wait_flag(event);
}

struct Tiles {
  /// Only the first `aFractals` of A are written.
  explicit Tiles(int64_t aFractals = 64) {
    init_const_value(a, {1, aFractals, 0, half(1)});
    init_const_value(b, {1, 64, 0, half(1)});
    order(HardEvent::MTE1_M);
  }

  LocalTensor<half> a{TPosition::A2, 0, 128 * 128};
  LocalTensor<half> b{TPosition::B2, 0, 128 * 128};
  LocalTensor<float> c{TPosition::CO1, 0, 128 * 128};
};

[[asc::kernel]] void sizes(float *out, int64_t m, int64_t srcStride) {
  const Tiles t;
  // FAULT: mmad-faults.cpp:[[@LINE+2]]:{{.*}}'m' of 'mmad' is 4096
  // FAULT: mmad-faults.cpp:[[@LINE+1]]:{{.*}}out of bounds: 'dst' of 'mmad'
  mmad(t.c, t.a, t.b, {m, 32, 1});
  // FAULT: mmad-faults.cpp:[[@LINE+1]]:{{.*}}out of bounds: 'src' of 'fixpipe'
  fixpipe(GlobalTensor(out), t.c, {32, m, srcStride, 32});
}

/// Twice: two products into one tile, which then goes out.
[[asc::kernel, asc::manual_sync]] void flags(float *out, int64_t size,
                                             int64_t first, int64_t last,
                                             int64_t read, bool clears) {
  const Tiles t;
  for (int turn = 0; turn < 2; ++turn) {
    mmad(t.c, t.a, t.b, {size, size, 128, first, false, true});
    mmad(t.c, t.a, t.b, {size, size, 128, last, false, false});
    FixpipeParamsV220 params{size, size, size, size};
    params.unit_flag = read;
    fixpipe(GlobalTensor(out), t.c, params);
    set_fix_pipe_config(t.c, clears);
    if (clears)
      order(HardEvent::FIX_M);
  }
}

/// Rows from 16 on come from bytes that were never written.
[[asc::kernel]] void padding(float *out, int64_t rows) {
  const Tiles t(1);
  mmad(t.c, t.a, t.b, {32, 16, 16});
  fixpipe(GlobalTensor(out), t.c, {16, rows, 32, 16});
}

// IR-LABEL: asc.kernel = "small"
// IR:      asc.mmad
// IR:      asc.pipe_barrier pipe(m)
// IR:      asc.mmad
// IR:      asc.wait_flag {{.*}}event(m_fix)
// IR:      asc.fixpipe
[[asc::kernel]] void small(float *out) {
  const Tiles t;
  mmad(t.c, t.a, t.b, {48, 48, 16});
  mmad(t.c, t.a, t.b, {48, 48, 16, 0, false, false});
  fixpipe(GlobalTensor(out), t.c, {48, 48, 48, 48});
}

// IR-LABEL: asc.kernel = "large"
// IR-NOT:   {{pipe\(m\)|m_fix|fix_m}}
// IR:       asc.fixpipe
// IR-NOT:   {{pipe\(m\)|m_fix|fix_m}}
// IR:       return
[[asc::kernel]] void large(float *out, int64_t steps) {
  const Tiles t;
  for (int64_t tile = 0; tile < steps; ++tile) {
    for (int64_t i = 0; i < steps; ++i)
      mmad(t.c, t.a, t.b, {32, 80, 16, i + 1 == steps ? 3 : 2, false, i == 0});
    FixpipeParamsV220 params{80, 32, 32, 80};
    params.unit_flag = 3;
    fixpipe(GlobalTensor(out), t.c, params);
  }
}

template <class... Parameters, class... Arguments>
void run(const char *name, void (*kernel)(float *, Parameters...),
         Arguments... arguments) {
  std::vector<float> out(128 * 128);
  const auto error = try_launch(kernel, 1, out.data(), arguments...);
  if (error)
    std::fprintf(stderr, "%s: %s\n", name, error->what());
  else
    std::fprintf(stderr, "%s gives %g\n", name, out[0]);
}

int main(int argc, char **) {
  if (argc > 1) {
    // Four mmads of 512 cycles, and two fixpipes of 1440, would take over 4900
    // if they did not overlap.
    // TIME: kernel 'flags': an estimated 3{{[0-9][0-9][0-9]}} cycles
    // TIME-NEXT: M {{[56][0-9]}}%
    run("timed", flags, 128, 2, 3, 3, false);
    return 0;
  }
  run("range", sizes, 4096, 16);
  run("dst", sizes, 4000, 16);
  run("src", sizes, 16, 4000);
#ifdef CHECKED
  // CHECK: ordered gives 256
  run("ordered", flags, 64, 2, 3, 3, false);
  // CHECK-NEXT: cleared gives 256
  run("cleared", flags, 64, 2, 3, 2, true);
  // CHECK: small tile: {{.*}}pipe race: no pipe_barrier(PIPE_M)
  run("small tile", flags, 48, 2, 3, 3, false);
  // CHECK: no flags: {{.*}}pipe race: no M -> FIX flag
  run("no flags", flags, 64, 0, 0, 0, false);
  // CHECK: AscSanitizer: deadlock
  // CHECK: never set: {{.*}}'fixpipe' waits for the unit flag at byte 0 of L0C, which no 'mmad' has set
  run("never set", flags, 64, 2, 2, 3, false);
  // CHECK: It was last flipped by:
  // CHECK: never cleared: {{.*}}deadlock: 'mmad' waits {{.*}} no 'fixpipe' has cleared
  run("never cleared", flags, 64, 2, 3, 2, false);
  // CHECK-NEXT: dropped gives 16
  run("dropped", padding, 16);
  // CHECK: kept: {{.*}}uninitialized read
  run("kept", padding, 17);
  // CHECK-NEXT: small gives 32
  run("small", small);
  // CHECK-NEXT: large gives 48
  run("large", large, 3);
#endif
}
