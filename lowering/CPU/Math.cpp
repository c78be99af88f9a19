//===- Math.cpp - Floating-point functions on vectors ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Math.h"

#include "mlir/Dialect/Math/IR/Math.h"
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

/// What a table gives that is indexed by the first `indexBits` of the fraction
/// of `x`: `function` of the middle of that interval, rounded to 8 bits of
/// fraction. Neither `x` nor the result may be subnormal.
static Expr lookUp(Expr x, int indexBits, Expr (*function)(Expr)) {
  const Type f32 = x.getElementType();
  const int interval = 1 << (kFractionBits - indexBits);
  const Expr middle = ((x.toBits() & -interval) | interval / 2).fromBits(f32);
  const Expr isInTable = (x != 0.0) & (x.abs() < kInfinity);
  const Expr exact = function(isInTable.select(middle, x));

  constexpr int kUnit = 1 << (kFractionBits - 8);
  const Expr rounded = ((exact.toBits() + kUnit / 2) & -kUnit).fromBits(f32);
  return exact.isNaN().select(exact, rounded);
}

/// `factor` for lanes below 1 and its inverse for the others, which takes both
/// away from the ends of the range.
static Expr getScale(Expr x, double factor) {
  return (x.abs() < 1.0).select(x.like(factor), 1 / factor);
}

Expr cpu::emitReciprocal(Expr x) {
  const Expr scale = getScale(x, 0x1p32);
  return lookUp(x * scale, 8, [](Expr y) { return y.like(1) / y; }) * scale;
}

Expr cpu::emitRsqrt(Expr x) {
  // The last bit of the exponent is the eighth bit of the index.
  const Expr scale = getScale(x, 0x1p16);
  const auto exact = [](Expr y) { return y.like(1) / y.apply<math::SqrtOp>(); };
  return lookUp(x * (scale * scale), 7, exact) * scale;
}

/// Marks the `arith.select` of `canonicalizeNaN`, and has the floats' type.
static constexpr StringLiteral kCanonicalized = "canonicalized";

Expr cpu::canonicalizeNaN(Expr x) {
  auto type = cast<FloatType>(x.getElementType());
  const Expr bits = x.toBits();
  const int64_t canonical = llvm::maxIntN(type.getWidth());
  // CPUs would widen 16-bit floats to compare them.
  const APInt infinity =
      APFloat::getInf(type.getFloatSemantics()).bitcastToAPInt();
  const Expr isNaN =
      type.isF32() ? x.isNaN() : (bits & canonical) > infinity.getZExtValue();
  auto select = arith::SelectOp::create(x.getBuilder(), isNaN,
                                        bits.like(canonical), bits);
  select->setAttr(kCanonicalized, TypeAttr::get(type));
  return Expr(x.getBuilder(), select).fromBits(type);
}

Expr cpu::skipCanonicalization(Expr x) {
  // A fused loop hands values on as bits.
  Value source = x;
  while (auto view = source.getDefiningOp<arith::BitcastOp>())
    source = view.getIn();
  auto select = source.getDefiningOp<arith::SelectOp>();
  // A NaN of one type may be a number of another.
  if (!select ||
      select->getAttr(kCanonicalized) != TypeAttr::get(x.getElementType()))
    return x;
  return Expr(x.getBuilder(), select.getFalseValue())
      .fromBits(x.getElementType());
}
