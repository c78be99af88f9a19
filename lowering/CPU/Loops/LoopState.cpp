//===- LoopState.cpp - What a loop's course depends on --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Loops/LoopState.h"

#include "lowering/CPU/Windows.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
namespace cpu = mlir::asc::cpu;

static PHINode *getCarried(Value *value, const Loop &loop) {
  auto *phi = dyn_cast<PHINode>(value);
  return phi && phi->getParent() == loop.getHeader() ? phi : nullptr;
}

/// All that `phi` may be in the next turn. Structured control flow passes
/// poison along the paths that leave the loop.
static SmallVector<Value *> getNextValues(PHINode *phi, const Loop &loop) {
  SmallSetVector<Value *, 8> seen;
  for (const Use &incoming : phi->incoming_values())
    if (loop.contains(phi->getIncomingBlock(incoming)))
      seen.insert(incoming);
  SmallVector<Value *> values;
  for (size_t i = 0; i < seen.size(); ++i) {
    auto *choice = dyn_cast<PHINode>(seen[i]);
    if (choice && loop.contains(choice) && !getCarried(choice, loop))
      seen.insert_range(choice->operand_values());
    else if (!isa<UndefValue>(seen[i]))
      values.push_back(seen[i]);
  }
  return values;
}

/// Whether every turn moves `phi` on by the same constant, and so long that it
/// does not come round again.
static bool isCounter(PHINode *phi, const Loop &loop) {
  const SmallVector<Value *> next = getNextValues(phi, loop);
  if (next.size() != 1)
    return false;
  if (auto *step = dyn_cast<GetElementPtrInst>(next.front()))
    return step->getPointerOperand() == phi && step->hasAllConstantIndices() &&
           !step->hasAllZeroIndices();
  const APInt *step = nullptr;
  return match(next.front(),
               m_CombineOr(m_c_Add(m_Specific(phi), m_APInt(step)),
                           m_Sub(m_Specific(phi), m_APInt(step)))) &&
         step->getBitWidth() >= 32 && !step->isZero();
}

/// The carried value that `value` is, but for its width and a fixed offset.
static PHINode *findShifted(Value *value, const Loop &loop) {
  while (true) {
    Value *left = nullptr, *right = nullptr;
    if (match(value, m_ZExtOrSExt(m_Value(left))))
      value = left;
    else if (match(value, m_CombineOr(m_Add(m_Value(left), m_Value(right)),
                                      m_Sub(m_Value(left), m_Value(right)))) &&
             loop.isLoopInvariant(right))
      value = left;
    else if (match(value, m_Add(m_Value(left), m_Value(right))) &&
             loop.isLoopInvariant(left))
      value = right;
    else
      return getCarried(value, loop);
  }
}

/// Whether `address` moves in step with a counter.
static bool walks(Value *address, const Loop &loop, int depth = 12) {
  auto *step = dyn_cast<Instruction>(address);
  if (!step || !loop.contains(step) || depth == 0)
    return false;
  if (PHINode *phi = getCarried(step, loop))
    return isCounter(phi, loop);
  const bool isLinear =
      isa<GetElementPtrInst, ZExtInst, SExtInst>(step) ||
      step->getOpcode() == Instruction::Add ||
      step->getOpcode() == Instruction::Sub ||
      match(step, m_CombineOr(m_c_Mul(m_Value(), m_ConstantInt()),
                              m_Shl(m_Value(), m_ConstantInt())));
  return isLinear && any_of(step->operand_values(), [&](Value *operand) {
           return walks(operand, loop, depth - 1);
         });
}

/// Whether `block` leaves the loop when a counter reaches a fixed limit.
static bool testsCounter(BasicBlock *block, const Loop &loop) {
  Value *left = nullptr, *right = nullptr;
  if (!block || !loop.isLoopExiting(block) ||
      !match(block->getTerminator(), m_Br(m_ICmp(m_Value(left), m_Value(right)),
                                          m_BasicBlock(), m_BasicBlock())))
    return false;
  return (loop.isLoopInvariant(right) && walks(left, loop)) ||
         (loop.isLoopInvariant(left) && walks(right, loop));
}

bool cpu::isWorkingCall(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call && call->mayHaveSideEffects() && !call->doesNotReturn() &&
         !is_contained({kFindWindow, kGuardAccess, kIsInRange},
                       call->getCalledOperand()->getName());
}

