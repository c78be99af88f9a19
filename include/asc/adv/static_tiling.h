//===- static_tiling.h - A Matmul's tiling at compile time ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_STATIC_TILING_H
#define ASC_ADV_STATIC_TILING_H

#include "../core.h"
#include "detail/tiling_buffers.h"

namespace asc::detail {

inline void theTilingIsInvalid() {}

/// No constant if `field` is set. The compiler's notes then show the arguments.
constexpr void checkTiling(const char *field, int64_t, const char *, int64_t) {
  if (field)
    theTilingIsInvalid();
}

} // namespace asc::detail

namespace asc::adv {

/// The constants of a Matmul over these `MatmulType`s: its base block if
/// `mm_cfg` has one, and its whole tiling if that has the share too. A block
/// that is invalid or exceeds `l1_size` bytes is a compile error.
template <class A, class B, class C, class Bias = C>
constexpr MatmulApiStaticTiling
get_matmul_api_tiling(const MatmulConfig &mm_cfg,
                      int64_t l1_size = TOTAL_L1_SIZE) {
  MatmulApiStaticTiling s;
  s.cfg = mm_cfg;
  const bool hasShare =
      mm_cfg.single_core_m && mm_cfg.single_core_n && mm_cfg.single_core_k;
  if (!hasShare && !(mm_cfg.basic_m && mm_cfg.basic_n && mm_cfg.basic_k))
    return s;

  const auto narrow = [](int64_t size) {
    return size < 0 || size > INT32_MAX ? INT32_MIN : int32_t(size);
  };
  TCubeTiling t;
  t.m = t.single_core_m = hasShare ? narrow(mm_cfg.single_core_m) : 1;
  t.n = t.single_core_n = hasShare ? narrow(mm_cfg.single_core_n) : 1;
  t.k_a = t.k_b = t.single_core_k = hasShare ? narrow(mm_cfg.single_core_k) : 1;
  t.base_m = s.base_m = narrow(mm_cfg.basic_m);
  t.base_n = s.base_n = narrow(mm_cfg.basic_n);
  t.base_k = s.base_k = narrow(mm_cfg.basic_k);
  t.is_bias = s.is_bias = mm_cfg.enable_set_bias;
  detail::TilingContext context = detail::getTilingContext<A, B, Bias>(mm_cfg);
  context.l1Bytes = l1_size < context.l1Bytes ? l1_size : context.l1Bytes;
  context.allowsLongRows = true;
  const detail::TilingProblem problem = detail::planBuffers(t, context);
  detail::checkTiling(problem.field, problem.value, problem.rule,
                      problem.limit);
  s.db_l0a = t.db_l0a;
  s.db_l0b = t.db_l0b;
  if (!hasShare)
    return s;

  s.m = s.single_core_m = t.m;
  s.n = s.single_core_n = t.n;
  s.k_a = s.k_b = s.single_core_k = t.k_a;
  s.depth_a1 = t.depth_a1;
  s.depth_b1 = t.depth_b1;
  s.step_m = t.step_m;
  s.step_n = t.step_n;
  s.step_k_a = t.step_k_a;
  s.step_k_b = t.step_k_b;
  s.iterate_order = mm_cfg.iterate_order == IterateOrder::ORDER_N;
  s.db_l0c = t.db_l0c;
  s.share_l1_size = t.share_l1_size;
  s.share_l0c_size = t.share_l0c_size;
  s.trans_length = s.share_mode = s.share_ub_size = 0;
  return s;
}

} // namespace asc::adv

#endif // ASC_ADV_STATIC_TILING_H
