//===- Elementwise.cpp - The arithmetic of elementwise ops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ElementwiseOps.h"
#include "lowering/CPU/Drivers.h"
#include "lowering/CPU/Math.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

using Lanes = ArrayRef<Expr>;

/// The lowering that applies `function`, in `float` where the op has `half`.
static auto compute(Expr (*function)(Lanes)) {
  return [function](Operation *op, OpEmitter &emitter) {
    emitElementwise(emitter, [&](Lanes inputs) {
      return narrow(function(llvm::map_to_vector(inputs, widen)),
                    getElementType(op->getOperand(0)));
    });
  };
}

/// The lowering that applies `function` to the bits of the lanes.
static auto computeOnBits(Expr (*function)(Lanes)) {
  return [function](Operation *, OpEmitter &emitter) {
    emitElementwise(emitter, [&](Lanes inputs) {
      return function(
          llvm::map_to_vector(inputs, [](Expr x) { return x.toBits(); }));
    });
  };
}

/// The lowering that applies `function` to the bits of the lanes, and tells it
/// whether they are signed.
static auto computeOnIntegers(Expr (*function)(Lanes, bool)) {
  return [function](Operation *op, OpEmitter &emitter) {
    const bool isSigned = getElementType(op->getOperand(0)).isSignedInteger();
    emitElementwise(emitter, [&](Lanes x) { return function(x, isSigned); });
  };
}

/// The lowering of `x[a] * x[b] + x[c]`, then `finish`. The device rounds the
/// product: its tables have MAX * MAX - infinity as NaN.
static auto multiplyAdd(int a, int b, int c, Expr (*finish)(Expr) = nullptr) {
  return [=](Operation *op, OpEmitter &emitter) {
    const Type element = getElementType(op->getOperand(0));
    emitElementwise(emitter, [&](Lanes x) {
      const Expr product = narrow(widen(x[a]) * widen(x[b]), element);
      const Expr sum = widen(product) + widen(x[c]);
      return narrow(finish ? finish(sum) : sum, element);
    });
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
  lowerings.add<AddOp, AddsOp>(compute([](Lanes x) { return x[0] + x[1]; }));
  lowerings.add<SubOp>(compute([](Lanes x) { return x[0] - x[1]; }));
  lowerings.add<MulOp, MulsOp>(compute([](Lanes x) { return x[0] * x[1]; }));
  lowerings.add<DivOp>(compute([](Lanes x) { return x[0] / x[1]; }));
  lowerings.add<MaxOp, MaxsOp>(compute([](Lanes x) { return x[0].max(x[1]); }));
  lowerings.add<MinOp, MinsOp>(compute([](Lanes x) { return x[0].min(x[1]); }));

  // The destination comes first among the lanes.
  lowerings.add<AxpyOp, MulAddDstOp>(multiplyAdd(1, 2, 0));
  lowerings.add<FusedMulAddOp>(multiplyAdd(1, 0, 2));
  lowerings.add<FusedMulAddReluOp>(multiplyAdd(1, 0, 2, emitRelu));

  lowerings.add<ReluOp>(compute([](Lanes x) { return emitRelu(x[0]); }));
  lowerings.add<AddReluOp>(
      compute([](Lanes x) { return emitRelu(x[0] + x[1]); }));
  lowerings.add<SubReluOp>(
      compute([](Lanes x) { return emitRelu(x[0] - x[1]); }));
  lowerings.add<LeakyReluOp>(compute([](Lanes x) {
    const Expr isNegative = x[0].toBits() < 0;
    return isNegative.select(x[0] * x[1], x[0]);
  }));

  lowerings.add<ExpOp>(compute([](Lanes x) { return emitExp(x[0]); }));
  lowerings.add<LnOp>(compute([](Lanes x) { return emitLn(x[0]); }));
  lowerings.add<SqrtOp>(
      compute([](Lanes x) { return x[0].apply<math::SqrtOp>(); }));
  lowerings.add<ReciprocalOp>(
      compute([](Lanes x) { return x[0].like(1) / x[0]; }));
  lowerings.add<RsqrtOp>(compute([](Lanes x) {
    const Expr root = x[0].apply<math::SqrtOp>();
    return root.like(1) / root;
  }));

  lowerings.add<BitwiseAndOp>(compute([](Lanes x) { return x[0] & x[1]; }));
  lowerings.add<BitwiseOrOp>(compute([](Lanes x) { return x[0] | x[1]; }));
  lowerings.add<BitwiseNotOp>(compute([](Lanes x) { return ~x[0]; }));
  lowerings.add<ShiftLeftOp>(computeOnIntegers(shiftLeft));
  lowerings.add<ShiftRightOp>(computeOnIntegers(shiftRight));

  lowerings.add<AbsOp>(computeOnBits(
      [](Lanes x) { return x[0] & llvm::maxIntN(x[0].getBitWidth()); }));
  lowerings.add<DuplicateOp>(computeOnBits([](Lanes x) { return x[0]; }));
}
