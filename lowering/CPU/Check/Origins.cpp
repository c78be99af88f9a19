//===- Origins.cpp - Which argument a pointer comes from ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Check/Origins.h"

#include "dialect/IR/CheckAttrs.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// The values that `pointer` is derived from; nothing if it is a root.
static std::optional<SmallVector<Value>> getSources(Value pointer) {
  using Values = SmallVector<Value>;
  auto argument = dyn_cast<BlockArgument>(pointer);
  Operation *op =
      argument ? argument.getOwner()->getParentOp() : pointer.getDefiningOp();
  const unsigned index = argument ? argument.getArgNumber()
                                  : cast<OpResult>(pointer).getResultNumber();
  if (isa<LLVM::PoisonOp, LLVM::UndefOp, ub::PoisonOp>(op))
    return Values();
  if (isa<LLVM::GEPOp, LLVM::FreezeOp>(op) && !op->hasAttr(kParameterNameAttr))
    return Values{op->getOperand(0)};
  if (isa<arith::SelectOp, LLVM::SelectOp>(op))
    return Values(op->getOperands().drop_front());
  if (isa<scf::IfOp, scf::IndexSwitchOp>(op))
    return llvm::map_to_vector(op->getRegions(), [&](Region &region) {
      return region.front().getTerminator()->getOperand(index);
    });
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    const unsigned carried = argument ? index - 1 : index;
    return Values{loop.getInitArgs()[carried],
                  loop.getYieldedValues()[carried]};
  }
  auto loop = dyn_cast<scf::WhileOp>(op);
  if (!loop)
    return std::nullopt;
  if (argument && argument.getOwner() == loop.getBeforeBody())
    return Values{loop.getInits()[index], loop.getYieldOp().getOperand(index)};
  return Values{loop.getConditionOp().getArgs()[index]};
}

Value Origins::findRoot(Value pointer) {
  SetVector<Value> reached;
  reached.insert(pointer);
  Value root;
  for (size_t next = 0; next < reached.size(); ++next) {
    Value found = reached[next];
    if (const auto known = roots.find(found); known != roots.end()) {
      found = known->second;
    } else if (const auto sources = getSources(found)) {
      reached.insert_range(*sources);
      continue;
    }
    if (!found || (root && root != found))
      return roots[pointer] = Value();
    root = found;
  }
  return roots[pointer] = root;
}

static StringAttr getParameterName(Value value) {
  Operation *op = value ? value.getDefiningOp() : nullptr;
  return op ? op->getAttrOfType<StringAttr>(kParameterNameAttr) : nullptr;
}

Origins::Argument Origins::findArgument(Value pointer) {
  const Value root = findRoot(pointer);
  auto load = root ? root.getDefiningOp<LLVM::LoadOp>() : nullptr;
  if (!load)
    return {};
  if (const StringAttr name = getParameterName(root))
    return {root, name};

  // A field of a struct, which must have been loaded on every way to the use.
  const Value holder = findRoot(load.getAddr());
  const StringAttr name = getParameterName(holder);
  if (name && holder.getDefiningOp<LLVM::GEPOp>() &&
      load->getParentRegion()->isAncestor(pointer.getParentRegion()) &&
      (isa<LLVM::LLVMFuncOp>(load->getParentOp()) ||
       !load->getParentOfType<LoopLikeOpInterface>()))
    return {root, name};
  return {};
}

bool Origins::isPrivate(Value pointer) {
  const Value root = findRoot(pointer);
  return root && (isa<BlockArgument>(root) ||
                  isa<LLVM::AllocaOp, LLVM::AddressOfOp, LLVM::GEPOp>(
                      root.getDefiningOp()));
}
