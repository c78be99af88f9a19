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

/// The device's estimates for `float` lanes, which have 9 significant bits.
Expr emitReciprocal(Expr x);
Expr emitRsqrt(Expr x);

/// Replaces each NaN by the one that the device's arithmetic gives, which has
/// every bit set but the sign.
Expr canonicalizeNaN(Expr x);

/// If `x` comes from `canonicalizeNaN`, what went into that; else `x`. It is
/// for ops to which all NaNs are alike, so that a chain of them pays only once.
Expr skipCanonicalization(Expr x);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_MATH_H
