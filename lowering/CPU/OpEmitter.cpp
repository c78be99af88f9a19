//===- OpEmitter.cpp - Builds the function that runs an op ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/OpEmitter.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

SmallVector<OpOperand *> cpu::getInputs(Operation *op) {
  SmallVector<OpOperand *> inputs;
  for (OpOperand &operand : op->getOpOperands()) {
    const Value value = operand.get();
    if (isa<ExtentType>(value.getType()))
      for (OpOperand &part : value.getDefiningOp()->getOpOperands())
        inputs.push_back(&part);
    else if (!isa<CmpMaskType>(value.getType()))
      inputs.push_back(&operand);
  }
  return inputs;
}

OpEmitter::OpEmitter(ModuleBuilder &module, Operation *op, Block *entry)
    : ImplicitLocOpBuilder(UnknownLoc::get(op->getContext()), op->getContext()),
      module(module), op(op), entry(entry), core(entry->getArgument(0)),
      site(entry->getArgument(1)), addresses(op->getNumOperands()) {
  setInsertionPointToEnd(entry);
  for (auto [operand, argument] :
       llvm::zip_first(getInputs(op), entry->getArguments().drop_front(2)))
    inputs[operand] = operand->get().getType().isBF16()
                          ? wrap(argument).fromBits(getBF16Type())
                          : Value(argument);

  for (OpOperand &operand : op->getOpOperands()) {
    const Type type = operand.get().getType();
    Value &address = addresses[operand.getOperandNumber()];
    if (isa<GlobalType>(type))
      address = get(operand);
    else if (isa<CmpMaskType>(type))
      address = getCoreField(offsetof(asc_abi::Core, cmpMask));
    else if (const std::optional<Memory> memory = findMemory(operand.get()))
      address = advance(
          load(getPointerType(), getCoreField(offsetof(asc_abi::Core, ub))),
          get(operand) + getMemoryInfo(*memory).start);
  }
}

Value OpEmitter::getAddress(OpOperand &view) {
  return addresses[view.getOperandNumber()];
}

Value OpEmitter::getRow(const Access &access, Expr::Operand row) {
  const Expr offset = footprint->evaluate(access.offset);
  return advance(getAddress(*access.operand),
                 footprint->evaluate(access.pitch) * row + offset);
}

Value OpEmitter::allocate(int64_t bytes) {
  const InsertionGuard guard(*this);
  setInsertionPointToStart(entry);
  return LLVM::AllocaOp::create(*this, getPointerType(), getI8Type(),
                                getInt(bytes), alignof(int64_t));
}

Value OpEmitter::advance(Value pointer, Expr::Operand bytes) {
  const Value offset = bytes.value ? bytes.value : getInt(bytes.integer);
  if (matchPattern(offset, m_Zero()))
    return pointer;
  return LLVM::GEPOp::create(*this, getPointerType(), getI8Type(), pointer,
                             offset);
}

Expr OpEmitter::load(Type type, Value pointer) {
  return wrap(LLVM::LoadOp::create(*this, type, pointer, /*alignment=*/1));
}

void OpEmitter::store(Value value, Value pointer) {
  LLVM::StoreOp::create(*this, value, pointer, /*alignment=*/1);
}

void OpEmitter::loop(Expr count, function_ref<void(Expr)> body) {
  loop(count, {}, [&](Expr index, ArrayRef<Expr>) {
    body(index);
    return Exprs();
  });
}

Exprs OpEmitter::loop(Expr count, ArrayRef<Expr> initial,
                      function_ref<Exprs(Expr, ArrayRef<Expr>)> body) {
  const auto wrapAll = [&](ValueRange values) {
    return llvm::map_to_vector<4>(values,
                                  [&](Value value) { return wrap(value); });
  };
  const Value zero = getInt(0);
  const Value one = getInt(1);
  auto forOp = scf::ForOp::create(
      *this, zero, count, one, llvm::to_vector_of<Value>(initial),
      [&](OpBuilder &nested, Location, Value index, ValueRange carried) {
        const InsertionGuard guard(*this);
        setInsertionPointToEnd(nested.getInsertionBlock());
        scf::YieldOp::create(*this, llvm::to_vector_of<Value>(
                                        body(wrap(index), wrapAll(carried))));
      });
  return wrapAll(forOp.getResults());
}

void OpEmitter::when(Expr condition, function_ref<void()> body) {
  if (matchPattern(Value(condition), m_Zero()))
    return;
  auto ifOp = scf::IfOp::create(*this, condition, /*withElseRegion=*/false);
  const InsertionGuard guard(*this);
  setInsertionPoint(ifOp.thenYield());
  body();
}

Value OpEmitter::callRuntime(StringRef name, ValueRange arguments,
                             Type result) {
  SmallVector<Value> all = {core, site};
  llvm::append_range(all, arguments);
  return module.callRuntime(*this, name, result, all);
}

void OpEmitter::faultIf(Expr condition, const Twine &message) {
  when(condition, [&] {
    callRuntime("asc_rt_fault",
                module.getString(*this, ("bad argument: " + message).str()));
  });
}
