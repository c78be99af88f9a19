//===- GarbageScalars.cpp - Follows garbage through scalars ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Much as MemorySanitizer does, but only for the values that follow from local
// memory. Shadows cross the edges of regions in stack slots, which LLVM turns
// into registers, so no op of `scf` has to be rebuilt.
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/DebugOps.h"
#include "dialect/IR/ReorderOps.h"
#include "lowering/CPU/Check/Garbage.h"
#include "lowering/CPU/Check/Instrument.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;
using Sink = asc_abi::GarbageSink;

/// A larger local variable gets no shadow, which would triple its stack.
static constexpr int64_t kMaxShadowedBytes = 4096;

namespace {
/// Two words: the bits of a value that are garbage, and where that came from.
struct Shadow {
  Expr bits, origin;
};

class Tracker {
public:
  Tracker(LLVM::LLVMFuncOp entry, ModuleBuilder &module)
      : entry(entry), module(module), builder(entry.getLoc(), entry) {}

  void run();

private:
  void findVariables();
  void findTracked();
  void visit(Operation *op);
  void visitBuiltin(BuiltinOpInterface op);
  void visitMemory(Operation *op);
  void crossEdges(Operation *op);
  void arrive(ValueRange values);
  Shadow propagate(Operation *op);
  Expr propagateBits(Operation *op);
  Expr propagateComparison(arith::CmpIOp op);

  Shadow get(Value value);
  Expr getWord(int64_t number) {
    return Expr::constant(builder, builder.getI64Type(), number);
  }
  Expr toWord(Value value) { return Expr(builder, value).toUnsigned(64); }
  Expr call(StringRef name, ValueRange arguments, Type result = {});
  void ifGarbage(Value value, function_ref<void(Shadow)> body);
  void check(Value value, Sink sink);

  Value allocate(int64_t bytes);
  Value advance(Value pointer, Value bytes);
  Value getSlot(Value value);
  /// The shadow of `bytes` at `pointer`. Their origins lie `size` further on.
  Shadow load(Value pointer, int64_t size, int64_t bytes);
  void store(Shadow shadow, Value pointer, int64_t size, int64_t bytes);

  LLVM::LLVMFuncOp entry;
  ModuleBuilder &module;
  ImplicitLocOpBuilder builder;
  Origins origins;
  /// The local variable that each pointer is known to lead into.
  DenseMap<Value, LLVM::AllocaOp> variables;
  /// For each variable that is only loaded from and stored to, those loads.
  DenseMap<Operation *, SmallVector<Value>> loads;
  /// Whether a pointer that is not in `variables` may lead to the stack.
  bool stackEscapes = false;
  /// The values that may hold garbage, and the variables.
  DenseSet<Value> tracked;
  DenseSet<Operation *> trackedVariables;
  DenseMap<Value, Shadow> shadows;
  /// For the results and arguments of regions, and for variables.
  DenseMap<Value, Value> slots;
};
} // namespace

/// Whether its result is read from local memory.
static bool isSource(Operation *op) {
  if (auto read = dyn_cast<GetValueOp>(op))
    return isa<LocalType>(read.getTensor().getType()) && !op->use_empty();
  return isa<ReadCmpMaskOp, GatherMaskOp>(op) && !op->use_empty();
}

/// Whether its results follow from its operands alone.
static bool computes(Operation *op) {
  return op->getNumRegions() == 0 && op->getNumResults() != 0 &&
         isMemoryEffectFree(op);
}

