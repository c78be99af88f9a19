//===- SplitKernels.cpp - Cuts long kernels into functions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Many of LLVM's passes take more than linear time in the size of a function.
// So a block that is too heavy is cut into runs of ops, each a function of its
// own. Inner blocks come first, which leaves every loop whole that is not
// itself long.
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::asc::cpu {
#define GEN_PASS_DEF_SPLITKERNELSPASS
#include "lowering/CPU/Passes.h.inc"
} // namespace mlir::asc::cpu

using namespace mlir;

/// An op weighs 1 and its regions. A branch weighs this much more, and so does
/// a loop, over chains of which ScalarEvolution recurses.
static constexpr int64_t kBranchWeight = 8, kLoopWeight = 100;

namespace {

class Splitter {
public:
  Splitter(LLVM::LLVMFuncOp kernel, int64_t partWeight)
      : kernel(kernel), partWeight(partWeight),
        pointer(LLVM::LLVMPointerType::get(kernel.getContext())) {}

  /// Returns whether the kernel was long enough to be cut.
  bool run();

private:
  /// Returns the weight that is left in `block`.
  int64_t split(Block &block);
  void outline(ArrayRef<Operation *> ops);
  void passValues();
  Value getFrame(LLVM::LLVMFuncOp function);

  LLVM::LLVMFuncOp kernel;
  int64_t partWeight;
  Type pointer;
  /// Each takes the kernel's arguments, and then the frame.
  SmallVector<LLVM::LLVMFuncOp> parts;
  /// Holds the values that one function computes and another uses.
  LLVM::AllocaOp frame;
};

struct SplitKernels : asc::cpu::impl::SplitKernelsPassBase<SplitKernels> {
  using Base::Base;
  void runOnOperation() override {
    bool hasChanged = false;
    for (LLVM::LLVMFuncOp function :
         llvm::to_vector(getOperation().getOps<LLVM::LLVMFuncOp>()))
      if (function.getLinkage() == LLVM::Linkage::External &&
          function.getBody().hasOneBlock())
        hasChanged |= Splitter(function, partWeight).run();
    // This also saves a run of the verifier.
    if (!hasChanged)
      markAllAnalysesPreserved();
  }
};

} // namespace

static bool isConstant(Operation *op) {
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

int64_t Splitter::split(Block &block) {
  SmallVector<Operation *> ops;
  SmallVector<int64_t> weights;
  for (Operation &op : block.without_terminator()) {
    if (isConstant(&op) || isa<LLVM::AllocaOp>(op))
      continue;
    int64_t weight = isa<LoopLikeOpInterface>(op) ? kLoopWeight
                     : op.getNumRegions() != 0    ? kBranchWeight
                                                  : 1;
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        weight += split(nested);
    ops.push_back(&op);
    weights.push_back(weight);
  }
  if (const int64_t total = llvm::sum_of(weights); total <= 2 * partWeight)
    return total;

  int64_t calls = 0, pending = 0;
  for (size_t first = 0, last = 0; last < ops.size(); ++last) {
    pending += weights[last];
    if (pending < partWeight)
      continue;
    outline(ArrayRef(ops).slice(first, last + 1 - first));
    first = last + 1;
    pending = 0;
    ++calls;
  }
  return calls + pending;
}

/// A function needs a subprogram of its own. Its code then shows as the
/// kernel's, inlined into it.
static Location getPartLocation(LLVM::LLVMFuncOp kernel, StringAttr name) {
  using Scoped = FusedLocWith<LLVM::DISubprogramAttr>;
  const auto scoped = kernel.getLoc()->findInstanceOf<Scoped>();
  if (!scoped)
    return kernel.getLoc();
  MLIRContext *context = kernel.getContext();
  const LLVM::DISubprogramAttr whole = scoped.getMetadata();
  return FusedLoc::get(
      context, scoped.getLocations(),
      LLVM::DISubprogramAttr::get(
          context, DistinctAttr::create(UnitAttr::get(context)),
          whole.getCompileUnit(), whole.getScope(), name, name, whole.getFile(),
          whole.getLine(), whole.getScopeLine(), whole.getSubprogramFlags(),
          whole.getType(), {}, {}));
}

/// The new function goes on using values of others, until `passValues`.
void Splitter::outline(ArrayRef<Operation *> ops) {
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel.getContext());
  if (!frame) {
    builder.setInsertionPointToStart(&kernel.front());
    frame = LLVM::AllocaOp::create(
        builder, pointer, builder.getI8Type(),
        LLVM::ConstantOp::create(builder, builder.getI64Type(), 1));
  }
  SmallVector<Value> arguments(kernel.getArguments());
  arguments.push_back(frame);

  builder.setInsertionPoint(kernel);
  const StringAttr name =
      builder.getStringAttr(kernel.getName() + ".part" + Twine(parts.size()));
  auto part = LLVM::LLVMFuncOp::create(
      builder, getPartLocation(kernel, name), name,
      LLVM::LLVMFunctionType::get(
          builder.getType<LLVM::LLVMVoidType>(),
          llvm::to_vector(ValueRange(arguments).getTypes())),
      LLVM::Linkage::Internal);
  part.setNoInline(true);
  part.setPassthroughAttr(kernel.getPassthroughAttr());
  part.setArgAttr(arguments.size() - 1, LLVM::LLVMDialect::getNoAliasAttrName(),
                  builder.getUnitAttr());
  parts.push_back(part);

  builder.setInsertionPointAfter(ops.back());
  LLVM::CallOp::create(builder, part, arguments);
  builder.setInsertionPointToStart(part.addEntryBlock(builder));
  Operation *end = LLVM::ReturnOp::create(builder, ValueRange());
  for (Operation *op : ops)
    op->moveBefore(end);
}

