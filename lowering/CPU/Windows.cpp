//===- Windows.cpp - Finds each pointer's window --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Windows.h"

#include "asc/abi/window.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace mlir::asc::cpu;

/// How many integers may lie between a pointer and the next.
constexpr size_t kMaxIntegers = 32;
/// How much of a kernel's variables may have a record of their pointers'
/// windows.
constexpr uint64_t kMaxRecordedBytes = uint64_t{16} * 1024;

/// For each integer that has been met, its pointer or null. One that is
/// still being followed round a loop stands for itself.
using Origins = SmallDenseMap<Value *, Value *>;

static Value *findPointerIn(Value *integer, Origins &origins);

/// Whether `integer` is surely no address.
static bool isOffset(Value *integer) {
  return isa<ConstantInt, ZExtInst, SExtInst>(integer) ||
         match(integer, m_IRem(m_Value(), m_Value()));
}

/// The address that `op` rounds or moves back a little, if it does.
static Value *findAdjusted(Instruction &op) {
  Value *address = nullptr, *unit = nullptr;
  const bool adjusts =
      match(&op, m_Freeze(m_Value(address))) ||
      match(&op, m_c_And(m_Value(address),
                         m_CombineOr(m_NegatedPower2(), m_Not(m_Value())))) ||
      match(&op, m_c_Mul(m_IDiv(m_Value(address), m_Value(unit)),
                         m_Deferred(unit))) ||
      match(&op,
            m_Shl(m_Shr(m_Value(address), m_Value(unit)), m_Deferred(unit))) ||
      (match(&op, m_Sub(m_Value(address), m_Value(unit))) && isOffset(unit));
  return adjusts ? address : nullptr;
}

static Value *findCommonPointer(Instruction &choice, Origins &origins) {
  Value *common = nullptr;
  for (Value *option :
       drop_begin(choice.operand_values(), isa<SelectInst>(choice))) {
    Value *pointer = findPointerIn(option, origins);
    if (isa<UndefValue>(option) || pointer == &choice)
      continue;
    if (!pointer || (common && common != pointer))
      return nullptr;
    common = pointer;
  }
  return common;
}

static Value *findPointerInOperands(Instruction &op, Origins &origins) {
  if (isa<PHINode, SelectInst>(op))
    return findCommonPointer(op, origins);
  if (Value *address = findAdjusted(op))
    return findPointerIn(address, origins);
  if (op.getOpcode() != Instruction::Add && op.getOpcode() != Instruction::Or)
    return nullptr;
  Value *lhs = findPointerIn(op.getOperand(0), origins);
  Value *rhs = findPointerIn(op.getOperand(1), origins);
  return lhs && rhs ? nullptr : lhs ? lhs : rhs;
}

/// The one pointer that `integer` is, give or take an offset or an alignment.
static Value *findPointerIn(Value *integer, Origins &origins) {
  if (auto *cast = dyn_cast<PtrToIntOperator>(integer))
    return cast->getPointerOperand();
  auto *op = dyn_cast<Instruction>(integer);
  if (const auto known = origins.find(integer); known != origins.end())
    return known->second;
  if (!op || origins.size() >= kMaxIntegers)
    return nullptr;
  origins[op] = op;
  Value *pointer = findPointerInOperands(*op, origins);
  return origins[op] = pointer;
}

static Value *findPointerIn(Value *integer) {
  Origins origins;
  return findPointerIn(integer, origins);
}

/// `pointer` without what was added to it.
static Value *stripArithmetic(Value *pointer) {
  for (Value *base = pointer; base;) {
    pointer = std::exchange(base, nullptr);
    if (isa<GEPOperator, FreezeInst>(pointer))
      base = cast<User>(pointer)->getOperand(0);
    else if (auto *cast = dyn_cast<IntToPtrInst>(pointer))
      base = findPointerIn(cast->getOperand(0));
  }
  return pointer;
}

namespace {

/// Gives each pointer of a kernel's entry a window, which follows it through
/// branches, loops and variables.
class WindowFinder {
public:
  WindowFinder(Function &entry, Function &findWindow);

  Value *get(Value *pointer);

private:
  Value *start(Value *pointer);
  Value *create(Value *origin);
  Value *getBase(Value *integer, size_t depth = 0);
  Value *createBase(Instruction &op, size_t depth);
  Value *makeWindow(IRBuilder<> &builder, AllocaInst &variable);
  AllocaInst *getRecord(AllocaInst &variable);
  Value *recall(IRBuilder<> &builder, LoadInst &load, Value *otherwise);

