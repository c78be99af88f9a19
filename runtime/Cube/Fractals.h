//===- Fractals.h - Where mmad has its operands ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CUBE_FRACTALS_H
#define ASC_RUNTIME_CUBE_FRACTALS_H

#include "Cube/Gemm.h"

namespace asc_runtime::cube {

/// A in L0A is Zz, with k padded to a multiple of `blocks` blocks. A single row
/// is flat.
constexpr Layout getLeftLayout(asc_abi::ElementType type, int64_t m, int64_t k,
                               int64_t blocks) {
  const int64_t c0 = getC0(type);
  if (m == 1)
    return Layout::rowMajor(0);
  return {
      Axis::blocked(c0, kFractalSide, kFractalSide * roundUp(k, blocks * c0)),
      Axis::blocked(1, c0, kFractalSide * c0)};
}

/// B in L0B is Zn, which is the NZ of its transpose.
constexpr Layout getRightLayout(asc_abi::ElementType type, int64_t n) {
  return Layout::nz(getC0(type), roundUp(n, kFractalSide)).transposed();
}

} // namespace asc_runtime::cube

#endif // ASC_RUNTIME_CUBE_FRACTALS_H
