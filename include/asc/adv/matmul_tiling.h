//===- matmul_tiling.h - How a Matmul splits its work ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The structs have the vendor's binary layout.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_MATMUL_TILING_H
#define ASC_ADV_MATMUL_TILING_H

#include "matmul_config.h"

namespace asc::adv {

/// A Matmul's shapes and blocks, in elements. `host::MatmulApiTiling` fills it.
struct TCubeTiling {
  /// The cores that have work.
  int32_t used_core_num = 0;
  /// The whole matrices, A[m, k_a] and B[k_b, n], which give the row pitches.
  int32_t m = 0;
  int32_t n = 0;
  int32_t k_a = 0;
  int32_t k_b = 0;
  /// One core's share.
  int32_t single_core_m = 0;
  int32_t single_core_n = 0;
  int32_t single_core_k = 0;
  /// The base block: what one `mmad` takes.
  int32_t base_m = 0;
  int32_t base_n = 0;
  int32_t base_k = 0;
  /// The base blocks of A and of B that L1 holds.
  int32_t depth_a1 = 0;
  int32_t depth_b1 = 0;
  /// The base blocks that one load into L1 takes along M and N.
  int32_t step_m = 0;
  int32_t step_n = 0;
  /// 1 if there is a bias.
  int32_t is_bias = 0;
  /// The bytes of UB that other chips need to convert formats.
  int32_t trans_length = 0;
  /// 0 walks M first, 1 walks N first.
  int32_t iterate_order = 0;
  /// Reserved. The sizes record the bytes that the Matmul uses.
  int32_t share_mode = 0;
  int32_t share_l1_size = 0;
  int32_t share_l0c_size = 0;
  int32_t share_ub_size = 0;
  /// Reserved.
  int32_t batch_m = 0;
  int32_t batch_n = 0;
  int32_t single_batch_m = 0;
  int32_t single_batch_n = 0;
  /// The base blocks that one load into L1 takes along K.
  int32_t step_k_a = 0;
  int32_t step_k_b = 0;
  /// For other chips.
  int32_t depth_a_l1_cache_ub = 0;
  int32_t depth_b_l1_cache_ub = 0;
  /// 2 for double buffering, else 1.
  int32_t db_l0a = 0;
  int32_t db_l0b = 0;
  int32_t db_l0c = 0;
  /// The axes of batches.
  int32_t a_layout_info_b = 0;
  int32_t a_layout_info_s = 0;
  int32_t a_layout_info_n = 0;
  int32_t a_layout_info_g = 0;
  int32_t a_layout_info_d = 0;
  int32_t b_layout_info_b = 0;
  int32_t b_layout_info_s = 0;
  int32_t b_layout_info_n = 0;
  int32_t b_layout_info_g = 0;
  int32_t b_layout_info_d = 0;
  int32_t c_layout_info_b = 0;
  int32_t c_layout_info_s1 = 0;
  int32_t c_layout_info_n = 0;
  int32_t c_layout_info_g = 0;
  int32_t c_layout_info_s2 = 0;
  /// The most matrices that one call takes.
  int32_t batch_num = 0;
  /// For other chips.
  int32_t mx_type_para = 0;
};
static_assert(sizeof(TCubeTiling) == 200);

/// The fields of a `TCubeTiling` that are known at compile time. The others are
/// -1.
struct MatmulApiStaticTiling {
  int32_t used_core_num = -1;
  int32_t m = -1;
  int32_t n = -1;
  int32_t k_a = -1;
  int32_t k_b = -1;
  int32_t single_core_m = -1;
  int32_t single_core_n = -1;
  int32_t single_core_k = -1;
  int32_t base_m = -1;
  int32_t base_n = -1;
  int32_t base_k = -1;
  int32_t depth_a1 = -1;
  int32_t depth_b1 = -1;
  int32_t step_m = -1;
  int32_t step_n = -1;
  int32_t is_bias = -1;
  int32_t trans_length = -1;
  int32_t iterate_order = -1;
  int32_t share_mode = -1;
  int32_t share_l1_size = -1;
  int32_t share_l0c_size = -1;
  int32_t share_ub_size = -1;
  int32_t step_k_a = -1;
  int32_t step_k_b = -1;
  int32_t depth_a_l1_cache_ub = -1;
  int32_t depth_b_l1_cache_ub = -1;
  int32_t db_l0a = -1;
  int32_t db_l0b = -1;
  int32_t db_l0c = -1;
  int32_t a_layout_info_b = -1;
  int32_t a_layout_info_s = -1;
  int32_t a_layout_info_n = -1;
  int32_t a_layout_info_g = -1;
  int32_t a_layout_info_d = -1;
  int32_t b_layout_info_b = -1;
  int32_t b_layout_info_s = -1;
  int32_t b_layout_info_n = -1;
  int32_t b_layout_info_g = -1;
  int32_t b_layout_info_d = -1;
  int32_t c_layout_info_b = -1;
  int32_t c_layout_info_s1 = -1;
  int32_t c_layout_info_n = -1;
  int32_t c_layout_info_g = -1;
  int32_t c_layout_info_s2 = -1;
  int32_t batch_num = -1;
  int32_t mx_type_para = -1;
  MatmulConfig cfg;
};

} // namespace asc::adv

