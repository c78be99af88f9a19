//===- MatmulWork.h - What a Matmul's ops cost ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_MATMULWORK_H
#define ASC_RUNTIME_TIMELINE_MATMULWORK_H

#include "Check/Op.h"
#include "Cube/Gemm.h"
#include "Timeline/Timeline.h"
#include "asc/abi/matmul.h"

#include <algorithm>
#include <optional>

namespace asc_runtime::timeline {

/// A product takes as long as the cube's fractals or its loads, which overlap.
/// So the ops that only name its operands take no time. Nothing for other ops.
inline std::optional<Cycles> findMatmulCycles(const Op &op) {
  if (std::string_view(op.info->mnemonic).rfind("matmul_set_", 0) == 0)
    return 0;
  if (!op.is("matmul_iterate") && !op.is("matmul_iterate_all"))
    return std::nullopt;
  const auto fractals = [&](int operand, int64_t side) {
    return (op.getOperand(operand) + side - 1) / side;
  };
  const auto type = static_cast<asc_abi::ElementType>(op.getOperand(1));
  const int64_t m = fractals(2, cube::kFractalSide);
  const int64_t n = fractals(3, cube::kFractalSide);
  const int64_t k = fractals(4, cube::getC0(type));
  const bool isSlow = type == asc_abi::ElementType::Float &&
                      (op.getOperand(5) & asc_abi::kMatmulHf32) == 0;
  const int64_t bytes =
      ((m + n) * k * cube::kFractalSide * asc_abi::kBlockBytes) +
      (op.size() != 0 ? op[0].getBytes() : 0);
  return std::max(m * n * k * (isSlow ? 2 : 1),
                  static_cast<Cycles>(static_cast<double>(bytes) /
                                      kPipeCosts[PipeId::Mte2].bytesPerCycle));
}

} // namespace asc_runtime::timeline

#endif // ASC_RUNTIME_TIMELINE_MATMULWORK_H
