//===- Pauses.cpp - Making every loop give way ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Control flow has been structured on the way here, so every cycle is a natural
// loop, also one that the source entered in two places.
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Loops/Pauses.h"

#include "asc/abi/loops.h"
#include "lowering/CPU/Loops/LoopState.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace mlir::asc::cpu;

/// A rough measure of a turn's work. A call is an op on a tile, as a rule.
static constexpr int64_t kInstructionsPerWork = 8, kWorkOfCall = 64;
/// So that even a loop of many ops pauses only now and then.
static constexpr int64_t kMaxWorkOfTurn = asc_abi::kWorkBetweenPauses / 16;
/// The turns between two samples of a loop's state, with and without calls.
static constexpr int64_t kSamplePeriod = 64, kScalarSamplePeriod = 1024;

namespace {

/// What is to be added to one loop. Planned for all loops before any changes.
struct Plan {
  BasicBlock *header = nullptr;
  /// The branches into the header, from outside and from inside.
  SmallVector<Instruction *, 1> entries, latches;
  /// Where the code after it starts, if writes go unnoted there but not here.
  SmallVector<Instruction *, 1> exits;
  int64_t work = 1;
  bool onlyWalks = false;
  /// Only if it may repeat itself.
  std::optional<LoopState> state;
  int64_t samplePeriod = kSamplePeriod;
  /// Its own stores that may go to global memory, if it or a loop around it is
  /// sampled.
  SmallVector<Instruction *> stores;
  /// In place of those if it only walks: an address in each memory that they
  /// write, or null for an unknown one.
  SmallSetVector<Value *, 2> storeBases;
};

class Inserter {
public:
  /// `sampledLoops` numbers those of the whole module.
  Inserter(Function &function, int64_t &sampledLoops);

  void apply(const Plan &plan);

private:
  CallInst *call(StringRef name, ArrayRef<Value *> arguments);
  /// Goes on in a new block that runs only if `condition`, which is seldom.
  void enterIf(Value *condition);
  Value *add(AllocaInst *counter, int64_t amount);
  AllocaInst *makeCounter();

  void enterIfWatched(Instruction *before);
  void noteWrite(Instruction *before, Value *address, Value *bytes);
  Value *getSite(const Plan &plan);
  Value *mix(Value *hash, Value *value);
  void sample(const Plan &plan, BasicBlock *edge, AllocaInst *turns);

  Function &function;
  IRBuilder<> builder;
  /// The work until the next pause.
  AllocaInst *workLeft;
  int64_t &sampledLoops;
};

} // namespace

/// Where `instruction` writes, if it is a store or a `memcpy` or the like.
static Value *getDestination(Instruction &instruction) {
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    return store->getPointerOperand();
  auto *block = dyn_cast<MemIntrinsic>(&instruction);
  return block ? block->getRawDest() : nullptr;
}

/// Whether `base` is the core's `ub`. The watch compares all of that anyway.
static bool isLocalMemory(Value *base) {
  static_assert(offsetof(asc_abi::Core, ub) == 0);
  auto *load = dyn_cast<LoadInst>(base);
  return load && load->getPointerOperand() == load->getFunction()->getArg(0);
}

/// A very long loop has parts that are functions, whose writes go unnoted.
static bool callsKernelCode(const Loop &loop) {
  return any_of(loop.blocks(), [](const BasicBlock *block) {
    return any_of(*block, [](const Instruction &instruction) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      return call && call->hasFnAttr(kKernelCodeAttr);
    });
  });
}

