//===- Lowerings.cpp - How each op runs on the CPU ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Lowerings.h"

#include "lowering/CPU/Drivers.h"

using namespace mlir;
using namespace mlir::asc::cpu;

Lowerings::Lowerings() {
  addCastLowerings(*this);
  addCompareLowerings(*this);
  addCooperateLowerings(*this);
  addCopyLowerings(*this);
  addDebugLowerings(*this);
  addElementwiseLowerings(*this);
  addFusedLowering(*this);
  addReductionLowerings(*this);
  addReorderLowerings(*this);
  addScalarLowerings(*this);
}

void Lowerings::insertElementwise(TypeID op, const LaneFunction &function) {
  laneFunctions[op] = function;
  table[op].emit = [function](OpEmitter &emitter) {
    emitElementwise(emitter, [&](ArrayRef<Expr> inputs) {
      return function(emitter.getOp(), inputs);
    });
  };
}

const Lowerings::LaneFunction *
Lowerings::findLaneFunction(Operation *op) const {
  const auto found = laneFunctions.find(op->getName().getTypeID());
  return found == laneFunctions.end() ? nullptr : &found->second;
}
