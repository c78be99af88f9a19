//===- Cpu.cpp - All that depends on the host's architecture --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Uses the control registers directly: <cfenv> has no word for flush-to-zero,
// and saves far more state than kernels use.
//
//===----------------------------------------------------------------------===//

#include "Launch/Cpu.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

using namespace asc_runtime;
using asc_abi::CpuIsa;

#if defined(__x86_64__)

bool asc_runtime::supports(CpuIsa isa) {
  switch (isa) {
  case CpuIsa::X86V1:
    return true;
  case CpuIsa::X86V2:
    return __builtin_cpu_supports("x86-64-v2");
  case CpuIsa::X86V3:
    return __builtin_cpu_supports("x86-64-v3");
  case CpuIsa::X86V4:
    return __builtin_cpu_supports("x86-64-v4");
  default:
    return false;
  }
}

// Writing MXCSR stalls the pipeline, so write it only if it differs.
DeviceFloatMode::DeviceFloatMode() : control(_mm_getcsr()) {
  if ((control & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK)
    _mm_setcsr(_MM_MASK_MASK);
}

DeviceFloatMode::~DeviceFloatMode() {
  if (_mm_getcsr() != control)
    _mm_setcsr(control);
}

#elif defined(__aarch64__)

bool asc_runtime::supports(CpuIsa isa) { return isa == CpuIsa::Neon; }

// An FPCR of zero is the mode that IEEE 754 makes the default.
DeviceFloatMode::DeviceFloatMode()
    : control(__builtin_arm_rsr64("fpcr")),
      status(__builtin_arm_rsr64("fpsr")) {
  if (control != 0)
    __builtin_arm_wsr64("fpcr", 0);
}

DeviceFloatMode::~DeviceFloatMode() {
  if (control != 0)
    __builtin_arm_wsr64("fpcr", control);
  __builtin_arm_wsr64("fpsr", status);
}

#else
#error "the runtime supports x86-64 and AArch64"
#endif