static void planLoop(const Loop &loop, const LoopInfo &loops, bool isSampled,
                     std::vector<Plan> &plans) {
  Plan plan;
  plan.header = loop.getHeader();
  for (BasicBlock *from : predecessors(plan.header))
    (loop.contains(from) ? plan.latches : plan.entries)
        .push_back(from->getTerminator());
  plan.onlyWalks = onlyWalksMemory(loop);
  if (!plan.onlyWalks && !callsKernelCode(loop) &&
      !plan.state.emplace(loop).mayRepeat())
    plan.state.reset();
  if (plan.state && !std::exchange(isSampled, true)) {
    SmallVector<BasicBlock *> exits;
    loop.getUniqueExitBlocks(exits);
    for (BasicBlock *exit : exits)
      plan.exits.push_back(&*exit->getFirstInsertionPt());
  }

  int64_t instructions = 0, calls = 0;
  for (BasicBlock *block : loop.blocks()) {
    if (loops.getLoopFor(block) != &loop)
      continue;
    for (Instruction &instruction : *block) {
      ++instructions;
      calls += isWorkingCall(instruction) ? 1 : 0;
      Value *destination = getDestination(instruction);
      if (!isSampled || !destination || findVariable(destination))
        continue;
      Value *base = getUnderlyingObject(destination);
      if (isLocalMemory(base))
        continue;
      if (plan.onlyWalks)
        plan.storeBases.insert(loop.isLoopInvariant(base) ? base : nullptr);
      else
        plan.stores.push_back(&instruction);
    }
  }
  plan.work = std::min(1 + (instructions / kInstructionsPerWork) +
                           (calls * kWorkOfCall),
                       kMaxWorkOfTurn);
  if (calls == 0 && loop.isInnermost())
    plan.samplePeriod = kScalarSamplePeriod;
  plans.push_back(std::move(plan));
  for (const Loop *inner : loop)
    planLoop(*inner, loops, isSampled, plans);
}

Inserter::Inserter(Function &function, int64_t &sampledLoops)
    : function(function), builder(function.getContext()),
      workLeft(makeCounter()), sampledLoops(sampledLoops) {
  builder.CreateStore(builder.getInt64(asc_abi::kWorkBetweenPauses), workLeft);
}

AllocaInst *Inserter::makeCounter() {
  builder.SetInsertPoint(&function.getEntryBlock(),
                         function.getEntryBlock().begin());
  return builder.CreateAlloca(builder.getInt64Ty());
}

Value *Inserter::add(AllocaInst *counter, int64_t amount) {
  Value *sum =
      builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), counter),
                        ConstantInt::getSigned(builder.getInt64Ty(), amount));
  builder.CreateStore(sum, counter);
  return sum;
}

CallInst *Inserter::call(StringRef name, ArrayRef<Value *> arguments) {
  SmallVector<Value *> all = {function.getArg(0)};
  append_range(all, arguments);
  auto *type = FunctionType::get(
      builder.getVoidTy(),
      map_to_vector(all, [](Value *value) { return value->getType(); }),
      /*isVarArg=*/false);
  return builder.CreateCall(
      function.getParent()->getOrInsertFunction(name, type), all);
}

void Inserter::enterIf(Value *condition) {
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      condition, builder.GetInsertPoint(), /*Unreachable=*/false,
      MDBuilder(function.getContext()).createUnlikelyBranchWeights()));
}

void Inserter::enterIfWatched(Instruction *before) {
  builder.SetInsertPoint(before);
  Value *flag = builder.CreateConstGEP1_64(
      builder.getInt8Ty(), function.getArg(0), asc_abi::kIsWatchedOffset);
  enterIf(
      builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), flag)));
}

void Inserter::noteWrite(Instruction *before, Value *address, Value *bytes) {
  enterIfWatched(before);
  call("asc_rt_note_write",
       {address, builder.getInt64(1),
        builder.CreateZExtOrTrunc(bytes, builder.getInt64Ty()),
        builder.getInt64(0)});
}

/// The line of the loop's branch. Like a checked kernel's sites, it is followed
/// by a list of frames, here an empty one.
Value *Inserter::getSite(const Plan &plan) {
  for (const Instruction *branch :
       {plan.header->getTerminator(), plan.latches.front()})
    for (const DILocation *line = branch->getDebugLoc(); line;
         line = line->getInlinedAt())
      if (line->getLine() != 0)
        return builder.CreateGlobalString(
            formatv("{0}:{1}:{2}", line->getFilename(), line->getLine(),
                    line->getColumn())
                .str() +
            '\0');
  return builder.CreateGlobalString(std::string("<unknown>") + '\0');
}

/// Each step can be undone, so a change of one word always shows.
Value *Inserter::mix(Value *hash, Value *value) {
  constexpr uint64_t kOddFactor = 0x9e3779b97f4a7c15;
  if (value->getType()->isPointerTy())
    value = builder.CreatePtrToInt(value, builder.getInt64Ty());
  const unsigned bits = value->getType()->getPrimitiveSizeInBits();
  value = builder.CreateBitCast(value, builder.getIntNTy(bits));
  for (unsigned done = 0; done < bits; done += 64) {
    Value *word = builder.CreateZExtOrTrunc(builder.CreateLShr(value, done),
                                            builder.getInt64Ty());
    hash = builder.CreateMul(builder.CreateXor(hash, word),
                             builder.getInt64(kOddFactor));
    hash = builder.CreateXor(hash, builder.CreateLShr(hash, 32));
  }
  return hash;
}

