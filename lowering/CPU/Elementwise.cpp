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
                  getElementType(getDst(op)));
  };
}

/// `x[a] * x[b] + x[c]`, then `finish`. The device rounds the product: its
/// tables have MAX * MAX - infinity as NaN.
static auto multiplyAdd(int a, int b, int c, Expr (*finish)(Expr) = nullptr) {
  return [=](Operation *op, Lanes x) {
    const Type element = getElementType(getDst(op));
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

static Expr shiftLeft(Lanes x) {
  const Expr first = x[0] << getFirstStep(x[0], x[1]);
  return first << getSecondStep(x[0], x[1]);
}

static Expr shiftRight(Operation *op, Lanes x) {
  const Expr first = getFirstStep(x[0], x[1]);
  const Expr second = getSecondStep(x[0], x[1]);
  if (!getElementType(getDst(op)).isSignedInteger())
    return x[0].shiftRightUnsigned(first).shiftRightUnsigned(second);
  const Expr almost = x[0] >> first;
  const Expr carry = almost & x[2].select(second, 0);
  return (almost >> second) + carry;
}

void cpu::addElementwiseLowerings(Lowerings &lowerings) {
  lowerings.addArithmetic<AddOp, AddsOp>(
      compute([](Lanes x) { return x[0] + x[1]; }));
  lowerings.addArithmetic<SubOp, SubsOp>(
      compute([](Lanes x) { return x[0] - x[1]; }));
  lowerings.addArithmetic<MulOp, MulsOp>(
      compute([](Lanes x) { return x[0] * x[1]; }));
  lowerings.addArithmetic<DivOp>(compute([](Lanes x) { return x[0] / x[1]; }));
  lowerings.addArithmetic<MaxOp, MaxsOp>(
      compute([](Lanes x) { return x[0].max(x[1]); }));
  lowerings.addArithmetic<MinOp, MinsOp>(
      compute([](Lanes x) { return x[0].min(x[1]); }));

  // The destination comes first among the lanes.
  lowerings.addArithmetic<AxpyOp, MulAddDstOp>(multiplyAdd(1, 2, 0));
  lowerings.addArithmetic<FusedMulAddOp>(multiplyAdd(1, 0, 2));
  lowerings.addArithmetic<FusedMulAddReluOp>(multiplyAdd(1, 0, 2, emitRelu));

  lowerings.addArithmetic<ReluOp>(
      compute([](Lanes x) { return emitRelu(x[0]); }));
  lowerings.addArithmetic<AddReluOp>(
      compute([](Lanes x) { return emitRelu(x[0] + x[1]); }));
  lowerings.addArithmetic<SubReluOp>(
      compute([](Lanes x) { return emitRelu(x[0] - x[1]); }));
  lowerings.addArithmetic<LeakyReluOp>(compute([](Lanes x) {
    const Expr isNegative = x[0].toBits() < 0;
    return isNegative.select(x[0] * x[1], x[0]);
  }));

  lowerings.addArithmetic<ExpOp>(
      compute([](Lanes x) { return emitExp(x[0]); }));
  lowerings.addArithmetic<LnOp>(compute([](Lanes x) { return emitLn(x[0]); }));
  lowerings.addArithmetic<SqrtOp>(
      compute([](Lanes x) { return x[0].apply<math::SqrtOp>(); }));
  lowerings.addArithmetic<ReciprocalOp>(
      compute([](Lanes x) { return emitReciprocal(x[0]); }));
  lowerings.addArithmetic<RsqrtOp>(
      compute([](Lanes x) { return emitRsqrt(x[0]); }));
  lowerings.addArithmetic<AbsOp>([](Operation *, Lanes x) {
    const Expr magnitude = x[0].toBits() & llvm::maxIntN(x[0].getBitWidth());
    return magnitude.fromBits(x[0].getElementType());
  });

  lowerings.addElementwise<BitwiseAndOp>(
      compute([](Lanes x) { return x[0] & x[1]; }));
  lowerings.addElementwise<BitwiseOrOp>(
      compute([](Lanes x) { return x[0] | x[1]; }));
  lowerings.addElementwise<BitwiseNotOp>(
      compute([](Lanes x) { return ~x[0]; }));
  lowerings.addElementwise<ShiftLeftOp>(compute(shiftLeft));
  lowerings.addElementwise<ShiftRightOp>(shiftRight);
  lowerings.addElementwise<DuplicateOp>(
      [](Operation *, Lanes x) { return x[0].toBits(); });
}
