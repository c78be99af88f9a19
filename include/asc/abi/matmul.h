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

extern "C" {

void asc_rt_matmul_register(Core *core, Site site, int64_t count);

/// Takes an `asc::adv::TCubeTiling` and an `asc::detail::TilingContext`, whose
/// layouts are thus a part of this interface.
int64_t asc_rt_matmul_init(Core *core, Site site, int64_t matmul,
                           const void *tiling, const void *context);

void asc_rt_matmul_stage(Core *core, Site site, ElementType type,
                         int64_t matmul, const uint8_t *src, int64_t bytes,
                         MatmulInput input, int64_t pipe);
void asc_rt_matmul_set_staged(Core *core, Site site, int64_t matmul,
                              int64_t offset, int64_t rows, int64_t columns,
                              int64_t pitch, int64_t transposed,
                              int64_t fractal, MatmulInput input);
void asc_rt_matmul_set_scalar(Core *core, Site site, int64_t matmul,
                              ElementType type, int64_t bits, int64_t k,
                              MatmulInput input);

using MatmulSetter = void(Core *core, Site site, ElementType type,
                          int64_t matmul, const uint8_t *tensor, int64_t offset,
                          int64_t rows, int64_t columns, int64_t pitch,
                          int64_t transposed, int64_t fractal, int64_t pipe);
MatmulSetter asc_rt_matmul_set_tensor_a, asc_rt_matmul_set_tensor_b,
    asc_rt_matmul_set_bias, asc_rt_matmul_set_quant_vector,
    asc_rt_matmul_set_sparse_index;

void asc_rt_matmul_iterate(Core *core, Site site, int64_t matmul,
                           ElementType input, int64_t m, int64_t n, int64_t k,
                           int64_t options, int64_t pipe);
void asc_rt_matmul_get_tensor_c(Core *core, Site site, ElementType type,
                                int64_t matmul, uint8_t *c, int64_t offset,
                                int64_t rows, int64_t columns, int64_t pitch,
                                AtomicOp atomicOp, uint64_t quantScalar,
                                int64_t perColumn, int64_t fractal,
                                int64_t pipe, int64_t updates);
void asc_rt_matmul_iterate_all(Core *core, Site site, ElementType type,
                               int64_t matmul, ElementType input, int64_t m,
                               int64_t n, int64_t k, int64_t options,
                               uint8_t *c, int64_t offset, int64_t rows,
                               int64_t columns, int64_t pitch,
                               AtomicOp atomicOp, uint64_t quantScalar,
                               int64_t perColumn, int64_t fractal, int64_t pipe,
                               int64_t updates);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_MATMUL_H
