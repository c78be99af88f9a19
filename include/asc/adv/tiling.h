//===- tiling.h - What the host tells softmax and rmsnorm -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The structs have the vendor's binary layout.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_TILING_H
#define ASC_ADV_TILING_H

#include <stddef.h>
#include <stdint.h>

namespace asc::adv {

/// How `softmax` splits its rows. `host::softmax_tiling_func` fills it.
struct SoftmaxTiling {
  /// The input: rows, padded columns, elements.
  uint32_t src_m = 0;
  uint32_t src_k = 0;
  uint32_t src_size = 0;
  /// The tensors of maxima and of sums.
  uint32_t out_max_m = 0;
  uint32_t out_max_k = 0;
  uint32_t out_max_size = 0;
  /// The part of the input that one pass takes.
  uint32_t split_m = 0;
  uint32_t split_k = 0;
  uint32_t split_size = 0;
  /// The maxima or sums of one pass.
  uint32_t reduce_m = 0;
  uint32_t reduce_k = 0;
  uint32_t reduce_size = 0;
  /// The number of whole passes.
  uint32_t range_m = 0;
  /// What is left after them: rows, elements, maxima or sums.
  uint32_t tail_m = 0;
  uint32_t tail_split_size = 0;
  uint32_t tail_reduce_size = 0;
};

/// The shape of `rmsnorm`'s input, and how it splits the rows.
/// `host::get_rmsnorm_tiling_info` fills it.
struct RmsNormTiling {
  /// The input, with its last axis padded to 32 bytes.
  uint32_t b_length = 0;
  uint32_t s_length = 0;
  uint32_t h_length = 0;
  /// The last axis without padding, and its reciprocal.
  uint32_t original_h_length = 0;
  float reciprocal_of_h_length = 0;
  /// One pass: elements, rows, and rows rounded up to 8.
  uint32_t main_bsh_length = 0;
  uint32_t main_bs_length = 0;
  uint32_t main_bs_length_align = 0;
  /// The number of whole passes.
  uint32_t loop_round = 0;
  /// What is left after them: first element, elements, rows.
  uint32_t input_tail_pos = 0;
  uint32_t tail_bsh_length = 0;
  uint32_t tail_bs_length = 0;
};

static_assert(sizeof(SoftmaxTiling) == 64 && alignof(SoftmaxTiling) == 4 &&
              offsetof(SoftmaxTiling, tail_reduce_size) == 60);
static_assert(sizeof(RmsNormTiling) == 48 && alignof(RmsNormTiling) == 4 &&
              offsetof(RmsNormTiling, reciprocal_of_h_length) == 16 &&
              offsetof(RmsNormTiling, tail_bs_length) == 44);

} // namespace asc::adv

#endif // ASC_ADV_TILING_H
