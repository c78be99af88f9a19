//===- StrictFloat.cpp - Kernels have one floating-point mode -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

static Value *createInstruction(IRBuilder<> &builder, unsigned opcode,
                                Type *type, ArrayRef<Value *> operands) {
  if (Instruction::isCast(opcode))
    return builder.CreateCast(static_cast<Instruction::CastOps>(opcode),
                              operands.front(), type);
  return builder.CreateNAryOp(opcode, operands);
}

/// What `call` does in the default mode.
static Value *createPlain(ConstrainedFPIntrinsic &call) {
  IRBuilder<> builder(&call);
  const SmallVector<Value *> operands(
      call.arg_begin(), call.arg_begin() + call.getNonMetadataArgCount());
  if (const auto *compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&call))
    return builder.CreateFCmp(compare->getPredicate(), operands[0],
                              operands[1]);
  switch (call.getIntrinsicID()) {
#define INSTRUCTION(NAME, OPERANDS, ROUNDS, CONSTRAINED)                       \
  case Intrinsic::CONSTRAINED:                                                 \
    return createInstruction(builder, Instruction::NAME, call.getType(),       \
                             operands);
#define CMP_INSTRUCTION(NAME, OPERANDS, ROUNDS, CONSTRAINED, NODE)
#define FUNCTION(NAME, OPERANDS, ROUNDS, CONSTRAINED)                          \
  case Intrinsic::CONSTRAINED:                                                 \
    return builder.CreateIntrinsic(call.getType(), Intrinsic::NAME, operands);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("not a constrained intrinsic");
  }
}

void asc_plugin::dropStrictFloat(Function &function) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    if (auto *constrained = dyn_cast<ConstrainedFPIntrinsic>(&instruction)) {
      constrained->replaceAllUsesWith(createPlain(*constrained));
      constrained->eraseFromParent();
    } else if (auto *call = dyn_cast<CallBase>(&instruction)) {
      call->removeFnAttr(Attribute::StrictFP);
    }
  }
}
