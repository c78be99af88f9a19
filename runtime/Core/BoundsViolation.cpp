//===- BoundsViolation.cpp - How an access leaves its memory --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/BoundsViolation.h"

#include <algorithm>

using namespace asc_runtime;

std::string asc_runtime::describeExcess(int64_t excess, const char *what,
                                        int64_t bytes) {
  return concat("ends ", spellBytes(excess), " past its ", what, " of ",
                spellBytes(std::max<int64_t>(bytes, 0)));
}

std::string asc_runtime::describeShortfall(int64_t shortfall,
                                           const char *what) {
  return concat("starts ", spellBytes(shortfall), " before its ", what);
}

std::optional<BoundsViolation>
asc_runtime::findBoundsViolation(const Allocation &allocation, bool writes,
                                 int64_t begin, int64_t end) {
  if (!allocation.isKnown())
    return std::nullopt;
  if (allocation.isFreed)
    return {{FaultKind::UseAfterFree, "is in a device buffer that was freed"}};
  if (writes && allocation.isReadOnly)
    return {{FaultKind::BadArgument, "writes to an array that is read-only"}};
  const char *what =
      allocation.kind == Allocation::Kind::Array ? "array" : "device buffer";
  if (begin < allocation.begin)
    return {{FaultKind::OutOfBounds,
             describeShortfall(allocation.begin - begin, what)}};
  if (end > allocation.getEnd())
    return {{FaultKind::OutOfBounds,
             describeExcess(end - allocation.begin - allocation.bytes, what,
                            allocation.bytes)}};
  return std::nullopt;
}
