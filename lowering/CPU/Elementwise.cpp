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

void cpu::addElementwiseLowerings(Lowerings &lowerings) {
  lowerings.add<AddOp, AddsOp>(compute([](Lanes x) { return x[0] + x[1]; }));
  lowerings.add<SubOp>(compute([](Lanes x) { return x[0] - x[1]; }));
  lowerings.add<MulOp, MulsOp>(compute([](Lanes x) { return x[0] * x[1]; }));
  lowerings.add<DivOp>(compute([](Lanes x) { return x[0] / x[1]; }));
  lowerings.add<MaxOp, MaxsOp>(compute([](Lanes x) { return x[0].max(x[1]); }));
  lowerings.add<MinOp, MinsOp>(compute([](Lanes x) { return x[0].min(x[1]); }));

  lowerings.add<ReluOp>(
      compute([](Lanes x) { return (x[0] <= 0).select(0, x[0]); }));
  lowerings.add<ExpOp>(compute([](Lanes x) { return emitExp(x[0]); }));
  lowerings.add<LnOp>(compute([](Lanes x) { return emitLn(x[0]); }));
  lowerings.add<SqrtOp>(
      compute([](Lanes x) { return x[0].apply<math::SqrtOp>(); }));

  lowerings.add<AbsOp>(computeOnBits(
      [](Lanes x) { return x[0] & llvm::maxIntN(x[0].getBitWidth()); }));
  lowerings.add<DuplicateOp>(computeOnBits([](Lanes x) { return x[0]; }));
}
