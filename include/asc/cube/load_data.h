//===- load_data.h - Loads of fractals ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A fractal is 512 bytes: 16 rows of one block. docs/cube.md has the layouts.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CUBE_LOAD_DATA_H
#define ASC_CUBE_LOAD_DATA_H

#include "../data_copy.h"

namespace asc {
namespace detail {

/// A scalar that holds an element. For `int4b_t`, it is a byte.
template <class T>
using Filler = std::conditional_t<std::is_same_v<T, int4b_t>, int8_t, T>;

} // namespace detail

/// Fractals to copy: repeat `r` takes fractal `start_index + r * src_stride`.
struct LoadData2DParams {
  int64_t start_index = 0;
  int64_t repeat_times = 1;
  int64_t src_stride = 0;
  /// Has no effect.
  int64_t sid = 0;
  /// The fractals to leave out after each one that is written.
  int64_t dst_gap = 0;
  /// Whether to transpose each fractal: only 16-bit elements, and from L1.
  bool if_transpose = false;
  /// 1 subtracts `src_stride` instead. Only a load into L1 heeds it.
  int64_t addr_mode = 0;
};

/// For later chips than the 910B.
struct LoadData2DParamsV2 {
  int64_t m_start_position = 0;
  int64_t k_start_position = 0;
  int64_t m_step = 0;
  int64_t k_step = 0;
  int64_t src_stride = 0;
  int64_t dst_stride = 0;
  bool if_transpose = false;
  int64_t sid = 0;
};

/// Squares to transpose: repeat `r` takes square `start_index + r *
/// src_stride`.
struct LoadData2dTransposeParams {
  int64_t start_index = 0;
  int64_t repeat_times = 1;
  int64_t src_stride = 0;
  /// In fractals, between the first ones of two repeats.
  int64_t dst_gap = 0;
  /// In fractals, between those of one repeat.
  int64_t dst_frac_gap = 0;
  /// Has no effect.
  int64_t addr_mode = 0;
};

/// For later chips than the 910B.
struct LoadData2dTransposeParamsV2 {
  int64_t start_index = 0;
  int64_t repeat_times = 0;
  int64_t src_stride = 0;
  int64_t dst_gap = 0;
  int64_t dst_frac_gap = 0;
  int64_t src_frac_gap = 0;
  int64_t addr_mode = 0;
};

/// `repeat_times` rows of `block_num` units, with `dst_gap` units between them.
/// A unit is a block in L1, and a fractal in L0A and L0B.
template <class T>
struct InitConstValueParams {
  int64_t repeat_times = 0;
  int64_t block_num = 0;
  int64_t dst_gap = 0;
  detail::Filler<T> init_value = {};
};

/// Copies fractals from L1 into L0A or L0B.
template <class T>
ASC_BUILTIN void load_data(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LoadData2DParams &params) {
  if constexpr (detail::elementBits<T> != 16)
    detail::require(!params.if_transpose,
                    "'if_transpose' needs 16-bit elements; use "
                    "'load_data_with_transpose'");
  detail::op("load_data", dst, src, params.start_index, params.repeat_times,
             params.src_stride, params.dst_gap, params.if_transpose, false);
}

/// Copies fractals from global memory into L1, L0A or L0B.
template <class T, class U, class = detail::IfNamed<const T, const U>>
ASC_BUILTIN void load_data(const LocalTensor<T> &dst,
                           const GlobalTensor<U> &src,
                           const LoadData2DParams &params) {
  detail::require(detail::elementBits<T> != 4,
                  "'load_data' takes int4b_t only from L1");
  detail::require(!params.if_transpose, "'load_data' transposes only from L1");
  const bool descends =
      params.addr_mode != 0 && detail::isIn(dst, asc_abi::Memory::L1);
  detail::op("load_data", dst, src, params.start_index, params.repeat_times,
             params.src_stride, params.dst_gap, false, descends);
}

/// A compile error: the 910B does not have it.
template <class T, class Src, class Params,
          detail::IfNamed<Params, LoadData2DParamsV2> * = nullptr>
ASC_BUILTIN void load_data([[maybe_unused]] const LocalTensor<T> &dst,
                           [[maybe_unused]] const Src &src,
                           [[maybe_unused]] const Params &params) {
  detail::require(false, "the 910B has no 'load_data' with LoadData2DParamsV2; "
                         "use LoadData2DParams");
}

/// Transposes squares from L1 into L0A or L0B. A square is one fractal of
/// 16-bit elements, two of 8 or 32 bits, or, only into L0B, four of `int4b_t`.
template <class T>
ASC_BUILTIN void
load_data_with_transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const LoadData2dTransposeParams &params) {
  detail::op("load_data_with_transpose", dst, src, params.start_index,
             params.repeat_times, params.src_stride, params.dst_gap,
             params.dst_frac_gap);
}

/// A compile error: the 910B does not have it.
template <class T, class Params,
          class = detail::IfNamed<Params, LoadData2dTransposeParamsV2>>
ASC_BUILTIN void
load_data_with_transpose([[maybe_unused]] const LocalTensor<T> &dst,
                         [[maybe_unused]] const LocalTensor<T> &src,
                         [[maybe_unused]] const Params &params) {
  detail::require(false, "the 910B has no 'load_data_with_transpose' with "
                         "LoadData2dTransposeParamsV2");
}

/// Copies consecutive fractals of `int8_t` from L1 into L0B, and 128 bytes of
/// `idx` for each to where `mmad_with_sparse` finds them. It heeds only
/// `start_index` and `repeat_times`.
template <class T, class U>
ASC_BUILTIN void
load_data_with_sparse(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const LocalTensor<U> &idx,
                      const LoadData2DParams &load_data_params) {
  detail::op("load_data_with_sparse", dst, src, idx,
             load_data_params.start_index, load_data_params.repeat_times);
}

/// Fills a part of L1, L0A or L0B with an element of 16 or 32 bits.
template <class T>
ASC_BUILTIN void init_const_value(
    const LocalTensor<T> &dst,
    const InitConstValueParams<detail::Scalar<T>> &init_const_value_params) {
  const InitConstValueParams<T> &p = init_const_value_params;
  detail::op("init_const_value", dst, p.repeat_times, p.block_num, p.dst_gap,
             detail::bitsOf(p.init_value));
}

} // namespace asc

#endif // ASC_CUBE_LOAD_DATA_H
