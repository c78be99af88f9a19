//===- Overlap.h - Finds operands of one op that must not overlap ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_OVERLAP_H
#define ASC_RUNTIME_CHECK_OVERLAP_H

#include "Check/Checker.h"

namespace asc_runtime {

std::unique_ptr<Part> makeOverlap(Checker &checker);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_OVERLAP_H
