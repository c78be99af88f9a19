//===- Cube.h - The order that the cube keeps itself ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_CUBE_H
#define ASC_DIALECT_TRANSFORMS_SYNC_CUBE_H

#include "mlir/IR/Operation.h"

namespace mlir::asc::sync {

/// Whether unit flags order all of the kernel's `mmad`s and `fixpipe`s.
bool usesUnitFlags(Operation *kernel);

/// Whether `op` is an `mmad` so large that no later one overtakes it.
bool isSelfOrdering(Operation *op);

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_CUBE_H