bool cpu::onlyWalksMemory(const Loop &loop) {
  if (!loop.isInnermost() || !(testsCounter(loop.getHeader(), loop) ||
                               testsCounter(loop.getLoopLatch(), loop)))
    return false;
  bool hasWalk = false;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (llvm::Value *address = getLoadStorePointerOperand(&instruction))
        hasWalk = hasWalk || walks(address, loop);
      if (instruction.isVolatile() || instruction.isAtomic() ||
          isWorkingCall(instruction))
        return false;
    }
  return hasWalk;
}

AllocaInst *cpu::findVariable(llvm::Value *pointer) {
  return dyn_cast<AllocaInst>(getUnderlyingObject(pointer));
}

/// Whether `value` goes into an address.
static bool picksAddress(const Value *value, int depth = 6) {
  return depth > 0 && any_of(value->users(), [&](const User *user) {
           return isa<GetElementPtrInst>(user) ||
                  (isa<CastInst, BinaryOperator, FreezeInst>(user) &&
                   picksAddress(user, depth - 1));
         });
}

/// Whether a loop may be counting up to where the signed `remainder` of a
/// negative number turns positive.
static bool mayAwaitSign(Instruction &remainder, const Loop &loop) {
  if (remainder.getOpcode() != Instruction::SRem || picksAddress(&remainder))
    return false;
  Value *dividend = remainder.getOperand(0), *before = nullptr;
  if (match(dividend, m_Add(m_Value(before), m_NonNegative())))
    dividend = before;
  const PHINode *phi = getCarried(dividend, loop);
  return !phi || any_of(phi->incoming_values(), [&](const Use &start) {
    return !loop.contains(phi->getIncomingBlock(start)) &&
           !match(start.get(), m_NonNegative());
  });
}

/// Recognises `i % n` and `i & 7`, where `i` only ever has fixed amounts added.
/// Then the remainder alone decides the next one.
static std::optional<cpu::LoopState::Scalar>
findRemainder(Instruction &instruction, const Loop &loop) {
  Value *dividend = nullptr, *modulus = nullptr;
  const APInt *mask = nullptr;
  bool isHoisted = false;
  if (match(&instruction, m_And(m_Value(dividend), m_APInt(mask))) &&
      mask->getActiveBits() < 32)
    modulus = ConstantInt::get(
        instruction.getType(),
        APInt::getOneBitSet(mask->getBitWidth() + 1, mask->getActiveBits())
            .trunc(mask->getBitWidth()));
  else if (!match(&instruction, m_IRem(m_Value(dividend), m_Value(modulus))) ||
           mayAwaitSign(instruction, loop) ||
           !loop.makeLoopInvariant(modulus, isHoisted))
    return std::nullopt;
  PHINode *phi = findShifted(dividend, loop);
  if (!phi || !phi->getType()->isIntegerTy() ||
      phi->getType()->getIntegerBitWidth() < 32 ||
      !all_of(getNextValues(phi, loop),
              [&](Value *next) { return findShifted(next, loop) == phi; }))
    return std::nullopt;
  return {{phi, modulus}};
}

void cpu::LoopState::addVariables(Instruction &effect) {
  for (llvm::Value *operand : effect.operand_values()) {
    AllocaInst *variable =
        operand->getType()->isPointerTy() ? findVariable(operand) : nullptr;
    // One with a lifetime belongs to a single op.
    if (variable && none_of(variable->users(), IsaPred<LifetimeIntrinsic>))
      variables.insert(variable);
  }
}

cpu::LoopState::LoopState(const Loop &loop) {
  SetVector<Instruction *> needed;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (instruction.isTerminator() || instruction.mayHaveSideEffects())
        needed.insert(&instruction);

  const auto need = [&](llvm::Value *value) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (instruction && loop.contains(instruction))
      needed.insert(instruction);
  };
  for (size_t i = 0; i < needed.size() && repeatable; ++i) {
    Instruction &instruction = *needed[i];
    if (const auto remainder = findRemainder(instruction, loop)) {
      scalars.push_back(*remainder);
      continue;
    }
    for_each(instruction.operand_values(), need);
    if (instruction.mayWriteToMemory())
      addVariables(instruction);
    if (PHINode *phi = getCarried(&instruction, loop)) {
      scalars.push_back({phi, nullptr});
      repeatable = !isCounter(phi, loop) && !phi->getType()->isAggregateType();
    }
  }
}
