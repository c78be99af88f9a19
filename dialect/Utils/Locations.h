//===- Locations.h - Lines of the user's source ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_UTILS_LOCATIONS_H
#define ASC_DIALECT_UTILS_LOCATIONS_H

#include "mlir/IR/Location.h"

namespace mlir::asc {

/// The lines that `location` stands for: the op's own, then each call that was
/// inlined to reach it.
inline SmallVector<FileLineColLoc> getFrames(Location location) {
  SmallVector<FileLineColLoc> frames;
  const auto add = [&](Location frame) {
    // Line 0 marks code that was merged from several lines.
    auto line = frame->findInstanceOf<FileLineColLoc>();
    if (line && line.getLine() != 0)
      frames.push_back(line);
  };
  while (auto call = location->findInstanceOf<CallSiteLoc>()) {
    add(call.getCallee());
    location = call.getCaller();
  }
  add(location);
  return frames;
}

} // namespace mlir::asc

#endif // ASC_DIALECT_UTILS_LOCATIONS_H
