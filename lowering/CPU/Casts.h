//===- Casts.h - Conversions in every rounding mode -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_CASTS_H
#define ASC_LOWERING_CPU_CASTS_H

#include "dialect/IR/Dialect.h"
#include "dialect/Utils/Expr.h"

namespace mlir::asc::cpu {

/// Converts lanes of the element type `from` to `to`, as `asc.cast` does.
Expr emitCast(Expr x, Type from, Type to, RoundMode mode);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_CASTS_H
