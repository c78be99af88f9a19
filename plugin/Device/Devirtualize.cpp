//===- Devirtualize.cpp - Virtual calls on local objects ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM cannot forward the pointer to an object's table past a builtin or another
// virtual call, since either might overwrite it. C++ says that only
// constructors and destructors do, and those are inlined by now.
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// An object, and a byte offset into it.
using Slot = std::pair<const Value *, int64_t>;

static Slot getSlot(const Value *pointer, const DataLayout &layout) {
  int64_t offset = 0;
  const Value *base = GetPointerBaseWithConstantOffset(pointer, offset, layout);
  return {base, offset};
}

static bool isTable(const Value *value) {
  return value->getType()->isPointerTy() && isa<Constant>(value) &&
         getUnderlyingObject(value)->getName().starts_with("_ZTV");
}

/// The store of `stores` that is the last before `load` on every path.
static StoreInst *findLastStore(ArrayRef<StoreInst *> stores, LoadInst *load,
                                const DominatorTree &tree) {
  StoreInst *last = nullptr;
  for (StoreInst *store : stores)
    if (tree.dominates(store, load) && (!last || tree.dominates(last, store)))
      last = store;
  if (!last)
    return nullptr;

  // Placement new can give an object another type on just some paths.
  const SmallPtrSet<BasicBlock *, 1> barrier = {last->getParent()};
  const bool mayDiffer = any_of(stores, [&](StoreInst *store) {
    return store->getValueOperand() != last->getValueOperand() &&
           !tree.dominates(store, last) &&
           store->getParent() != last->getParent() &&
           isPotentiallyReachable(store, load, &barrier, &tree);
  });
  return mayDiffer ? nullptr : last;
}

bool asc_plugin::devirtualize(Function &function, const DominatorTree &tree) {
  const DataLayout &layout = function.getDataLayout();
  DenseMap<Slot, SmallVector<StoreInst *, 2>> tableStores;
  SmallVector<LoadInst *> loads;
  for (Instruction &instruction : instructions(function)) {
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (store && isTable(store->getValueOperand()))
      tableStores[getSlot(store->getPointerOperand(), layout)].push_back(store);
    else if (isa<LoadInst>(instruction) && instruction.getType()->isPointerTy())
      loads.push_back(cast<LoadInst>(&instruction));
  }

  bool changed = false;
  for (LoadInst *load : loads) {
    StoreInst *store = findLastStore(
        tableStores.lookup(getSlot(load->getPointerOperand(), layout)), load,
        tree);
    if (!store)
      continue;
    load->replaceAllUsesWith(store->getValueOperand());
    changed = true;
  }
  return changed;
}
