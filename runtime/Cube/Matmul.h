//===- Matmul.h - What a Matmul holds between its ops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CUBE_MATMUL_H
#define ASC_RUNTIME_CUBE_MATMUL_H

#include "Cube/Gemm.h"
#include "asc/abi/matmul.h"

#include <array>
#include <vector>

namespace asc_runtime::cube {

struct Matmul {
  struct Input {
    asc_abi::ElementType type = {};
    /// What the next product reads.
    Operand part = {};
    /// A tensor in L1, or the copy of one in UB.
    const uint8_t *local = nullptr;
    int64_t localBytes = 0;
    /// That copy, or a row of a scalar.
    std::vector<uint8_t> staged;
  };

  Input &operator[](asc_abi::MatmulInput input) {
    return inputs[static_cast<int64_t>(input)];
  }

  std::array<Input, 5> inputs;
  /// The last product, of `m` by `n`.
  std::vector<uint8_t> sums;
  asc_abi::ElementType sumType = {};
  int64_t m = 0, n = 0;
};

} // namespace asc_runtime::cube

#endif // ASC_RUNTIME_CUBE_MATMUL_H
