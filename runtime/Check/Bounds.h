//===- Bounds.h - Keeps each access within what it may touch --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_BOUNDS_H
#define ASC_RUNTIME_CHECK_BOUNDS_H

#include "Check/Checker.h"

namespace asc_runtime {

/// Reports an access that leaves its local memory, or goes through null. After
/// this it is safe to find its runs and to look at its local bytes.
void checkMemory(const Checker &checker, const Op &op, const Access &access);

/// Checks bounds, alignment and lifetime. It must be the first part.
std::unique_ptr<Part> makeBounds(Checker &checker);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_BOUNDS_H
