//===- LowerToCpu.cpp - Turns asc ops into calls --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All ops with the same name, types and attributes share one function, so the
// code, and the time to compile it, grow by only a call for each op.
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/FusionOps.h"
#include "dialect/IR/MatmulOps.h"
#include "dialect/IR/ValueOps.h"
#include "lowering/CPU/Check/Garbage.h"
#include "lowering/CPU/Check/Instrument.h"
#include "lowering/CPU/Fences.h"
#include "lowering/CPU/Loops/Pauses.h"
#include "lowering/CPU/Loops/WriteNotes.h"
#include "lowering/CPU/Lowerings.h"
#include "lowering/CPU/Observe.h"
#include "lowering/CPU/Passes.h"
#include "lowering/CPU/WindowGuards.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::asc::cpu {
#define GEN_PASS_DEF_LOWERTOCPUPASS
#include "lowering/CPU/Passes.h.inc"
} // namespace mlir::asc::cpu

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

namespace {

class ModuleLowering {
public:
  explicit ModuleLowering(ModuleOp moduleOp)
      : module(moduleOp), printingKernels(findPrintingKernels(moduleOp)) {}

  LogicalResult lowerKernel(func::FuncOp kernel);

private:
  LogicalResult lowerOp(Operation *op, Value core);
  LLVM::LLVMFuncOp getFunction(Operation *op, TypeRange parameters,
                               const Lowerings::Lowering &lowering);

  ModuleBuilder module;
  const DenseSet<Attribute> printingKernels;
  const Lowerings lowerings;
  /// Whether the ops of the kernel at hand tell the runtime their accesses.
  bool observed = false;
  /// Only while the kernel at hand is a checked one.
  std::optional<Instrumenter> instrumenter;
  /// Of the kernel at hand.
  std::optional<WindowGuards> windowGuards;
  /// By name, attributes, the types of operands, inputs and results, and
  /// whether they are observed and checked.
  DenseMap<std::tuple<OperationName, Attribute, Type, unsigned>,
           LLVM::LLVMFuncOp>
      functions;
};

struct LowerToCpu : cpu::impl::LowerToCpuPassBase<LowerToCpu> {
  void runOnOperation() override {
    ModuleLowering lowering(getOperation());
    for (func::FuncOp kernel :
         llvm::to_vector(getOperation().getOps<func::FuncOp>()))
      if (failed(lowering.lowerKernel(kernel)))
        signalPassFailure();
  }
};

} // namespace

/// A name for profiles and backtraces, such as `asc.cast.f16.f32`.
static std::string getFunctionName(Operation *op) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  stream << op->getName();
  SetVector<Type> elements;
  for (Value value : op->getOperands())
    if (isTensor(value) && elements.insert(getElementType(value)))
      stream << "." << getElementType(value);
  return name;
}

/// One type for all of an op's results, or null for none.
static Type packResults(Operation *op) {
  if (op->getNumResults() < 2)
    return op->getNumResults() == 0 ? Type() : op->getResult(0).getType();
  return LLVM::LLVMStructType::getLiteral(
      op->getContext(), llvm::to_vector(op->getResultTypes()));
}

static void emitReturn(OpEmitter &emitter, Type packed) {
  const ArrayRef<Value> results = emitter.getResults();
  if (results.size() < 2) {
    LLVM::ReturnOp::create(emitter, results);
    return;
  }
  Value all = LLVM::PoisonOp::create(emitter, packed);
  for (auto [index, result] : llvm::enumerate(results))
    all = LLVM::InsertValueOp::create(emitter, all, result,
                                      static_cast<int64_t>(index));
  LLVM::ReturnOp::create(emitter, all);
}