void Inserter::sample(const Plan &plan, BasicBlock *edge, AllocaInst *turns) {
  const auto next = map_to_vector(
      plan.state->getScalars(), [&](const LoopState::Scalar &scalar) {
        return scalar.phi->getIncomingValueForBlock(edge);
      });
  Value *turn = add(turns, 1);
  enterIf(builder.CreateIsNull(builder.CreateAnd(turn, plan.samplePeriod - 1)));

  Value *hash = builder.getInt64(1);
  for (auto [scalar, carried] : zip(plan.state->getScalars(), next)) {
    Value *value = builder.CreateFreeze(carried);
    if (scalar.modulus) {
      Value *modulus = builder.CreateBinaryIntrinsic(
          Intrinsic::umax, builder.CreateFreeze(scalar.modulus),
          ConstantInt::get(scalar.modulus->getType(), 1));
      // The sign decides what a signed remainder makes of the same bits.
      hash = mix(hash, builder.CreateIsNeg(value));
      value = builder.CreateURem(builder.CreateZExt(value, modulus->getType()),
                                 modulus);
    }
    hash = mix(hash, value);
  }
  for (AllocaInst *variable : plan.state->getVariables())
    call("asc_rt_sample_variable",
         {variable, builder.getInt64(*variable->getAllocationSize(
                        function.getDataLayout()))});
  call("asc_rt_sample_loop",
       {getSite(plan), builder.getInt64(sampledLoops),
        builder.CreateZExt(
            builder.CreateICmpEQ(turn, builder.getInt64(plan.samplePeriod)),
            builder.getInt64Ty()),
        hash});
}

void Inserter::apply(const Plan &plan) {
  AllocaInst *turns = plan.state ? makeCounter() : nullptr;
  for (Instruction *branch : plan.entries) {
    // How far such a loop writes is not known here.
    for (Value *base : plan.storeBases)
      noteWrite(branch,
                base ? base : Constant::getNullValue(builder.getPtrTy()),
                builder.getInt64(INT64_MAX));
    builder.SetInsertPoint(branch);
    if (turns)
      builder.CreateStore(builder.getInt64(0), turns);
  }
  for (Instruction *exit : plan.exits) {
    enterIfWatched(exit);
    call("asc_rt_note_change", {});
  }
  for (Instruction *store : plan.stores) {
    auto *block = dyn_cast<MemIntrinsic>(store);
    noteWrite(store, getDestination(*store),
              block
                  ? block->getLength()
                  : builder.getInt64(function.getDataLayout().getTypeStoreSize(
                        getLoadStoreType(store))));
  }

  for (Instruction *latch : plan.latches) {
    if (plan.onlyWalks) {
      // LLVM turns this into one subtraction after the loop.
      builder.SetInsertPoint(latch);
      add(workLeft, -plan.work);
      continue;
    }
    Instruction *end =
        latch->getNumSuccessors() == 1
            ? latch
            : SplitEdge(latch->getParent(), plan.header)->getTerminator();
    builder.SetInsertPoint(end);
    enterIf(builder.CreateIsNeg(add(workLeft, -plan.work)));
    call("asc_rt_pause", {});
    builder.CreateStore(builder.getInt64(asc_abi::kWorkBetweenPauses),
                        workLeft);
    builder.SetInsertPoint(end);
    if (turns)
      sample(plan, end->getParent(), turns);
  }
  sampledLoops += turns ? 1 : 0;
}

void mlir::asc::cpu::insertPauses(Module &module) {
  int64_t sampledLoops = 0;
  for (Function &function : module) {
    if (!function.hasFnAttribute(kKernelCodeAttr))
      continue;
    std::vector<Plan> plans;
    const LoopInfo loops{DominatorTree(function)};
    for (const Loop *loop : loops)
      planLoop(*loop, loops, /*isSampled=*/false, plans);
    if (plans.empty())
      continue;
    Inserter inserter(function, sampledLoops);
    for (const Plan &plan : plans)
      inserter.apply(plan);
  }
}
