//===- Math.h - Floating-point functions on vectors -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// They use only correctly rounded operations, so every CPU gives the same bits.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_MATH_H
#define ASC_LOWERING_CPU_MATH_H

#include "dialect/Utils/Expr.h"

namespace mlir::asc::cpu {

/// `half` and `bfloat16` as `float`, which is exact; anything else as it is.
Expr widen(Expr x);

/// Undoes `widen`: rounds `float` to `element`, if that is `half`, ties to
/// even. For one addition, multiplication, division or root of halves, that
/// gives the correctly rounded result.
Expr narrow(Expr x, Type element);

/// The greater of `x` and +0, or NaN.
inline Expr emitRelu(Expr x) { return (x <= 0).select(0, x); }

/// Functions of `float` lanes, within 1 ulp.
Expr emitExp(Expr x);
Expr emitLn(Expr x);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_MATH_H