LLVM::LLVMFuncOp
ModuleLowering::getFunction(Operation *op, TypeRange parameters,
                            const Lowerings::Lowering &lowering) {
  SmallVector<Type> types(parameters);
  llvm::append_range(types, op->getOperandTypes());
  const Attribute attributes =
      isa<FusedOp>(op)
          ? StringAttr::get(op->getContext(), getFusedStructure(op, lowerings))
          : Attribute(op->getAttrDictionary());
  LLVM::LLVMFuncOp &function = functions[{
      op->getName(), attributes,
      FunctionType::get(op->getContext(), types, op->getResultTypes()),
      (observed ? 1 : 0) | (instrumenter ? 2 : 0)}];
  if (function)
    return function;

  const Type result = packResults(op);
  function = module.addFunction(getFunctionName(op), result,
                                llvm::to_vector(parameters));
  function.setAlwaysInline(lowering.inlined);
  function.setNoInline(!lowering.inlined &&
                       isa<AccessOpInterface, FusedOp>(op));

  OpBuilder builder(op->getContext());
  OpEmitter emitter(module, op, function.addEntryBlock(builder));
  emitter.emitGuards();
  if (instrumenter)
    emitChecks(emitter, function.getArguments().drop_front(2));
  emitWindowGuards(emitter);
  if (instrumenter)
    emitGarbageFlow(emitter, [&] { lowering.emit(emitter); });
  if (observed)
    emitObservations(emitter);
  emitWriteNotes(emitter);
  emitFenced(emitter, lowering.emit);
  emitReturn(emitter, result);
  return function;
}

static Value passInput(ImplicitLocOpBuilder &builder, Value value) {
  // A view's first operand is its offset in UB, or its pointer.
  if (isTensor(value))
    return value.getDefiningOp()->getOperand(0);
  // x86 moves a bfloat16 through float, which would make a signalling NaN
  // quiet.
  return value.getType().isBF16() ? Expr(builder, value).toBits() : value;
}

LogicalResult ModuleLowering::lowerOp(Operation *op, Value core) {
  const Lowerings::Lowering *lowering = lowerings.find(op->getName());
  if (!lowering || (!lowering->emit && !op->use_empty()))
    return emitBuiltinError(op) << "cannot be lowered to the CPU";

  if (lowering->emit) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    SmallVector<Value> arguments = {core, instrumenter
                                              ? getCheckedSite(module, builder)
                                              : module.getSite(builder)};
    for (OpOperand *input : getInputs(op))
      arguments.push_back(passInput(builder, input->get()));
    if (instrumenter)
      arguments.append(instrumenter->getViewInputs(builder, op));
    arguments.append(windowGuards->getWindowInputs(op));
    auto call = LLVM::CallOp::create(
        builder, getFunction(op, ValueRange(arguments).getTypes(), *lowering),
        arguments);
    for (OpResult result : op->getResults())
      result.replaceAllUsesWith(
          op->getNumResults() == 1
              ? call.getResult()
              : LLVM::ExtractValueOp::create(builder, call.getResult(),
                                             result.getResultNumber()));
  }
  op->erase();
  return success();
}

/// On x86 these divisions would kill the whole program with a signal.
static void guardDivision(Operation *op) {
  const bool isSigned = isa<arith::DivSIOp, arith::RemSIOp>(op);
  if (!isSigned && !isa<arith::DivUIOp, arith::RemUIOp>(op))
    return;
  auto type = dyn_cast<IntegerType>(op->getResult(0).getType());
  if (!type)
    return;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  const auto require = [&](Value condition, StringRef message) {
    if (!matchPattern(condition, m_One()))
      RequireOp::create(builder, condition, message);
  };
  const Expr dividend(builder, op->getOperand(0));
  const Expr divisor(builder, op->getOperand(1));
  require(divisor != 0, "integer division by zero");
  if (isa<arith::RemSIOp>(op)) {
    // The same result, and unlike a test it leaves a loop's counter unused.
    op->setOperand(1, (divisor == -1).select(1, divisor));
  } else if (isSigned && type.getWidth() <= 64) {
    const Expr isNotLowest = dividend != llvm::minIntN(type.getWidth());
    require(isNotLowest | (divisor != -1), "integer division overflows");
  }
}