/// The arguments and results of regions that `use` is handed to.
static SmallVector<Value, 2> getTargets(OpOperand &use) {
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

static int64_t getBytes(Operation *op, Type type) {
  return static_cast<int64_t>(DataLayout::closest(op).getTypeSize(type));
}

static int64_t getBytes(LLVM::AllocaOp variable) {
  return getBytes(variable, variable.getElemType()) *
         getConstantIntValue(variable.getArraySize())
             .value_or(kMaxShadowedBytes + 1);
}

/// A word with a bit for each of a value's bits.
static int64_t getAllBits(Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() < 64
             ? (int64_t{1} << type.getIntOrFloatBitWidth()) - 1
             : -1;
}

/// Whether its shadow is exact to the bit, rather than all or nothing.
static bool fitsWord(Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 64;
}

void Tracker::findVariables() {
  entry.walk([&](LLVM::AllocaOp variable) {
    SmallVector<Value> pointers = {variable}, loaded;
    bool isPlain = getBytes(variable) <= kMaxShadowedBytes;
    while (!pointers.empty()) {
      const Value pointer = pointers.pop_back_val();
      variables[pointer] = variable;
      for (Operation *user : pointer.getUsers()) {
        auto store = dyn_cast<LLVM::StoreOp>(user);
        if (isa<LLVM::GEPOp>(user)) {
          pointers.push_back(user->getResult(0));
        } else if (isa<LLVM::LoadOp>(user)) {
          loaded.push_back(user->getResult(0));
        } else if (isa<LLVM::MemcpyOp, LLVM::MemmoveOp>(user)) {
          // A copy drops the garbage, and counts as clean.
          continue;
        } else if (store ? store.getValue() == pointer
                         : !isa<LLVM::MemsetOp, LLVM::LifetimeStartOp,
                                LLVM::LifetimeEndOp>(user)) {
          isPlain = false;
          stackEscapes = true;
        }
      }
    }
    if (isPlain)
      loads[variable] = std::move(loaded);
  });
}

void Tracker::findTracked() {
  SmallVector<Value> work;
  const auto add = [&](ValueRange values) {
    for (const Value value : values)
      if (tracked.insert(value).second)
        work.push_back(value);
  };
  entry.walk([&](Operation *op) {
    if (isSource(op))
      add(op->getResults());
  });
  if (!work.empty())
    findVariables();
  while (!work.empty()) {
    for (OpOperand &use : work.pop_back_val().getUses()) {
      Operation *op = use.getOwner();
      add(getTargets(use));
      if (computes(op))
        add(op->getResults());
      auto store = dyn_cast<LLVM::StoreOp>(op);
      if (!store || &use != &store.getValueMutable())
        continue;
      const auto loaded = loads.find(variables.lookup(store.getAddr()));
      if (loaded != loads.end() &&
          trackedVariables.insert(loaded->first).second)
        add(loaded->second);
    }
  }
}

Shadow Tracker::get(Value value) {
  const auto found = shadows.find(value);
  return found != shadows.end() ? found->second
                                : Shadow{getWord(0), getWord(0)};
}

Expr Tracker::call(StringRef name, ValueRange arguments, Type result) {
  SmallVector<Value> all = {entry.getArgument(0),
                            getCheckedSite(module, builder)};
  llvm::append_range(all, arguments);
  return {builder, module.callRuntime(builder, name, result, all)};
}

void Tracker::ifGarbage(Value value, function_ref<void(Shadow)> body) {
  if (!shadows.contains(value))
    return;
  const Shadow shadow = get(value);
  auto ifOp =
      scf::IfOp::create(builder, shadow.bits != 0, /*withElseRegion=*/false);
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(ifOp.thenYield());
  body(shadow);
}

void Tracker::check(Value value, Sink sink) {
  ifGarbage(value, [&](Shadow shadow) {
    call("asc_rt_garbage_report",
         {getWord(llvm::to_underlying(sink)), shadow.origin});
  });
}

//===----------------------------------------------------------------------===//
// Shadows in memory
//===----------------------------------------------------------------------===//

Value Tracker::allocate(int64_t bytes) {
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&entry.front());
  const Expr size = getWord(bytes);
  const Value slot =
      LLVM::AllocaOp::create(builder, builder.getType<LLVM::LLVMPointerType>(),
                             builder.getI8Type(), size, alignof(int64_t));
  LLVM::MemsetOp::create(builder, slot, getWord(0).toUnsigned(8), size,
                         /*isVolatile=*/false);
  return slot;
}

Value Tracker::advance(Value pointer, Value bytes) {
  return LLVM::GEPOp::create(builder, pointer.getType(), builder.getI8Type(),
                             pointer, bytes);
}

Value Tracker::getSlot(Value value) {
  Value &slot = slots[value];
  if (!slot) {
    auto variable = value.getDefiningOp<LLVM::AllocaOp>();
    slot = allocate(2 * (variable ? getBytes(variable) : 8));
  }
  return slot;
}

Shadow Tracker::load(Value pointer, int64_t size, int64_t bytes) {
  const auto loadFrom = [&](Value address) {
    return Expr(builder,
                LLVM::LoadOp::create(builder, builder.getIntegerType(8 * bytes),
                                     address, /*alignment=*/1));
  };
  const Expr bits = loadFrom(pointer);
  const Expr causes = loadFrom(advance(pointer, getWord(size)));
  // That of the first byte with garbage.
  const Expr first =
      (bits != 0).select(bits.apply<math::CountTrailingZerosOp>() & -8, 0);
  return {bytes <= 8 ? bits.toUnsigned(64) : (bits != 0).toSigned(64),
          causes.shiftRightUnsigned(first).toUnsigned(8).toUnsigned(64)};
}

void Tracker::store(Shadow shadow, Value pointer, int64_t size, int64_t bytes) {
  LLVM::StoreOp::create(builder, shadow.bits.toSigned(8 * bytes), pointer,
                        /*alignment=*/1);
  LLVM::MemsetOp::create(builder, advance(pointer, getWord(size)),
                         shadow.origin.toUnsigned(8), getWord(bytes),
                         /*isVolatile=*/false);
}

