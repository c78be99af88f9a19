//===- Promotion.cpp - Keeps SROA linear in long functions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SROA walks all blocks for each field, unless one block has all of its accesses
// or there is only one store. It also searches the blocks that store to a field
// from their start.
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// A function is left alone unless it has this many variables.
static constexpr size_t kManyVariables = 1000;
static constexpr unsigned kMaxBlockInstructions = 512;

/// Adds what writes through `use` of an address. Returns false if the address
/// may escape, or leaves the block that uses it.
static bool collectWrites(const Use &use,
                          SmallVectorImpl<Instruction *> &writes) {
  auto *user = cast<Instruction>(use.getUser());
  if (isa<GetElementPtrInst>(user))
    return !user->isUsedOutsideOfBlock(user->getParent()) &&
           all_of(user->uses(),
                  [&](const Use &next) { return collectWrites(next, writes); });
  const bool isFirst = use.getOperandNo() == 0;
  if (isa<MemIntrinsic>(user) ? isFirst : isa<StoreInst>(user) && !isFirst)
    writes.push_back(user);
  else if (!isa<LoadInst, MemIntrinsic>(user))
    return false;
  return !user->isVolatile();
}

/// If one block does all the writing of `variable`, as with most tensors, has
/// the other blocks read a copy that is written at once.
static void separateWritesFromReads(AllocaInst &variable) {
  SmallVector<Instruction *> writes;
  if (!all_of(variable.uses(),
              [&](const Use &use) { return collectWrites(use, writes); }) ||
      writes.size() < 2)
    return;
  BasicBlock *home = writes.front()->getParent();
  const auto isAway = [&](const User *user) {
    return cast<Instruction>(user)->getParent() != home;
  };
  if (any_of(writes, isAway) || none_of(variable.users(), isAway))
    return;

  auto *copy = cast<AllocaInst>(variable.clone());
  copy->insertBefore(variable.getIterator());
  variable.replaceUsesWithIf(
      copy, [&](const Use &use) { return isAway(use.getUser()); });
  IRBuilder<>(home->getTerminator())
      .CreateMemCpy(copy, copy->getAlign(), &variable, variable.getAlign(),
                    *variable.getAllocationSize(variable.getDataLayout()));
}

/// `simplifycfg` joins the blocks again.
static void splitLongBlocks(Function &function) {
  SmallVector<Instruction *> starts;
  for (BasicBlock &block : function) {
    unsigned length = 0;
    for (Instruction &instruction : block) {
      // Variables must stay in the entry block.
      if (isa<AllocaInst>(instruction) && block.isEntryBlock())
        starts.clear();
      else if (!isa<PHINode>(instruction) &&
               ++length % kMaxBlockInstructions == 0)
        starts.push_back(&instruction);
    }
  }
  for (Instruction *start : reverse(starts))
    start->getParent()->splitBasicBlock(start);
}

void asc_plugin::prepareForPromotion(Function &function) {
  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      if (variable->isStaticAlloca())
        variables.push_back(variable);
  if (variables.size() < kManyVariables)
    return;
  splitLongBlocks(function);
  for (AllocaInst *variable : variables)
    separateWritesFromReads(*variable);
}