namespace asc::detail {

/// `tiling` with the fields that `constants` knows. `Tiling` is `TCubeTiling`.
template <class Tiling>
constexpr Tiling withConstants(Tiling tiling,
                               const adv::MatmulApiStaticTiling &constants) {
  const auto take = [](int32_t &field, int32_t constant) {
    field = constant == -1 ? field : constant;
  };
  take(tiling.used_core_num, constants.used_core_num);
  take(tiling.m, constants.m);
  take(tiling.n, constants.n);
  take(tiling.k_a, constants.k_a);
  take(tiling.k_b, constants.k_b);
  take(tiling.single_core_m, constants.single_core_m);
  take(tiling.single_core_n, constants.single_core_n);
  take(tiling.single_core_k, constants.single_core_k);
  take(tiling.base_m, constants.base_m);
  take(tiling.base_n, constants.base_n);
  take(tiling.base_k, constants.base_k);
  take(tiling.depth_a1, constants.depth_a1);
  take(tiling.depth_b1, constants.depth_b1);
  take(tiling.step_m, constants.step_m);
  take(tiling.step_n, constants.step_n);
  take(tiling.is_bias, constants.is_bias);
  take(tiling.trans_length, constants.trans_length);
  take(tiling.iterate_order, constants.iterate_order);
  take(tiling.share_mode, constants.share_mode);
  take(tiling.share_l1_size, constants.share_l1_size);
  take(tiling.share_l0c_size, constants.share_l0c_size);
  take(tiling.share_ub_size, constants.share_ub_size);
  take(tiling.step_k_a, constants.step_k_a);
  take(tiling.step_k_b, constants.step_k_b);
  take(tiling.depth_a_l1_cache_ub, constants.depth_a_l1_cache_ub);
  take(tiling.depth_b_l1_cache_ub, constants.depth_b_l1_cache_ub);
  take(tiling.db_l0a, constants.db_l0a);
  take(tiling.db_l0b, constants.db_l0b);
  take(tiling.db_l0c, constants.db_l0c);
  take(tiling.a_layout_info_b, constants.a_layout_info_b);
  take(tiling.a_layout_info_s, constants.a_layout_info_s);
  take(tiling.a_layout_info_n, constants.a_layout_info_n);
  take(tiling.a_layout_info_g, constants.a_layout_info_g);
  take(tiling.a_layout_info_d, constants.a_layout_info_d);
  take(tiling.b_layout_info_b, constants.b_layout_info_b);
  take(tiling.b_layout_info_s, constants.b_layout_info_s);
  take(tiling.b_layout_info_n, constants.b_layout_info_n);
  take(tiling.b_layout_info_g, constants.b_layout_info_g);
  take(tiling.b_layout_info_d, constants.b_layout_info_d);
  take(tiling.c_layout_info_b, constants.c_layout_info_b);
  take(tiling.c_layout_info_s1, constants.c_layout_info_s1);
  take(tiling.c_layout_info_n, constants.c_layout_info_n);
  take(tiling.c_layout_info_g, constants.c_layout_info_g);
  take(tiling.c_layout_info_s2, constants.c_layout_info_s2);
  take(tiling.batch_num, constants.batch_num);
  take(tiling.mx_type_para, constants.mx_type_para);
  return tiling;
}

} // namespace asc::detail

#endif // ASC_ADV_MATMUL_TILING_H