  Function &entry;
  Function &findWindow;
  DenseMap<Value *, Value *> windows;
  DenseMap<Value *, Value *> bases;
  /// Operands that are to be windows, and still hold their pointers.
  SmallVector<Use *> pending;
  /// The stores of pointers into each variable.
  DenseMap<Value *, SmallVector<StoreInst *, 2>> stores;
  /// For each word of a variable, the pointer last stored there and its window.
  DenseMap<AllocaInst *, AllocaInst *> records;
  uint64_t recordedBytes = 0;
};

} // namespace

WindowFinder::WindowFinder(Function &entry, Function &findWindow)
    : entry(entry), findWindow(findWindow) {
  for (Instruction &instruction : instructions(entry))
    if (auto *store = dyn_cast<StoreInst>(&instruction);
        store && store->getValueOperand()->getType()->isPointerTy())
      stores[stripArithmetic(store->getPointerOperand())].push_back(store);
}

/// Null unless `value` is a variable of a fixed size.
static AllocaInst *asVariable(Value *value) {
  auto *variable = dyn_cast<AllocaInst>(value);
  return variable && isa<ConstantInt>(variable->getArraySize()) ? variable
                                                                : nullptr;
}

static uint64_t getBytes(const AllocaInst &variable) {
  return *variable.getAllocationSize(variable.getDataLayout());
}

static AllocaInst *allocate(Function &entry, uint64_t bytes) {
  IRBuilder<> builder(&entry.front().front());
  return builder.CreateAlloca(
      ArrayType::get(builder.getInt64Ty(), divideCeil(bytes, sizeof(int64_t))));
}

/// Where `record` has the pointer and the window for `address` in `variable`.
static std::pair<Value *, Value *> locate(IRBuilder<> &builder, Value *record,
                                          Value *variable, Value *address) {
  Value *offset = builder.CreatePtrDiff(builder.getInt8Ty(), address, variable);
  Value *pointer = builder.CreatePtrAdd(record, builder.CreateShl(offset, 1));
  return {pointer, builder.CreateConstGEP1_64(builder.getPtrTy(), pointer, 1)};
}

AllocaInst *WindowFinder::getRecord(AllocaInst &variable) {
  const auto [known, isNew] = records.try_emplace(&variable);
  const uint64_t bytes = getBytes(variable);
  if (!isNew || !stores.contains(&variable) ||
      recordedBytes + bytes > kMaxRecordedBytes)
    return known->second;
  recordedBytes += bytes;
  AllocaInst *record = allocate(entry, 2 * bytes);
  IRBuilder<> builder(record->getNextNode());
  builder.CreateMemSet(record, builder.getInt8(0), 2 * bytes,
                       record->getAlign());
  for (StoreInst *store : stores[&variable]) {
    builder.SetInsertPoint(store->getNextNode());
    Value *stored = store->getValueOperand();
    const auto [pointer, window] =
        locate(builder, record, &variable, store->getPointerOperand());
    builder.CreateAlignedStore(stored, pointer, Align());
    pending.push_back(
        &builder.CreateAlignedStore(stored, window, Align())->getOperandUse(0));
  }
  return known->second = record;
}

/// The window that was stored with the pointer of `load`, or else `otherwise`.
Value *WindowFinder::recall(IRBuilder<> &builder, LoadInst &load,
                            Value *otherwise) {
  AllocaInst *variable = asVariable(stripArithmetic(load.getPointerOperand()));
  AllocaInst *record = variable ? getRecord(*variable) : nullptr;
  if (!record)
    return otherwise;
  const auto [pointer, window] =
      locate(builder, record, variable, load.getPointerOperand());
  // The word may have been written in another way since, as by a copy.
  Value *recorded = builder.CreateAlignedLoad(load.getType(), pointer, Align());
  Value *isCurrent = builder.CreateAnd(builder.CreateICmpEQ(recorded, &load),
                                       builder.CreateIsNotNull(recorded));
  return builder.CreateSelect(
      isCurrent, builder.CreateAlignedLoad(load.getType(), window, Align()),
      otherwise);
}

Value *WindowFinder::makeWindow(IRBuilder<> &builder, AllocaInst &variable) {
  const FunctionCallee function = entry.getParent()->getOrInsertFunction(
      "asc_rt_make_window", builder.getPtrTy(), builder.getPtrTy(),
      builder.getPtrTy(), builder.getInt64Ty());
  CallInst *call = builder.CreateCall(
      function, {allocate(entry, sizeof(asc_abi::Window)), &variable,
                 builder.getInt64(getBytes(variable))});
  call->setDoesNotThrow();
  return call;
}

