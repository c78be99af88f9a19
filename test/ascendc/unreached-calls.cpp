// The vendor compiles a conversion that the chip lacks, and kernels keep such
// calls in branches that their tiling never takes.
// RUN: %asc_cxx -Xclang -verify %s -o %t
// RUN: not --crash %t 2>&1 | FileCheck %s
// RUN: %asc_verify -Xclang -verify=expected,always -DALWAYS %s

#include "kernel_operator.h"
#include "tikicpulib.h"

__global__ __vector__ void widen(bool isHalf) {
  const AscendC::LocalTensor<float> x(AscendC::TPosition::VECIN, 0, 8);
#ifdef ALWAYS
  // always-error@+1 {{'cast' cannot convert float to float with CAST_ODD}}
  AscendC::Cast(x, x, AscendC::RoundMode::CAST_ODD, 8);
#endif
  if (isHalf)
    // expected-warning@+1 {{the launch fails if it gets here}}
    AscendC::Cast(x, x, AscendC::RoundMode::CAST_NONE, 8);
}

#ifndef ALWAYS
__global__ __vector__ void unplaced(bool isTaken) {
  const AscendC::LocalTensor<float> nowhere;
  if (isTaken)
    // expected-warning@+1 {{never given memory; the launch fails if it gets}}
    AscendC::Duplicate(nowhere, 1.0f, 8);
}

int main() {
  ICPU_RUN_KF(unplaced, 1, false);
  ICPU_RUN_KF(widen, 1, false);
  // CHECK: skipped
  std::fputs("skipped\n", stderr);
  // CHECK: 'cast' cannot convert float to float with CAST_NONE
  ICPU_RUN_KF(widen, 1, true);
}
#endif
