//===- RangeTests.cpp - Tests accesses against their windows --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Windows.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace mlir::asc::cpu;

/// A longer loop gains too little from being copied.
constexpr size_t kMaxLoopInstructions = 400;

static bool calls(const Instruction &instruction, StringRef name) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->getName() == name;
}

/// `range` points to an `asc_abi::AddressRange`.
static Value *emitTest(IRBuilder<> &builder, Value *range, Value *address,
                       Value *bytes) {
  Type *word = builder.getInt64Ty();
  Value *begin = builder.CreateLoad(word, range);
  Value *size =
      builder.CreateLoad(word, builder.CreateConstGEP1_64(word, range, 1));
  Value *offset =
      builder.CreateSub(builder.CreatePtrToInt(address, word), begin);
  // An access of no bytes passes anywhere.
  return builder.CreateICmpULE(
      bytes, builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, size, offset));
}

namespace {

/// Gives a loop a twin without range tests, which runs if one test ahead of it
/// shows that they would all pass.
class LoopSplitter {
public:
  LoopSplitter(Loop &loop, LoopInfo &loops, DominatorTree &dominators,
               ScalarEvolution &evolution)
      : loop(loop), loops(loops), dominators(dominators), evolution(evolution),
        predicated(evolution, loop), expander(evolution, "range") {}

  /// Does nothing unless the turns can be counted ahead.
  void run(ArrayRef<CallInst *> tests);

private:
  /// The addresses of one test, from turn to turn.
  struct Walk {
    CallInst *test;
    const SCEV *start, *step;
  };

  std::optional<Walk> findWalk(CallInst *test);
  Value *emitTestOfAll(IRBuilder<> &builder, const Walk &walk, Value *turns);
  void addGuardedTwin(Value *isSafe);

  Loop &loop;
  LoopInfo &loops;
  DominatorTree &dominators;
  ScalarEvolution &evolution;
  PredicatedScalarEvolution predicated;
  SCEVExpander expander;
};

} // namespace

std::optional<LoopSplitter::Walk> LoopSplitter::findWalk(CallInst *test) {
  if (!loop.isLoopInvariant(test->getArgOperand(0)) ||
      !loop.isLoopInvariant(test->getArgOperand(2)))
    return std::nullopt;
  Value *address = test->getArgOperand(1);
  Walk walk = {test, evolution.getSCEV(address),
               evolution.getZero(test->getArgOperand(2)->getType())};
  if (!evolution.isLoopInvariant(walk.start, &loop)) {
    const SCEVAddRecExpr *series = predicated.getAsAddRec(address);
    if (!series || !series->isAffine() || series->getLoop() != &loop)
      return std::nullopt;
    walk = {test, series->getStart(), series->getStepRecurrence(evolution)};
  }
  if (!expander.isSafeToExpand(walk.start) ||
      !expander.isSafeToExpand(walk.step))
    return std::nullopt;
  return walk;
}

/// `turns` counts those after the first.
Value *LoopSplitter::emitTestOfAll(IRBuilder<> &builder, const Walk &walk,
                                   Value *turns) {
  // A test that the loop would not have reached may be about poison.
  const auto expand = [&](const SCEV *value) {
    return builder.CreateFreeze(expander.expandCodeFor(
        value, value->getType(), builder.GetInsertPoint()));
  };
  Value *start = expand(walk.start);
  Value *step = expand(walk.step);
  Value *product =
      builder.CreateBinaryIntrinsic(Intrinsic::smul_with_overflow, step, turns);
  Value *distance = builder.CreateExtractValue(product, 0);
  Value *fits = builder.CreateAnd(
      builder.CreateIsNotNeg(turns),
      builder.CreateNot(builder.CreateExtractValue(product, 1)));
  Value *range = walk.test->getArgOperand(0);
  Value *bytes = builder.CreateFreeze(walk.test->getArgOperand(2));
  // A range is shorter than 2^63 bytes, so all between its ends is within it.
  Value *first = emitTest(builder, range, start, bytes);
  Value *last =
      emitTest(builder, range, builder.CreatePtrAdd(start, distance), bytes);
  return builder.CreateAnd({fits, first, last});
}

