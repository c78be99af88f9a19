//===- TilingProblem.h - Words for a tiling's broken rule -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CUBE_TILINGPROBLEM_H
#define ASC_RUNTIME_CUBE_TILINGPROBLEM_H

#include "Support/Message.h"
#include "asc/adv/detail/tiling_rules.h"

#include <string>

namespace asc_runtime {

/// For example "base_m is 20, but must be a multiple of 16".
inline std::string describe(const asc::detail::TilingProblem &problem) {
  std::string rule = problem.rule;
  if (const size_t at = rule.find('%'); at != std::string::npos)
    rule.replace(at, 1, concat(problem.limit));
  return concat(problem.field, " is ", problem.value, ", but ", rule);
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_CUBE_TILINGPROBLEM_H
