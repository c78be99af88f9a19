//===- GarbageReach.cpp - Which values and variables may hold garbage -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Check/GarbageReach.h"

#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CheckOps.h"
#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/ReorderOps.h"
#include "dialect/IR/ValueOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

bool cpu::computes(Operation *op) {
  return op->getNumRegions() == 0 && op->getNumResults() != 0 &&
         !isa<UnsetOp>(op) && isMemoryEffectFree(op);
}

bool cpu::passesGarbage(OpOperand &use) {
  // The device ignores the size of a global tensor.
  auto global = dyn_cast<GlobalOp>(use.getOwner());
  return !global || &use != &global.getSizeMutable();
}

SmallVector<Value, 2> cpu::getTargets(OpOperand &use) {
  Operation *op = use.getOwner(), *parent = op->getParentOp();
  const unsigned index = use.getOperandNumber();
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return {loop.getBeforeArguments()[index]};
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    if (index < loop.getNumControlOperands())
      return {};
    return {loop.getTiedLoopRegionIterArg(&use), loop.getTiedLoopResult(&use)};
  }
  if (isa<scf::ConditionOp>(op) && index > 0)
    return {cast<scf::WhileOp>(parent).getAfterArguments()[index - 1],
            parent->getResult(index - 1)};
  if (!isa<scf::YieldOp>(op))
    return {};
  if (auto loop = dyn_cast<scf::WhileOp>(parent))
    return {loop.getBeforeArguments()[index]};
  if (auto loop = dyn_cast<scf::ForOp>(parent))
    return {loop.getRegionIterArg(index), loop.getResult(index)};
  return {parent->getResult(index)};
}

static bool isCopy(Operation *op) {
  return isa<LLVM::MemcpyOp, LLVM::MemmoveOp>(op);
}

GarbageReach::GarbageReach(LLVM::LLVMFuncOp entry) : entry(entry) {
  findVariables();
  entry.walk([&](Operation *op) { findSources(op); });
  for (size_t value = 0, storage = 0;
       value < values.size() || storage < storages.size();) {
    if (value < values.size()) {
      for (OpOperand &use : Value(values[value++]).getUses())
        follow(use);
      continue;
    }
    for (Operation *reader : readers[storages[storage++]]) {
      if (isCopy(reader))
        addStorage(getStorage(reader->getOperand(0)));
      add(reader->getResults());
    }
  }
}

void GarbageReach::findVariables() {
  entry.walk([&](LLVM::AllocaOp variable) {
    SmallVector<Value> pointers = {variable};
    bool escapes = false;
    for (size_t next = 0; next < pointers.size(); ++next) {
      const Value pointer = pointers[next];
      for (Operation *user : pointer.getUsers()) {
        if (isa<LLVM::GEPOp>(user))
          pointers.push_back(user->getResult(0));
        else if (auto store = dyn_cast<LLVM::StoreOp>(user))
          escapes |= store.getValue() == pointer;
        else
          escapes |= !isCopy(user) && !isa<LLVM::LoadOp, LLVM::MemsetOp>(user);
      }
    }
    anyEscapes |= escapes;
    for (const Value pointer : pointers)
      variables[pointer] = escapes ? entry : variable.getOperation();
  });
}

Operation *GarbageReach::getStorage(Value pointer) {
  if (Operation *storage = variables.lookup(pointer))
    return storage;
  return anyEscapes && !origins.findArgument(pointer).pointer
             ? entry.getOperation()
             : nullptr;
}

bool GarbageReach::hasShadow(Value pointer) {
  return storages.contains(getStorage(pointer));
}

void GarbageReach::findSources(Operation *op) {
  if (isa<GetValueOp, ReadCmpMaskOp, GatherMaskOp, UnsetOp>(op) &&
      !op->use_empty())
    add(op->getResults());
  if ((!isa<LLVM::LoadOp>(op) && !isCopy(op)) ||
      op->hasAttr(kParameterNameAttr))
    return;
  const Value source = op->getOperand(isCopy(op) ? 1 : 0);
  readers[getStorage(source)].push_back(op);
  if (!mayBeGlobal(source))
    return;
  if (isCopy(op))
    addStorage(getStorage(op->getOperand(0)));
  add(op->getResults());
}

void GarbageReach::add(ValueRange found) { values.insert_range(found); }

void GarbageReach::addStorage(Operation *storage) {
  if (storage)
    storages.insert(storage);
}

void GarbageReach::follow(OpOperand &use) {
  Operation *op = use.getOwner();
  add(getTargets(use));
  if (computes(op) && passesGarbage(use))
    add(op->getResults());
  if (auto store = dyn_cast<LLVM::StoreOp>(op);
      store && &use == &store.getValueMutable())
    addStorage(getStorage(store.getAddr()));
  if (auto fill = dyn_cast<LLVM::MemsetOp>(op);
      fill && &use == &fill.getValMutable())
    addStorage(getStorage(fill.getDst()));
}
