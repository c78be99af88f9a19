//===- Assertions.cpp - Failed assertions become faults -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// How the names of the members of `__gnu_debug::_Error_formatter` mangle.
static constexpr StringLiteral kDebugFormatter =
    "11__gnu_debug16_Error_formatter";

void asc_plugin::createFailedAssertion(Instruction &before, Value *text) {
  IRBuilder<> builder(&before);
  Type *pointer = builder.getPtrTy();
  Value *null = Constant::getNullValue(pointer);
  builder.CreateCall(before.getModule()->getOrInsertFunction(
                         kAssertFunction, builder.getVoidTy(), pointer, pointer,
                         builder.getInt32Ty(), pointer),
                     {text, null, builder.getInt32(0), null});
}

/// If `call` is how a library ends the program, what has failed. Else null.
static Value *getFailure(CallInst &call) {
  const StringRef symbol = call.getCalledOperand()->getName();
  const auto describe = [&](StringRef text) {
    return IRBuilder<>(&call).CreateGlobalString(text);
  };
  if (symbol == "abort" || symbol == "_ZSt9terminatev")
    return describe(symbol == "abort" ? "'abort' was called"
                                      : "'std::terminate' was called");
  if (symbol.contains(kDebugFormatter) && symbol.ends_with("8_M_errorEv"))
    return describe("a precondition of the standard library");
  // These take the text last: libstdc++ from 12 on, up to 11, and libc++.
  if (symbol == "_ZSt21__glibcxx_assert_failPKciS0_S0_" ||
      symbol == "_ZSt20__replacement_assertPKciS0_S0_" ||
      symbol.ends_with("22__libcpp_verbose_abortEPKcz"))
    return call.getArgOperand(call.arg_size() - 1);
  return nullptr;
}

/// Erases `call`, and the chain of calls that has built its message under
/// _GLIBCXX_DEBUG.
static void eraseWithMessage(CallInst *call) {
  while (call) {
    auto *previous =
        call->arg_empty() ? nullptr : dyn_cast<CallInst>(call->getOperand(0));
    call->eraseFromParent();
    call = previous && previous->use_empty() &&
                   previous->getCalledOperand()->getName().contains(
                       kDebugFormatter)
               ? previous
               : nullptr;
  }
}

void asc_plugin::replaceLibraryFailures(Module &module) {
  SmallVector<std::pair<CallInst *, Value *>> failures;
  for (Function &function : module)
    if (function.doesNotReturn())
      for (User *user : function.users())
        if (auto *call = dyn_cast<CallInst>(user))
          if (Value *text = getFailure(*call))
            failures.emplace_back(call, text);
  for (const auto &[call, text] : failures) {
    createFailedAssertion(*call, text);
    eraseWithMessage(call);
  }
}

/// Whether all that `block` does is fail an assertion. Those of libc++ trap.
static bool failsAssertion(const BasicBlock &block) {
  const auto *call = dyn_cast<CallInst>(&block.front());
  return call && isa<UnreachableInst>(call->getNextNode()) &&
         (call->getCalledOperand()->getName() == asc_plugin::kAssertFunction ||
          call->getIntrinsicID() == Intrinsic::trap);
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
