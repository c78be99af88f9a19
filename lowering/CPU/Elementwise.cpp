//===- Elementwise.cpp - The arithmetic of elementwise ops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ElementwiseOps.h"
#include "lowering/CPU/Lowerings.h"
#include "lowering/CPU/Math.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

using Lanes = ArrayRef<Expr>;

/// Applies `function`, in `float` where the op has `half`.
static auto compute(Expr (*function)(Lanes)) {
  return [function](Operation *op, Lanes inputs) {
    return narrow(function(llvm::map_to_vector(inputs, widen)),
                  getElementType(op->getOperand(0)));
  };
}

/// Applies `function` to the bits of the lanes.
static auto computeOnBits(Expr (*function)(Lanes)) {
  return [function](Operation *, Lanes inputs) {
    return function(
        llvm::map_to_vector(inputs, [](Expr x) { return x.toBits(); }));
  };
}

/// Applies `function` to integers, and tells it whether they are signed.
static auto computeOnIntegers(Expr (*function)(Lanes, bool)) {
  return [function](Operation *op, Lanes x) {
    return function(x, getElementType(op->getOperand(0)).isSignedInteger());
  };
}

/// `x[a] * x[b] + x[c]`, then `finish`. The device rounds the product: its
/// tables have MAX * MAX - infinity as NaN.
static auto multiplyAdd(int a, int b, int c, Expr (*finish)(Expr) = nullptr) {
  return [=](Operation *op, Lanes x) {
    const Type element = getElementType(op->getOperand(0));
    const Expr product = narrow(widen(x[a]) * widen(x[b]), element);
    const Expr sum = widen(product) + widen(x[c]);
    return narrow(finish ? finish(sum) : sum, element);
  };
}

/// The device shifts by as much as the whole width, which `arith` cannot. So a
/// shift goes in two steps, of which this is the first: the second is 1 bit,
/// or 0 if `bits` is.
static Expr getFirstStep(Expr x, Expr bits) {
  return (bits.toSigned(x.getBitWidth()) - 1).clamp(0, x.getBitWidth() - 1);
}

static Expr getSecondStep(Expr x, Expr bits) {
  return bits.toSigned(x.getBitWidth()).min(1);
}

static Expr shiftLeft(Lanes x, bool isSigned) {
  const Expr first = x[0] << getFirstStep(x[0], x[1]);
  const Expr shifted = first << getSecondStep(x[0], x[1]);
  if (!isSigned)
    return shifted;
  const unsigned width = x[0].getBitWidth();
  const Expr sign = x[0] & llvm::minIntN(width);
  return sign | (shifted & llvm::maxIntN(width));
}

static Expr shiftRight(Lanes x, bool isSigned) {
  const Expr first = getFirstStep(x[0], x[1]);
  const Expr second = getSecondStep(x[0], x[1]);
  if (!isSigned)
    return x[0].shiftRightUnsigned(first).shiftRightUnsigned(second);
  const Expr almost = x[0] >> first;
  const Expr carry = almost & x[2].select(second, 0);
  return (almost >> second) + carry;
}

void cpu::addElementwiseLowerings(Lowerings &lowerings) {
  lowerings.addElementwise<AddOp, AddsOp>(
      compute([](Lanes x) { return x[0] + x[1]; }));
  lowerings.addElementwise<SubOp>(compute([](Lanes x) { return x[0] - x[1]; }));
  lowerings.addElementwise<MulOp, MulsOp>(
      compute([](Lanes x) { return x[0] * x[1]; }));
  lowerings.addElementwise<DivOp>(compute([](Lanes x) { return x[0] / x[1]; }));
  lowerings.addElementwise<MaxOp, MaxsOp>(
      compute([](Lanes x) { return x[0].max(x[1]); }));
  lowerings.addElementwise<MinOp, MinsOp>(
      compute([](Lanes x) { return x[0].min(x[1]); }));

  // The destination comes first among the lanes.
  lowerings.addElementwise<AxpyOp, MulAddDstOp>(multiplyAdd(1, 2, 0));
  lowerings.addElementwise<FusedMulAddOp>(multiplyAdd(1, 0, 2));
  lowerings.addElementwise<FusedMulAddReluOp>(multiplyAdd(1, 0, 2, emitRelu));

  lowerings.addElementwise<ReluOp>(
      compute([](Lanes x) { return emitRelu(x[0]); }));
  lowerings.addElementwise<AddReluOp>(
      compute([](Lanes x) { return emitRelu(x[0] + x[1]); }));
  lowerings.addElementwise<SubReluOp>(
      compute([](Lanes x) { return emitRelu(x[0] - x[1]); }));
  lowerings.addElementwise<LeakyReluOp>(compute([](Lanes x) {
    const Expr isNegative = x[0].toBits() < 0;
    return isNegative.select(x[0] * x[1], x[0]);
  }));

  lowerings.addElementwise<ExpOp>(
      compute([](Lanes x) { return emitExp(x[0]); }));
  lowerings.addElementwise<LnOp>(compute([](Lanes x) { return emitLn(x[0]); }));
  lowerings.addElementwise<SqrtOp>(
      compute([](Lanes x) { return x[0].apply<math::SqrtOp>(); }));
  lowerings.addElementwise<ReciprocalOp>(
      compute([](Lanes x) { return x[0].like(1) / x[0]; }));
  lowerings.addElementwise<RsqrtOp>(compute([](Lanes x) {
    const Expr root = x[0].apply<math::SqrtOp>();
    return root.like(1) / root;
  }));

  lowerings.addElementwise<BitwiseAndOp>(
      compute([](Lanes x) { return x[0] & x[1]; }));
  lowerings.addElementwise<BitwiseOrOp>(
      compute([](Lanes x) { return x[0] | x[1]; }));
  lowerings.addElementwise<BitwiseNotOp>(
      compute([](Lanes x) { return ~x[0]; }));
  lowerings.addElementwise<ShiftLeftOp>(computeOnIntegers(shiftLeft));
  lowerings.addElementwise<ShiftRightOp>(computeOnIntegers(shiftRight));

  lowerings.addElementwise<AbsOp>(computeOnBits(
      [](Lanes x) { return x[0] & llvm::maxIntN(x[0].getBitWidth()); }));
  lowerings.addElementwise<DuplicateOp>(
      computeOnBits([](Lanes x) { return x[0]; }));
}
