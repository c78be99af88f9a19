//===- Math.cpp - Floating-point functions on vectors ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Math.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::asc;

static constexpr int kFractionBits = 23;
static constexpr int kExponentBias = 127;
static constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// ln 2 in two parts. The first has so few bits that its product with an
/// exponent is exact.
static constexpr double kLn2High = 0x1.62e4p-1;
static constexpr double kLn2Low = llvm::numbers::ln2 - kLn2High;

Expr cpu::widen(Expr x) {
  const Type f32 = x.getBuilder().getF32Type();
  if (x.getElementType().isF16())
    return x.convert<arith::ExtFOp>(f32);
  if (x.getElementType().isBF16())
    return (x.toBits().toUnsigned(32) << 16).fromBits(f32);
  return x;
}

Expr cpu::narrow(Expr x, Type element) {
  return element.isF16() ? x.convert<arith::TruncFOp>(element) : x;
}

/// `coefficients` go from the highest power down.
static Expr evaluatePolynomial(Expr x, ArrayRef<double> coefficients) {
  Expr sum = x.like(coefficients.front());
  for (const double coefficient : coefficients.drop_front())
    sum = sum.fma(x, coefficient);
  return sum;
}

static Expr getPowerOfTwo(Expr exponent) {
  return ((exponent + kExponentBias) << kFractionBits)
      .fromBits(exponent.getBuilder().getF32Type());
}

Expr cpu::emitExp(Expr x) {
  // Beyond these the result is 0 or infinity anyway. NaN passes through.
  x = (x < -104.0).select(-104.0, x);
  x = (x > 89.0).select(89.0, x);

  // x = n ln 2 + r. Adding 1.5 * 2^23 rounds, and leaves n in the low bits.
  constexpr double kRounder = 0x1.8p23;
  const Expr shifted = x.fma(llvm::numbers::log2e, kRounder);
  const Expr n = shifted - kRounder;
  const Expr r = n.fma(-kLn2Low, n.fma(-kLn2High, x));

  // With |r| <= ln 2 / 2, the Taylor series is short by less than 2^-27.
  const Expr power = evaluatePolynomial(
      r, {1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1});

  // Two factors reach both the subnormals and overflow, with one rounding.
  const Expr exponent = shifted.toBits() - llvm::bit_cast<int32_t>(0x1.8p23f);
  const Expr first = exponent >> 1;
  const Expr scaled = power * getPowerOfTwo(first);
  return scaled * getPowerOfTwo(exponent - first);
}

Expr cpu::emitLn(Expr x) {
  const Type f32 = x.getElementType();
  const Expr isSubnormal = x < 0x1p-126;
  const Expr bits = isSubnormal.select(x * 0x1p23, x).toBits();

  // x = 2^n (1 + f), with 1 + f from the root of 1/2 to the root of 2.
  const Expr exponent =
      (bits - llvm::bit_cast<int32_t>(llvm::numbers::inv_sqrt2f)) >>
      kFractionBits;
  const Expr f = (bits - (exponent << kFractionBits)).fromBits(f32) - 1.0;
  const Expr n = isSubnormal.select(exponent - kFractionBits, exponent)
                     .convert<arith::SIToFPOp>(f32);

  // ln(1 + f) = 2 atanh(s), summed so that the exact term f comes last.
  const Expr s = f / (f + 2.0);
  const Expr z = s * s;
  const Expr series =
      z * evaluatePolynomial(z, {2. / 9, 2. / 7, 2. / 5, 2. / 3});
  const Expr halfSquare = f * 0.5 * f;
  const Expr sum = halfSquare + series;
  const Expr small = s.fma(sum, n * kLn2Low) - halfSquare;
  Expr result = n.fma(kLn2High, small + f);

  result = (x == kInfinity).select(x, result);
  result = (x == 0.0).select(-kInfinity, result);
  return (x >= 0.0).select(result, std::numeric_limits<double>::quiet_NaN());
}