void LoopSplitter::addGuardedTwin(Value *isSafe) {
  BasicBlock *fork = loop.getLoopPreheader();
  BasicBlock *preheader =
      SplitBlock(fork, fork->getTerminator(), &dominators, &loops);
  ValueToValueMapTy twins;
  SmallVector<BasicBlock *> blocks;
  const Loop *twin = cloneLoopWithPreheader(
      preheader, fork, &loop, twins, ".guarded", &loops, &dominators, blocks);
  remapInstructionsInBlocks(blocks, twins);
  ReplaceInstWithInst(
      fork->getTerminator(),
      BranchInst::Create(preheader, twin->getLoopPreheader(), isSafe));

  SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  SmallVector<DominatorTree::UpdateType> updates;
  for (const auto &[from, exit] : exits) {
    auto *twinFrom = cast<BasicBlock>(twins[from]);
    for (PHINode &phi : exit->phis()) {
      Value *value = phi.getIncomingValueForBlock(from);
      Value *twinValue = twins.lookup(value);
      phi.addIncoming(twinValue ? twinValue : value, twinFrom);
      evolution.forgetLcssaPhiWithNewPredecessor(&loop, &phi);
    }
    const DominatorTree::UpdateType update(DominatorTree::Insert, twinFrom,
                                           exit);
    if (!is_contained(updates, update))
      updates.push_back(update);
  }
  dominators.applyUpdates(updates);
}

void LoopSplitter::run(ArrayRef<CallInst *> tests) {
  const SCEV *count = predicated.getSymbolicMaxBackedgeTakenCount();
  if (isa<SCEVCouldNotCompute>(count) || !expander.isSafeToExpand(count) ||
      count->getType()->getIntegerBitWidth() > 64)
    return;
  SmallVector<Walk> walks;
  for (CallInst *test : tests)
    if (const std::optional<Walk> walk = findWalk(test))
      walks.push_back(*walk);
  if (walks.empty())
    return;

  Instruction *ahead = loop.getLoopPreheader()->getTerminator();
  IRBuilder<> builder(ahead);
  Value *turns = builder.CreateFreeze(
      builder.CreateZExt(expander.expandCodeFor(count, count->getType(), ahead),
                         builder.getInt64Ty()));
  Value *isSafe = builder.CreateNot(builder.CreateFreeze(
      expander.expandCodeForPredicate(&predicated.getPredicate(), ahead)));
  for (const Walk &walk : walks)
    isSafe = builder.CreateAnd(isSafe, emitTestOfAll(builder, walk, turns));
  addGuardedTwin(isSafe);
  for (const Walk &walk : walks) {
    walk.test->replaceAllUsesWith(builder.getTrue());
    walk.test->eraseFromParent();
  }
}

/// The range tests of a short loop that calls nothing else.
static SmallVector<CallInst *> findTestsOfScalarLoop(const Loop &loop) {
  SmallVector<CallInst *> tests;
  size_t size = 0;
  for (BasicBlock *block : loop.blocks()) {
    size += block->size();
    for (Instruction &instruction : *block) {
      if (calls(instruction, kIsInRange))
        tests.push_back(cast<CallInst>(&instruction));
      else if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction) &&
               !calls(instruction, kGuardAccess))
        return {};
    }
  }
  return size <= kMaxLoopInstructions ? tests : SmallVector<CallInst *>();
}

static void splitLoops(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || findTestsOfScalarLoop(*loop).empty())
      continue;
    simplifyLoop(loop, &dominators, &loops, &evolution, nullptr, nullptr,
                 /*PreserveLCSSA=*/false);
    if (!loop->isInnermost() || !loop->isLoopSimplifyForm())
      continue;
    formLCSSA(*loop, dominators, &loops, &evolution);
    LoopSplitter(*loop, loops, dominators, evolution)
        .run(findTestsOfScalarLoop(*loop));
  }
}

namespace {
struct RangeTestsPass : PassInfoMixin<RangeTestsPass> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Function &function,
                               FunctionAnalysisManager &analyses) {
    const auto isTest = [](const Instruction &it) {
      return calls(it, kIsInRange);
    };
    if (none_of(instructions(function), isTest))
      return PreservedAnalyses::all();
    splitLoops(function, analyses);
    for (Instruction &test : make_early_inc_range(instructions(function))) {
      if (!isTest(test))
        continue;
      IRBuilder<> builder(&test);
      test.replaceAllUsesWith(emitTest(builder, test.getOperand(0),
                                       test.getOperand(1), test.getOperand(2)));
      test.eraseFromParent();
    }
    analyses.invalidate(function, PreservedAnalyses::none());
    SimplifyCFGPass().run(function, analyses);
    return PreservedAnalyses::none();
  }
};
} // namespace

void mlir::asc::cpu::registerRangeTests(PassBuilder &builder) {
  builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(RangeTestsPass());
      });
}
