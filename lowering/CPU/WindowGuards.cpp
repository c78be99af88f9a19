//===- WindowGuards.cpp - Keeps accesses within their allocations ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/WindowGuards.h"

#include "asc/abi/window.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/ValueOps.h"
#include "dialect/Utils/Pointers.h"
#include "lowering/CPU/Check/Instrument.h"
#include "lowering/CPU/Windows.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

static bool isGlobal(Value value) { return isa<GlobalType>(value.getType()); }

static Value getWindow(OpEmitter &emitter, OpOperand &tensor) {
  const auto rest =
      emitter.getOp()->getOperands().drop_front(tensor.getOperandNumber());
  return emitter.getParameters().take_back(llvm::count_if(rest, isGlobal))[0];
}

namespace {
/// An access through a pointer that has `window`.
struct Guard {
  Expr isInWindow() const;
  /// Has the runtime judge it; if `onlyOutside`, only outside its window.
  void emit(Value core, Value site, const std::string &what,
            bool onlyOutside) const;

  ModuleBuilder &module;
  ImplicitLocOpBuilder &builder;
  Value window;
  bool writes;
  Value address, bytes;
};
} // namespace

Expr Guard::isInWindow() const {
  const int32_t offset = writes ? offsetof(asc_abi::Window, writable)
                                : offsetof(asc_abi::Window, readable);
  const Value range =
      LLVM::GEPOp::create(builder, window.getType(), builder.getI8Type(),
                          window, ArrayRef<LLVM::GEPArg>(offset));
  return {builder, module.callRuntime(builder, kIsInRange, builder.getI1Type(),
                                      {range, address, bytes})};
}

void Guard::emit(Value core, Value site, const std::string &what,
                 bool onlyOutside) const {
  const OpBuilder::InsertionGuard guard(builder);
  if (onlyOutside)
    builder.setInsertionPoint(
        scf::IfOp::create(builder, ~isInWindow(), /*withElseRegion=*/false)
            .thenYield());
  module.callRuntime(builder, kGuardAccess, {},
                     {core, site, module.getString(builder, what), window,
                      Expr::constant(builder, builder.getI64Type(), writes),
                      address, bytes});
}

Expr cpu::isInWindow(OpEmitter &emitter, OpOperand &tensor, bool writes,
                     Value address, Expr bytes) {
  return Guard{emitter.getModule(),
               emitter,
               getWindow(emitter, tensor),
               writes,
               address,
               bytes}
      .isInWindow();
}

void cpu::emitWindowGuards(OpEmitter &emitter) {
  auto op = dyn_cast<AccessOpInterface>(emitter.getOp());
  // A scalar's stray read harms nothing, and there are many of them.
  if (!op || isa<GetValueOp>(op))
    return;
  for (const Access &access : op.getAccesses()) {
    // The checker has judged the reads, and may have chosen to go on.
    if (!isGlobal(access.getView()) || (!access.writes() && isChecked(op)))
      continue;
    const std::string what =
        describeOperand(op, cast<BuiltinOpInterface>(*op)
                                .getInfo()
                                .operands[access.getOperandNumber()]
                                .name);
    const Value start = emitter.getAddress(*access.operand);
    const Span span = emitter.getFootprint().getSpan(access);
    Guard{emitter.getModule(),
          emitter,
          getWindow(emitter, *access.operand),
          access.writes(),
          emitter.advance(start, span.offset),
          span.bytes}
        .emit(emitter.getParameters()[0], emitter.getParameters()[1], what,
              /*onlyOutside=*/true);
  }
}

/// Whether `access` is to a fixed place in a variable, which Clang has judged.
static bool isFixed(AccessOpInterface op, const Access &access) {
  Value pointer = access.getView();
  while (auto element = pointer.getDefiningOp<LLVM::GEPOp>()) {
    if (!llvm::all_of(element.getDynamicIndices(), [](Value index) {
          return getConstantIntValue(index).has_value();
        }))
      return false;
    pointer = element.getBase();
  }
  return pointer.getDefiningOp<LLVM::AllocaOp>() &&
         StaticFootprint(op).getBytes(access);
}

WindowGuards::WindowGuards(ModuleBuilder &module, LLVM::LLVMFuncOp entry)
    : module(module), core(entry.getArgument(0)) {
  entry.walk([&](AccessOpInterface op) {
    if (isa<BuiltinOpInterface>(*op))
      return;
    const Access target = op.getAccesses().front();
    if (target.writes() && !isFixed(op, target))
      pointerWrites.push_back(op);
  });
}

Value WindowGuards::getWindow(Value pointer) {
  const Value root = getRootPointer(pointer);
  Value &window = windows[root];
  if (!window) {
    ImplicitLocOpBuilder builder(root.getLoc(), root.getContext());
    builder.setInsertionPointAfterValue(root);
    window =
        module.callRuntime(builder, kFindWindow, root.getType(), {core, root});
  }
  return window;
}

SmallVector<Value> WindowGuards::getWindowInputs(Operation *op) {
  SmallVector<Value> inputs;
  for (const Value tensor :
       llvm::make_filter_range(op->getOperands(), isGlobal))
    inputs.push_back(getWindow(getViewAddress(tensor)));
  return inputs;
}

void WindowGuards::guardPointerWrites() {
  for (AccessOpInterface op : pointerWrites) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    const Footprint footprint(builder, op,
                              [](OpOperand &operand) { return operand.get(); });
    const Access target = op.getAccesses().front();
    const Value pointer = target.getView();
    // A checked kernel is too slow to gain from a branch, which would only add
    // to the time that it takes to compile.
    const bool checked = isChecked(op);
    const Value site =
        checked ? getCheckedSite(module, builder) : module.getSite(builder);
    Guard{module, builder, getWindow(pointer),
          true,   pointer, footprint.evaluate(target.rowBytes)}
        .emit(core, site, "a store through a pointer",
              /*onlyOutside=*/!checked);
  }
}
