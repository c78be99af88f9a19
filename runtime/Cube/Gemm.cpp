//===- Gemm.cpp - Matrix products and their output ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Compiles the code in Gemm/ for any CPU and again for AVX2, and picks one.
//
//===----------------------------------------------------------------------===//

#include "Cube/Gemm.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#ifdef __x86_64__
#include <immintrin.h>
#endif

// No vector is passed between the two copies.
#pragma clang diagnostic ignored "-Wpsabi"

using namespace asc_runtime;
using namespace asc_runtime::cube;

// NOLINTBEGIN(readability-duplicate-include)
namespace {
namespace portable {
#include "Cube/Gemm/Vectors.inc"

#include "Cube/Gemm/Pack.inc"

#include "Cube/Gemm/Multiply.inc"
#include "Cube/Gemm/Transfer.inc"
} // namespace portable

// ASC_GEMM_PORTABLE lets a test run the portable copy on any CPU.
#if defined(__x86_64__) && !defined(ASC_GEMM_PORTABLE)
#define ASC_GEMM_AVX2
#pragma clang attribute push(__attribute__((target("avx2,fma,f16c"))),         \
                             apply_to = function)
namespace avx2 {
#include "Cube/Gemm/Vectors.inc"

#include "Cube/Gemm/Pack.inc"

#include "Cube/Gemm/Multiply.inc"
#include "Cube/Gemm/Transfer.inc"
} // namespace avx2
#pragma clang attribute pop
#endif
} // namespace
// NOLINTEND(readability-duplicate-include)

void cube::multiply(const Product &product) {
#ifdef ASC_GEMM_AVX2
  if (__builtin_cpu_supports("x86-64-v3"))
    return avx2::multiplyAny(product);
#endif
  portable::multiplyAny(product);
}

void cube::transfer(asc_abi::Core *core, asc_abi::Site site,
                    const Transfer &what) {
#ifdef ASC_GEMM_AVX2
  if (__builtin_cpu_supports("x86-64-v3"))
    return avx2::transferAny(core, site, what);
#endif
  portable::transferAny(core, site, what);
}