void Tracker::crossEdges(Operation *op) {
  for (OpOperand &use : op->getOpOperands()) {
    const SmallVector<Value, 2> targets = getTargets(use);
    if (targets.empty())
      check(use.get(), Sink::Branch);
    for (const Value target : targets)
      if (tracked.contains(target))
        store(get(use.get()), getSlot(target), 8, 8);
  }
}

void Tracker::arrive(ValueRange values) {
  for (const Value value : values)
    if (tracked.contains(value))
      shadows[value] = load(getSlot(value), 8, 8);
}

void Tracker::visitMemory(Operation *op) {
  auto storeOp = dyn_cast<LLVM::StoreOp>(op);
  auto setOp = dyn_cast<LLVM::MemsetOp>(op);
  OpOperand *data = storeOp ? &storeOp.getValueMutable()
                    : setOp ? &setOp.getValMutable()
                            : nullptr;
  for (OpOperand &operand : op->getOpOperands())
    if (&operand != data)
      check(operand.get(), Sink::GlobalAddress);

  const Value pointer = storeOp ? storeOp.getAddr() : op->getOperand(0);
  LLVM::AllocaOp variable = variables.lookup(pointer);
  if (!variable && data && shadows.contains(data->get()) &&
      (!stackEscapes || origins.findArgument(pointer).pointer))
    check(data->get(), Sink::GlobalMemory);
  if (!trackedVariables.contains(variable))
    return;

  const auto toAddress = [&](Value value) {
    return Expr(builder,
                LLVM::PtrToIntOp::create(builder, builder.getI64Type(), value));
  };
  const int64_t size = getBytes(variable);
  const Value shadow =
      advance(getSlot(variable), toAddress(pointer) - toAddress(variable));
  if (storeOp) {
    store(get(data->get()), shadow, size, getBytes(op, data->get().getType()));
  } else if (auto loadOp = dyn_cast<LLVM::LoadOp>(op)) {
    shadows[loadOp] = load(shadow, size, getBytes(op, loadOp.getType()));
  } else {
    LLVM::MemsetOp::create(builder, shadow, getWord(0).toUnsigned(8),
                           op->getOperand(2), /*isVolatile=*/false);
  }
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// It is clean if no choice of the garbage bits changes it.
Expr Tracker::propagateComparison(arith::CmpIOp op) {
  using Predicate = arith::CmpIPredicate;
  const Expr lhs(builder, op.getLhs()), rhs(builder, op.getRhs());
  const unsigned width = lhs.getBitWidth();
  const Expr left = get(lhs).bits.toUnsigned(width);
  const Expr right = get(rhs).bits.toUnsigned(width);
  const Predicate predicate = op.getPredicate();
  if (predicate == Predicate::eq || predicate == Predicate::ne) {
    const Expr either = left | right;
    return toWord((either != 0) & (((lhs ^ rhs) & ~either) == 0));
  }
  const bool isSigned = llvm::is_contained(
      {Predicate::slt, Predicate::sle, Predicate::sgt, Predicate::sge},
      predicate);
  const int64_t sign = isSigned ? llvm::minIntN(width) : 0;
  const auto least = [&](Expr x, Expr bits) {
    return (x & ~bits) | (bits & sign);
  };
  const auto compare = [&](Value a, Value b) {
    return Expr(builder, arith::CmpIOp::create(builder, predicate, a, b));
  };
  return toWord(compare(least(lhs, left), least(rhs, right) ^ right) ^
                compare(least(lhs, left) ^ left, least(rhs, right)));
}

/// Null for an op whose result is garbage throughout if any operand has some.
Expr Tracker::propagateBits(Operation *op) {
  const auto bits = [&](unsigned index) {
    return get(op->getOperand(index)).bits;
  };
  const auto word = [&](unsigned index) {
    return toWord(op->getOperand(index));
  };
  const Type type = op->getResult(0).getType();
  if (isa<arith::SelectOp, LLVM::SelectOp>(op) &&
      op->getOperand(0).getType().isInteger(1))
    return (bits(0) != 0)
        .select(-1, Expr(builder, op->getOperand(0)).select(bits(1), bits(2)));
  if (!fitsWord(type) || !llvm::all_of(op->getOperandTypes(), fitsWord))
    return {};
  const auto narrow = [&] {
    return bits(0).toUnsigned(
        op->getOperand(0).getType().getIntOrFloatBitWidth());
  };
  return TypeSwitch<Operation *, Expr>(op)
      .Case([&](arith::AndIOp) {
        return (bits(0) & (bits(1) | word(1))) | (bits(1) & word(0));
      })
      .Case([&](arith::OrIOp) {
        return (bits(0) & (bits(1) | ~word(1))) | (bits(1) & ~word(0));
      })
      .Case([&](arith::XOrIOp) { return bits(0) | bits(1); })
      .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp>([&](auto) {
        // Carries run upwards.
        const Expr either = bits(0) | bits(1);
        return either | (getWord(0) - either);
      })
      .Case<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>([&](auto) {
        // A shift too far must not make the shadow undefined.
        const Expr by = word(1) & 63;
        Expr shifted = bits(0).shiftRightUnsigned(by);
        if (isa<arith::ShLIOp>(op))
          shifted = bits(0) << by;
        else if (isa<arith::ShRSIOp>(op))
          shifted = narrow().toSigned(64) >> by;
        return (bits(1) != 0).select(-1, shifted);
      })
      .Case<arith::ExtUIOp, arith::TruncIOp, arith::BitcastOp, LLVM::FreezeOp>(
          [&](auto) { return bits(0); })
      .Case([&](arith::ExtSIOp) { return narrow().toSigned(64); })
      .Case([&](arith::CmpIOp compare) { return propagateComparison(compare); })
      .Case([&](LLVM::CountTrailingZerosOp) {
        // Only the bits below the lowest that is surely set count.
        const Expr ones = word(0) & ~bits(0);
        return ((bits(0) & (ones ^ (ones - 1))) != 0).toSigned(64);
      })
      .Default([](Operation *) { return Expr(); });
}

Shadow Tracker::propagate(Operation *op) {
  Shadow all = {getWord(0), getWord(0)};
  for (const Value operand : llvm::reverse(op->getOperands())) {
    if (!shadows.contains(operand))
      continue;
    const Shadow next = get(operand);
    all = {all.bits | next.bits,
           (next.bits != 0).select(next.origin, all.origin)};
  }
  const Expr bits = op->getNumResults() == 1 ? propagateBits(op) : Expr();
  return {bits ? bits : (all.bits != 0).toSigned(64), all.origin};
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

void Tracker::visitBuiltin(BuiltinOpInterface op) {
  // Printing garbage is how one finds it.
  if (isa<PrintfOp, FailAssertionOp, PollOp>(op))
    return;
  const Sink placeSink =
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<GlobalType>)
          ? Sink::GlobalAddress
          : Sink::AddressOrCount;
  const auto &described = op.getInfo().operands;
  for (OpOperand &operand : op->getOpOperands()) {
    const Value value = operand.get();
    if (!shadows.contains(value))
      continue;
    const unsigned index = operand.getOperandNumber();
    const bool isData =
        isa<AccessOpInterface>(*op) && value.getType().isIntOrFloat() &&
        index < described.size() &&
        (described[index].isElement ||
         llvm::is_contained({"bits", "padding_bits", "scale", "word"},
                            described[index].name));
    if (!isData)
      check(value, isa<RequireOp>(op) ? Sink::Branch : placeSink);
    else if (isa<GlobalType>(op->getOperand(0).getType()))
      check(value, Sink::GlobalMemory);
    else
      ifGarbage(value, [&](Shadow shadow) {
        call("asc_rt_garbage_operand", {shadow.bits, shadow.origin});
      });
  }
  if (!isSource(op))
    return;
  builder.setInsertionPointAfter(op);
  const Type word = builder.getI64Type();
  const Expr bits = call("asc_rt_garbage_result_bits", {}, word);
  shadows[op->getResult(0)] = {bits,
                               call("asc_rt_garbage_result_origin", {}, word)};
}

void Tracker::visit(Operation *op) {
  builder.setLoc(op->getLoc());
  builder.setInsertionPoint(op);
  if (computes(op)) {
    if (!tracked.contains(op->getResult(0)))
      return;
    const Shadow shadow = propagate(op);
    for (const Value result : op->getResults())
      shadows[result] = {shadow.bits & getAllBits(result.getType()),
                         shadow.origin};
  } else if (auto builtin = dyn_cast<BuiltinOpInterface>(op)) {
    visitBuiltin(builtin);
  } else if (isa<AccessOpInterface>(op)) {
    visitMemory(op);
  } else if (isa<scf::SCFDialect>(op->getDialect())) {
    crossEdges(op);
    for (Region &region : op->getRegions()) {
      for (Block &block : region) {
        builder.setInsertionPointToStart(&block);
        arrive(block.getArguments());
      }
    }
    builder.setInsertionPointAfter(op);
    arrive(op->getResults());
  }
}

void Tracker::run() {
  findTracked();
  if (tracked.empty())
    return;
  SmallVector<Operation *> ops;
  entry.getBody().walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops)
    visit(op);
}

void cpu::trackScalarGarbage(LLVM::LLVMFuncOp entry, ModuleBuilder &module) {
  Tracker(entry, module).run();
}
