//===- Assertions.cpp - Keeps assertions from ending scopes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

/// Whether all that `block` does is fail an `assert`.
static bool failsAssertion(const BasicBlock &block) {
  const auto *call = dyn_cast<CallInst>(&block.front());
  return call && isa<UnreachableInst>(call->getNextNode()) &&
         call->getCalledOperand()->getName() == asc_plugin::kAssertFunction;
}

void asc_plugin::rejoinFailedAssertions(Function &entry) {
  SmallVector<BasicBlock *> failures;
  for (BasicBlock &block : entry)
    if (!block.isEntryBlock() && failsAssertion(block))
      failures.push_back(&block);

  for (BasicBlock *failure : failures) {
    // `assert(a && b)` has two ways in, and each gets its own copy.
    for (BasicBlock *test : to_vector(predecessors(failure))) {
      auto *branch = dyn_cast<BranchInst>(test->getTerminator());
      if (!branch || !branch->isConditional())
        continue;
      const unsigned side = branch->getSuccessor(0) == failure ? 0 : 1;
      BasicBlock *onward = branch->getSuccessor(1 - side);
      auto *copy = BasicBlock::Create(entry.getContext(), "", &entry, failure);
      failure->front().clone()->insertInto(copy, copy->end());
      BranchInst::Create(onward, copy);
      branch->setSuccessor(side, copy);
      for (PHINode &phi : onward->phis())
        phi.addIncoming(phi.getIncomingValueForBlock(test), copy);
    }
    if (pred_empty(failure))
      failure->eraseFromParent();
  }
}