/// Moves the body of `kernel` into an `asc_abi::Entry` of the same name.
static LLVM::LLVMFuncOp makeEntry(func::FuncOp kernel) {
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  const Type pointer = builder.getType<LLVM::LLVMPointerType>();
  auto entry = LLVM::LLVMFuncOp::create(
      builder, kernel.getName(),
      LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                  {pointer, pointer}));
  // A tail call would take the kernel out of a backtrace.
  entry.setPassthroughAttr(builder.getArrayAttr(
      {builder.getStrArrayAttr({"disable-tail-calls", "true"}),
       builder.getStringAttr(kKernelCodeAttr)}));
  if (kernel->hasAttr(kCheckedAttr))
    entry->setDialectAttrs(kernel->getDialectAttrs());
  entry.getBody().takeBody(kernel.getBody());
  Block &block = entry.getBody().front();
  const unsigned parameterCount = block.getNumArguments();
  block.addArgument(pointer, kernel.getLoc());
  const Value packed = block.addArgument(pointer, kernel.getLoc());

  builder.setInsertionPointToStart(&block);
  for (unsigned index = 0; index < parameterCount; ++index) {
    const int64_t offset =
        kernel.getArgAttrOfType<IntegerAttr>(index, AscDialect::kOffsetAttr)
            .getInt();
    Value argument = LLVM::GEPOp::create(
        builder, pointer, builder.getI8Type(), packed,
        ArrayRef<LLVM::GEPArg>(static_cast<int32_t>(offset)));
    const Type type = block.getArgument(index).getType();
    // A bool takes a whole byte.
    if (!kernel.getArgAttr(index, AscDialect::kByValueAttr))
      argument = LLVM::LoadOp::create(
          builder, type.isInteger(1) ? builder.getI8Type() : type, argument);
    if (const Attribute name = kernel.getArgAttr(index, kParameterNameAttr))
      argument.getDefiningOp()->setAttr(kParameterNameAttr, name);
    if (type.isInteger(1))
      argument = Expr(builder, argument) != 0;
    block.getArgument(index).replaceAllUsesWith(argument);
  }
  block.eraseArguments(0, parameterCount);
  kernel.erase();

  entry.walk([](func::ReturnOp op) {
    OpBuilder atReturn(op);
    LLVM::ReturnOp::create(atReturn, op.getLoc(), ValueRange());
    op.erase();
  });
  return entry;
}

LogicalResult ModuleLowering::lowerKernel(func::FuncOp kernel) {
  if (kernel.isExternal() || kernel.getNumResults() != 0)
    return kernel.emitError("a kernel has a body and no results");
  for (unsigned index = 0; index < kernel.getNumArguments(); ++index)
    if (!kernel.getArgAttrOfType<IntegerAttr>(index, AscDialect::kOffsetAttr))
      return kernel.emitError("parameter ")
             << index << " has no " << AscDialect::kOffsetAttr;

  const bool mayPrint =
      printingKernels.contains(kernel->getAttr(AscDialect::kKernelAttr));
  LLVM::LLVMFuncOp entry = makeEntry(kernel);
  if (mayPrint)
    announcePrinting(entry, module);
  entry.walk([](MatmulCallOp call) { call.erase(); });
  entry.walk(guardDivision);
  fenceBarriers(entry);
  observed = prepareDebugging(entry, module);
  windowGuards.emplace(module, entry);
  instrumenter.reset();
  if (entry->hasAttr(kCheckedAttr)) {
    trackScalarGarbage(entry, module);
    instrumenter.emplace(module, entry).run();
  }
  windowGuards->guardPointerWrites();

  SmallVector<Operation *> values;
  const WalkResult result = entry.walk([&](BuiltinOpInterface op) {
    if (isa<FusedOp>(op->getParentOp()))
      return WalkResult::advance();
    if (!isa<LocalOp, GlobalOp, CmpMaskOp, CountOp, RepeatsOp>(op))
      return WalkResult(lowerOp(op, entry.getArgument(0)));
    values.push_back(op);
    return WalkResult::advance();
  });
  if (result.wasInterrupted())
    return failure();
  for (Operation *op : values) {
    if (!op->use_empty())
      return op->emitOpError("is used by an op of another dialect");
    op->erase();
  }
  return success();
}
