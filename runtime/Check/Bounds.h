//===- Bounds.h - Keeps each access within what it may touch --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_BOUNDS_H
#define ASC_RUNTIME_CHECK_BOUNDS_H

#include "Check/Checker.h"

namespace asc_runtime {

/// Whether `checkMemory` surely has nothing to report.
inline bool isInMemory(const Access &access) {
  const auto [begin, end] = access.span;
  if (begin < 0 || end < begin)
    return false;
  if (access.isGlobal())
    return static_cast<uint64_t>(access.words->view) >= asc_abi::kNullPageBytes;
  return end <= getInfo(access.getSpace()).bytes;
}

/// Reports an access that leaves its local memory, or goes through null. After
/// this it is safe to find its runs and to look at its local bytes.
void checkMemory(const Checker &checker, const Op &op, const Access &access);

/// Checks bounds, alignment and lifetime. It must be the first part.
std::unique_ptr<Part> makeBounds(Checker &checker);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_BOUNDS_H