/// The address that `integer` was computed from, where that shows only at run
/// time: of two terms, an address exceeds an offset. If that tells nothing, as
/// for a difference, it is `integer` itself.
Value *WindowFinder::getBase(Value *integer, size_t depth) {
  auto *op = dyn_cast<Instruction>(integer);
  if (Value *known = bases.lookup(integer))
    return known;
  if (!op || !op->getType()->isIntegerTy(64) || depth == kMaxIntegers)
    return integer;
  Value *base = createBase(*op, depth + 1);
  return bases[op] = base;
}

Value *WindowFinder::createBase(Instruction &op, size_t depth) {
  if (isa<PHINode, SelectInst>(op)) {
    Instruction *choice = op.clone();
    choice->insertBefore(op.getIterator());
    bases[&op] = choice;
    for (Use &use : drop_begin(choice->operands(), isa<SelectInst>(op)))
      use.set(getBase(use.get(), depth));
    return choice;
  }
  if (Value *address = findAdjusted(op))
    return getBase(address, depth);
  IRBuilder<> builder(&op);
  Value *lhs = nullptr, *rhs = nullptr;
  if (match(&op, m_PtrToInt(m_Value(lhs))))
    return builder.CreatePtrToInt(stripArithmetic(lhs), op.getType());
  if (!match(&op, m_Add(m_Value(lhs), m_Value(rhs))))
    return &op;
  if (isOffset(lhs) || isOffset(rhs))
    return getBase(isOffset(rhs) ? lhs : rhs, depth);
  Value *left = getBase(lhs, depth), *right = getBase(rhs, depth);
  return builder.CreateSelect(builder.CreateICmpSGT(lhs, rhs), left, right);
}

Value *WindowFinder::create(Value *origin) {
  auto *instruction = dyn_cast<Instruction>(origin);
  if (isa_and_present<PHINode, SelectInst>(instruction)) {
    Instruction *choice = instruction->clone();
    choice->insertBefore(instruction->getIterator());
    for (Use &use : drop_begin(choice->operands(), isa<SelectInst>(choice)))
      pending.push_back(&use);
    return choice;
  }

  IRBuilder<> builder(instruction ? &**instruction->getInsertionPointAfterDef()
                                  : &entry.front().front());
  if (AllocaInst *variable = asVariable(origin))
    return makeWindow(builder, *variable);
  if (isa<UndefValue>(origin))
    origin = Constant::getNullValue(origin->getType());
  if (auto *cast = dyn_cast<IntToPtrInst>(origin))
    origin =
        builder.CreateIntToPtr(getBase(cast->getOperand(0)), cast->getType());
  Value *window = builder.CreateCall(&findWindow, {entry.getArg(0), origin});
  auto *load = dyn_cast<LoadInst>(origin);
  return load ? recall(builder, *load, window) : window;
}

Value *WindowFinder::start(Value *pointer) {
  Value *origin = stripArithmetic(pointer);
  Value *&window = windows[origin];
  if (!window)
    window = create(origin);
  return window;
}

Value *WindowFinder::get(Value *pointer) {
  Value *window = start(pointer);
  while (!pending.empty()) {
    Use *use = pending.pop_back_val();
    use->set(start(use->get()));
  }
  return window;
}

static void makePure(Function *function) {
  if (!function)
    return;
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
}

void mlir::asc::cpu::findWindowsAtOrigins(Module &module) {
  Function *findWindow = module.getFunction(kFindWindow);
  if (!findWindow)
    return;
  // A window never changes, and the kernel cannot see where it is kept.
  makePure(findWindow);
  makePure(module.getFunction(kIsInRange));
  if (Function *guard = module.getFunction(kGuardAccess)) {
    guard->setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly());
    guard->addFnAttr(llvm::Attribute::Cold);
  }

  for (Function &entry : module) {
    SmallVector<CallInst *> calls;
    for (Instruction &instruction : instructions(entry))
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && call->getCalledFunction() == findWindow)
        calls.push_back(call);
    if (calls.empty())
      continue;
    WindowFinder finder(entry, *findWindow);
    for (CallInst *call : calls) {
      call->replaceAllUsesWith(finder.get(call->getArgOperand(1)));
      call->eraseFromParent();
    }
  }
}