Value Splitter::getFrame(LLVM::LLVMFuncOp function) {
  return function == kernel ? Value(frame) : function.getArguments().back();
}

void Splitter::passValues() {
  SmallVector<LLVM::LLVMFuncOp> functions = parts;
  functions.push_back(kernel);
  DenseMap<Block *, LLVM::LLVMFuncOp> owners;
  for (LLVM::LLVMFuncOp function : functions)
    function.walk([&](Block *block) { owners[block] = function; });

  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel.getContext());
  llvm::MapVector<Value, SmallVector<OpOperand *>> shared;
  const auto pass = [&](LLVM::LLVMFuncOp function, OpOperand &use) {
    Value value = use.get();
    if (owners[value.getParentBlock()] == function)
      return;
    auto argument = dyn_cast<BlockArgument>(value);
    builder.setInsertionPoint(use.getOwner());
    if (value == frame)
      use.set(getFrame(function));
    else if (argument && argument.getOwner() == &kernel.front())
      use.set(function.getArgument(argument.getArgNumber()));
    else if (isConstant(value.getDefiningOp()))
      use.set(builder.clone(*value.getDefiningOp())->getResult(0));
    else
      shared[value].push_back(&use);
  };
  for (LLVM::LLVMFuncOp function : functions)
    function.walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        pass(function, use);
    });

  // `scf.index_switch` is what brings `index` here.
  const auto slots = llvm::map_to_vector(shared, [&](const auto &entry) {
    const Type type = entry.first.getType();
    return type.isIndex() ? builder.getI64Type() : type;
  });
  const auto convert = [&](Value value, Type type) -> Value {
    return value.getType() == type
               ? value
               : arith::IndexCastOp::create(builder, type, value);
  };
  frame.setElemType(
      LLVM::LLVMStructType::getLiteral(kernel.getContext(), slots));
  for (const int32_t index : llvm::seq<int32_t>(shared.size())) {
    const auto &[value, uses] = shared.begin()[index];
    const auto getSlot = [&] {
      return LLVM::GEPOp::create(builder, pointer, frame.getElemType(),
                                 getFrame(owners[builder.getBlock()]),
                                 ArrayRef<LLVM::GEPArg>{0, index});
    };
    builder.setInsertionPointAfterValue(value);
    const Value stored = convert(value, slots[index]);
    LLVM::StoreOp::create(builder, stored, getSlot());
    for (OpOperand *use : uses) {
      builder.setInsertionPoint(use->getOwner());
      use->set(convert(LLVM::LoadOp::create(builder, slots[index], getSlot()),
                       value.getType()));
    }
  }
}

bool Splitter::run() {
  split(kernel.front());
  if (parts.empty())
    return false;
  passValues();
  for (LLVM::LLVMFuncOp part : parts)
    if (part.getLoc() != kernel.getLoc())
      part.walk([&](Block *block) {
        for (BlockArgument argument : block->getArguments())
          argument.setLoc(CallSiteLoc::get(argument.getLoc(), part.getLoc()));
        for (Operation &op : *block)
          op.setLoc(CallSiteLoc::get(op.getLoc(), part.getLoc()));
      });
  return true;
}
