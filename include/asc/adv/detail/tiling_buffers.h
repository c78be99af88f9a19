//===- tiling_buffers.h - How a tiling fills L1 and L0 --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_DETAIL_TILING_BUFFERS_H
#define ASC_ADV_DETAIL_TILING_BUFFERS_H

#include "tiling_rules.h"

namespace asc::detail {

/// Gives a `TCubeTiling` that has its shapes and base block its depths, steps
/// and double buffers, or returns why even single buffers are invalid. The
/// result suits both Norm and MDL.
template <class Tiling>
constexpr TilingProblem planBuffers(Tiling &t, const TilingContext &c,
                                    bool doublesA = true, bool doublesB = true,
                                    bool doublesC = true) {
  t.depth_a1 = t.depth_b1 = t.step_m = t.step_n = t.step_k_a = t.step_k_b = 1;
  t.db_l0a = t.db_l0b = t.db_l0c = 1;
  if (const TilingProblem problem = findTilingProblem(t, c))
    return problem;

  Tiling next = t;
  const auto keepIfValid = [&] {
    const bool isValid = !findTilingProblem(next, c);
    (isValid ? t : next) = isValid ? next : t;
    return isValid;
  };
  next.db_l0a = next.db_l0b = doublesA && doublesB ? 2 : 1;
  keepIfValid();
  next.db_l0c = doublesC ? 2 : 1;
  keepIfValid();

  // Steps are powers of two until one covers K. More than 4096 never fit.
  const int32_t blocks = ((t.single_core_k - 1) / t.base_k) + 1;
  for (int32_t step = 1; step < 2 * int64_t{blocks} && step <= 4096;
       step *= 2) {
    next.step_k_a = next.step_k_b = step < blocks ? step : blocks;
    next.depth_a1 = next.step_k_a * (doublesA ? 2 : 1);
    next.depth_b1 = next.step_k_b * (doublesB ? 2 : 1);
    if (!keepIfValid())
      break;
  }
  t.share_l1_size = static_cast<int32_t>(getL1Bytes(t, c));
  t.share_l0c_size = t.base_m * t.base_n * 4 * t.db_l0c;
  return {};
}

} // namespace asc::detail

#endif // ASC_ADV_DETAIL_TILING_BUFFERS_H
