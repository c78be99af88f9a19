//===- cube_tiling.h - A Matmul's tiling, as kernels read it --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_CUBE_TILING_H
#define ASC_ASCENDC_LAYER_ADV_CUBE_TILING_H

#include <stdint.h>

/// `FIELD(the vendor's name, asc's)` for each field, in the order of the
/// layout. A static tiling lacks those given to `DYNAMIC`.
#define ASC_CUBE_TILING_FIELDS(FIELD, DYNAMIC)                                 \
  FIELD(usedCoreNum, used_core_num)                                            \
  FIELD(M, m)                                                                  \
  FIELD(N, n)                                                                  \
  FIELD(Ka, k_a)                                                               \
  FIELD(Kb, k_b)                                                               \
  FIELD(singleCoreM, single_core_m)                                            \
  FIELD(singleCoreN, single_core_n)                                            \
  FIELD(singleCoreK, single_core_k)                                            \
  FIELD(baseM, base_m)                                                         \
  FIELD(baseN, base_n)                                                         \
  FIELD(baseK, base_k)                                                         \
  FIELD(depthA1, depth_a1)                                                     \
  FIELD(depthB1, depth_b1)                                                     \
  FIELD(stepM, step_m)                                                         \
  FIELD(stepN, step_n)                                                         \
  FIELD(isBias, is_bias)                                                       \
  FIELD(transLength, trans_length)                                             \
  FIELD(iterateOrder, iterate_order)                                           \
  FIELD(shareMode, share_mode)                                                 \
  FIELD(shareL1Size, share_l1_size)                                            \
  FIELD(shareL0CSize, share_l0c_size)                                          \
  FIELD(shareUbSize, share_ub_size)                                            \
  DYNAMIC(batchM, batch_m)                                                     \
  DYNAMIC(batchN, batch_n)                                                     \
  DYNAMIC(singleBatchM, single_batch_m)                                        \
  DYNAMIC(singleBatchN, single_batch_n)                                        \
  FIELD(stepKa, step_k_a)                                                      \
  FIELD(stepKb, step_k_b)                                                      \
  FIELD(depthAL1CacheUB, depth_a_l1_cache_ub)                                  \
  FIELD(depthBL1CacheUB, depth_b_l1_cache_ub)                                  \
  FIELD(dbL0A, db_l0a)                                                         \
  FIELD(dbL0B, db_l0b)                                                         \
  FIELD(dbL0C, db_l0c)                                                         \
  FIELD(ALayoutInfoB, a_layout_info_b)                                         \
  FIELD(ALayoutInfoS, a_layout_info_s)                                         \
  FIELD(ALayoutInfoN, a_layout_info_n)                                         \
  FIELD(ALayoutInfoG, a_layout_info_g)                                         \
  FIELD(ALayoutInfoD, a_layout_info_d)                                         \
  FIELD(BLayoutInfoB, b_layout_info_b)                                         \
  FIELD(BLayoutInfoS, b_layout_info_s)                                         \
  FIELD(BLayoutInfoN, b_layout_info_n)                                         \
  FIELD(BLayoutInfoG, b_layout_info_g)                                         \
  FIELD(BLayoutInfoD, b_layout_info_d)                                         \
  FIELD(CLayoutInfoB, c_layout_info_b)                                         \
  FIELD(CLayoutInfoS1, c_layout_info_s1)                                       \
  FIELD(CLayoutInfoN, c_layout_info_n)                                         \
  FIELD(CLayoutInfoG, c_layout_info_g)                                         \
  FIELD(CLayoutInfoS2, c_layout_info_s2)                                       \
  FIELD(BatchNum, batch_num)                                                   \
  FIELD(mxTypePara, mx_type_para)

namespace AscendC::tiling {

struct TCubeTiling {
#define ASC_FIELD(NAME, OURS) int32_t NAME = 0;
  ASC_CUBE_TILING_FIELDS(ASC_FIELD, ASC_FIELD)
#undef ASC_FIELD
};

} // namespace AscendC::tiling

using AscendC::tiling::TCubeTiling;

#endif // ASC_ASCENDC_LAYER_ADV_CUBE_TILING_H
