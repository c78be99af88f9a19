// Kernels ignore the host's floating-point mode, and leave it as it was.
//
// RUN: %clangxx -frounding-math %s %runtime -o %t
// RUN: env ASC_THREADS=1 %t | FileCheck %s
// RUN: env ASC_THREADS=3 %t | FileCheck %s

#include "Inputs/HandWritten.h"

#include <cfenv>

#ifdef __x86_64__
#include <xmmintrin.h>
static void flushSubnormals() { _mm_setcsr(_mm_getcsr() | 0x8040); }
static uint64_t getMode() { return _mm_getcsr(); }
#else
static uint64_t getMode() { return __builtin_arm_rsr64("fpcr"); }
static void flushSubnormals() {
  __builtin_arm_wsr64("fpcr", getMode() | 1 << 24);
}
#endif

static uint32_t bits(float value) {
  return __builtin_bit_cast(uint32_t, value);
}

static void compute(Core *) {
  const volatile float one = 1, zero = 0, least = 0x1p-149f;
  EXPECT(bits(one + 0x1p-30f) == 0x3f800000);
  EXPECT(bits(least + least) == 2);
  EXPECT(bits(one / zero) == 0x7f800000);
}

int main() {
  std::fesetround(FE_UPWARD);
  flushSubnormals();
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_DIVBYZERO);
  const uint64_t mode = getMode();

  // CHECK: ok
  run(compute, 4800);
  // CHECK-NEXT: deadlock
  run([](Core *core) { asc_rt_fault(core, nullptr, "deadlock: x"); });
  EXPECT(getMode() == mode);
  EXPECT(!std::fetestexcept(FE_DIVBYZERO));
}
