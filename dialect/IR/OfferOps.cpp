//===- OfferOps.cpp - The vendor's high-level calls -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/OfferOps.h"

using namespace mlir;
using namespace mlir::asc;

LogicalResult asc::verifyOffer(Operation *op) {
  // The scratch has an operand of its own.
  const int64_t tensors = llvm::count_if(op->getOperands(), isTensor) - 1;
  if (cast<OfferOpInterface>(op).getBytesMutable().size() >= tensors)
    return success();
  return op->emitOpError("needs the bytes of each of its ")
         << tensors << " tensors";
}

Accesses asc::getOfferAccesses(Operation *op) {
  auto offer = cast<OfferOpInterface>(op);
  SmallVector<MemoryEffects::EffectInstance> effects;
  cast<MemoryEffectOpInterface>(op).getEffects(effects);
  Accesses accesses;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isTensor(operand.get()))
      continue;
    bool reads = false, writes = false;
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (effect.getEffectValue<OpOperand *>() == &operand)
        (isa<MemoryEffects::Read>(effect.getEffect()) ? reads : writes) = true;
    const Effect written = reads ? Effect::Update : Effect::Write;
    OpOperand &bytes = &operand == &offer.getScratchMutable()
                           ? offer.getScratchBytesMutable()
                           : offer.getBytesMutable()[accesses.size()];
    accesses.push_back(Access::bytes(operand, writes ? written : Effect::Read,
                                     operandSize(bytes)));
  }
  return accesses;
}

#include "dialect/IR/OfferOpsInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "dialect/IR/OfferOps.cpp.inc"

void asc::registerOfferOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/OfferOps.cpp.inc"
      >();
}
