//===- Conditions.cpp - Keeps branches from making constants --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Conditions.h"

#include "plugin/Device/DeviceUtils.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ValueHandle.h"

using namespace asc_plugin;
using namespace llvm;

PreservedAnalyses
IgnoringConditionsPass::run(Function &function,
                            FunctionAnalysisManager &analyses) {
  // A frozen value folds with its operand, but says nothing about it.
  SmallVector<WeakVH> frozen;
  for (BasicBlock &block : function) {
    Instruction *branch = block.getTerminator();
    if (!isa<BranchInst, SwitchInst>(branch) || branch->getNumSuccessors() < 2)
      continue;
    auto *freeze =
        new FreezeInst(branch->getOperand(0), "", branch->getIterator());
    branch->setOperand(0, freeze);
    frozen.emplace_back(freeze);
  }
  analyses.invalidate(function, PreservedAnalyses::allInSet<CFGAnalyses>());
  passes.run(function, analyses);
  for (Value *value : frozen) {
    if (auto *freeze = cast_if_present<FreezeInst>(value)) {
      freeze->replaceAllUsesWith(freeze->getOperand(0));
      freeze->eraseFromParent();
    }
  }
  return PreservedAnalyses::none();
}

bool asc_plugin::lacksRequiredConstant(const Function &entry) {
  return any_of(instructions(entry), [](const Instruction &instruction) {
    const StringRef name = getBuiltinName(instruction);
    return (name == "attr" && !isa<Constant>(instruction.getOperand(2))) ||
           (name == "expect_constant" &&
            !isa<Constant>(instruction.getOperand(1)));
  });
}
