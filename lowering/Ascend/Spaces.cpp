//===- Spaces.cpp - Which memory each pointer points into -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Spaces.h"

#include "dialect/IR/Dialect.h"
#include "lowering/Ascend/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static bool isPointer(Value value) {
  auto type = dyn_cast<LLVM::LLVMPointerType>(value.getType());
  return type && type.getAddressSpace() == 0;
}

std::pair<Value, std::optional<int64_t>> Spaces::findRoot(Value address) {
  std::optional<int64_t> offset = 0;
  while (auto step = address.getDefiningOp<LLVM::GEPOp>()) {
    auto constant = dyn_cast<IntegerAttr>(step.getIndices()[0]);
    offset = offset && constant ? std::optional(*offset + constant.getInt())
                                : std::nullopt;
    address = step.getBase();
  }
  auto argument = dyn_cast<BlockArgument>(address);
  const bool isVariable =
      argument ? isa<func::FuncOp>(argument.getOwner()->getParentOp())
               : isa<LLVM::AllocaOp>(address.getDefiningOp());
  return {isVariable ? address : Value(), isVariable ? offset : std::nullopt};
}

void Spaces::add(Value value, unsigned space) {
  // Of an integer it only matters whether it comes from a private address.
  if (!isPointer(value))
    space &= value.getType().isInteger(64) ? kPrivate : kNoSpace;
  if ((space & ~get(value)) == 0)
    return;
  spaces[value] = static_cast<Space>(get(value) | space);
  hasChanged = true;
}

void Spaces::add(ValueRange values, ValueRange sources) {
  for (const auto [value, source] : llvm::zip(values, sources))
    add(value, get(source));
}

void Spaces::store(Value address, unsigned space, bool isAnywhere) {
  const auto [root, offset] = findRoot(address);
  const Content content = {root, isAnywhere ? std::nullopt : offset,
                           static_cast<Space>(space)};
  if (space == kNoSpace || !(get(address) & kPrivate) ||
      llvm::is_contained(contents, content))
    return;
  contents.push_back(content);
  hasChanged = true;
}

unsigned Spaces::load(Value address, bool isAnywhere) const {
  const auto [root, offset] = findRoot(address);
  // The host can have stored no other pointers.
  unsigned space =
      (get(address) & kGlobal) || isa_and_present<BlockArgument>(root)
          ? kGlobal
          : kNoSpace;
  if (get(address) & kPrivate)
    for (const Content &content : contents)
      if (!root || !content.root ||
          (root == content.root && (isAnywhere || !offset || !content.offset ||
                                    offset == content.offset)))
        space |= content.space;
  return space;
}

void Spaces::visitTerminator(Operation *op) {
  Operation *parent = op->getParentOp();
  auto loop = dyn_cast<scf::WhileOp>(parent);
  if (auto condition = dyn_cast<scf::ConditionOp>(op)) {
    add(loop.getResults(), condition.getArgs());
    return add(loop.getAfterArguments(), condition.getArgs());
  }
  if (auto counted = dyn_cast<scf::ForOp>(parent))
    add(counted.getRegionIterArgs(), op->getOperands());
  add(loop ? ValueRange(loop.getBeforeArguments()) : parent->getResults(),
      op->getOperands());
}

void Spaces::visit(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](LLVM::AllocaOp variable) { add(variable, kPrivate); })
      .Case([&](LLVM::AddressOfOp address) {
        auto global = SymbolTable::lookupNearestSymbolFrom<LLVM::GlobalOp>(
            op, address.getGlobalNameAttr());
        add(address, global && findLiteral(global) ? kGlobal : kPrivate);
      })
      .Case<LLVM::GEPOp, LLVM::PtrToIntOp, LLVM::IntToPtrOp>(
          [&](auto) { add(op->getResult(0), get(op->getOperand(0))); })
      .Case([&](arith::SubIOp rest) {
        // The distance between two addresses is none.
        if (get(rest.getRhs()) == kNoSpace)
          add(rest, get(rest.getLhs()));
      })
      .Case<arith::AddIOp, arith::AndIOp, arith::OrIOp, arith::SelectOp,
            LLVM::SelectOp>([&](auto) {
        for (const Value operand : op->getOperands())
          add(op->getResult(0), get(operand));
      })
      .Case([&](LLVM::LoadOp read) { add(read, load(read.getAddr(), false)); })
      .Case([&](LLVM::StoreOp write) {
        store(write.getAddr(), get(write.getValue()), false);
      })
      .Case<LLVM::MemcpyOp, LLVM::MemmoveOp>([&](auto copy) {
        store(copy.getDst(), load(copy.getSrc(), true), true);
      })
      .Case([&](scf::WhileOp loop) {
        add(loop.getBeforeArguments(), loop.getInits());
      })
      .Case([&](scf::ForOp loop) {
        add(loop.getRegionIterArgs(), loop.getInitArgs());
        add(loop.getResults(), loop.getInitArgs());
      })
      .Case<scf::YieldOp, scf::ConditionOp>([&](auto) { visitTerminator(op); });
  if (guessesGlobal && isa<LLVM::IntToPtrOp, LLVM::LoadOp>(op) &&
      get(op->getResult(0)) == kNoSpace)
    add(op->getResult(0), kGlobal);
}

Spaces::Spaces(func::FuncOp function) {
  for (const BlockArgument argument : function.getArguments())
    if (isPointer(argument))
      add(argument,
          function.getArgAttr(argument.getArgNumber(), AscDialect::kByValueAttr)
              ? kPrivate
              : kGlobal);
  for (const bool guesses : {false, true}) {
    guessesGlobal = guesses;
    do {
      hasChanged = false;
      function.getBody().walk<WalkOrder::PreOrder>(
          [&](Operation *op) { visit(op); });
    } while (hasChanged);
  }
}
