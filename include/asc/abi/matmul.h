//===- matmul.h - What adv::Matmul calls ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Part of the interface that abi.h describes. Not for use in users' code.
// dialect/IR/MatmulOps.td describes the arguments.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_MATMUL_H
#define ASC_ABI_MATMUL_H

#include "atomic.h"

namespace asc_abi {

/// What a Matmul reads.
enum class MatmulInput : int64_t { A, B, Bias, QuantVector, SparseIndex };

// The bits of a product's `options`.

inline constexpr int64_t kMatmulBias = 1;
inline constexpr int64_t kMatmulPartialSum = 2;
inline constexpr int64_t kMatmulSparse = 4;
inline constexpr int64_t kMatmulHf32 = 8;
inline constexpr int64_t kMatmulHf32Away = 16;

/// A vector core builds its requests in this many bytes at the end of UB.
inline constexpr int64_t kMatmulMessageBytes = 128;

} // namespace asc_abi

#endif // ASC_ABI_MATMUL_H
