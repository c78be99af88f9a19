//===- Mirrors.cpp - Leaves out the copies that cannot fuse ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Mirrors.h"

#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CopyOps.h"
#include "dialect/IR/DebugOps.h"
#include "dialect/IR/FusionOps.h"
#include "dialect/IR/ValueOps.h"
#include "dialect/Utils/Pointers.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// On a copy into UB: it is only recorded.
static constexpr StringLiteral kDeferredAttr = "asc.deferred";
/// On an op: what it touches may be either side of a mirror.
static constexpr StringLiteral kSettlesAttr = "asc.settles";
/// How many ops may be repeated to know a copy's operands ahead of it.
static constexpr int kMaxHoistedOps = 64;

/// Whether a global tensor may view a variable of the kernel.
static bool mayViewStack(func::FuncOp kernel) {
  SetVector<Value> pointers;
  const auto add = [&](ValueRange values) {
    for (const Value value : values)
      if (isa<LLVM::LLVMPointerType>(value.getType()))
        pointers.insert(value);
  };
  for (const Value argument : kernel.getArguments())
    if (isPrivate(argument))
      add(argument);
  kernel.walk([&](LLVM::AllocaOp variable) { add(variable.getResult()); });

  for (size_t next = 0; next < pointers.size(); ++next) {
    const Value pointer = pointers[next];
    for (Operation *user : pointer.getUsers()) {
      auto store = dyn_cast<LLVM::StoreOp>(user);
      if (isa<GlobalOp>(user) || (store && store.getValue() == pointer))
        return true;
      if (user->hasTrait<OpTrait::IsTerminator>())
        user = user->getParentOp();
      if (!isa<LLVM::LoadOp>(user))
        add(user->getResults());
      for (Region &region : user->getRegions())
        add(region.getArguments());
    }
  }
  return false;
}

static bool mayBeGlobal(Value view) {
  return isa<GlobalType>(view.getType()) ||
         (isa<LLVM::LLVMPointerType>(view.getType()) && !isPrivate(view));
}

/// Whether `op`, or one within it, has an access that `matches`.
static bool hasAccess(Operation *op,
                      function_ref<bool(const Access &)> matches) {
  const auto check = [&](AccessOpInterface inner) {
    return llvm::any_of(inner.getAccesses(), matches) ? WalkResult::interrupt()
                                                      : WalkResult::advance();
  };
  return op->walk(check).wasInterrupted();
}

static bool touchesGlobal(Operation *op) {
  const auto mayPrintString = [](PrintfOp) { return WalkResult::interrupt(); };
  return op->walk(mayPrintString).wasInterrupted() ||
         hasAccess(op, [](const Access &access) {
           return mayBeGlobal(access.getView());
         });
}

Mirrors::Mirrors(func::FuncOp kernel, const Owners &owners,
                 const DeadStores &stores, ArrayRef<Chain> chains,
                 ArrayRef<Operation *> loneCopies)
    : owners(owners) {
  // Neither another core nor a store through a pointer would ask.
  if (cooperates(kernel) || mayViewStack(kernel) ||
      hasAccess(kernel, [](const Access &access) {
        return access.writes() && !isTensor(access.getView()) &&
               mayBeGlobal(access.getView());
      }))
    return;

  deferCopies(stores, chains, loneCopies);
  for (const Chain &chain : chains)
    if (llvm::none_of(chain.getStreams(),
                      std::mem_fn(&Chain::Stream::isGlobal)))
      for (const Chain::Link &link : chain.getLinks())
        if (!link.isFold)
          writers[link.op] = {&chain, link.write.stream};
  for (Operation *copy : llvm::make_filter_range(loneCopies, Chain::isCopyOut))
    expectCopy(copy);

  kernel->walk([&](AccessOpInterface op) {
    if (llvm::any_of(op.getAccesses(), [&](const Access &access) {
          return mustAsk(access.getView(), access.writes());
        }))
      op->setAttr(kSettlesAttr, UnitAttr::get(op.getContext()));
  });
}

void Mirrors::deferCopies(const DeadStores &stores, ArrayRef<Chain> chains,
                          ArrayRef<Operation *> loneCopies) {
  DenseSet<Owner> read;
  for (const Chain &chain : chains)
    for (auto [index, stream] : llvm::enumerate(chain.getStreams()))
      if (!stream.isGlobal() && chain.loads(index))
        read.insert(owners.find(stream.view));

  // A chain need not store what it has only copied, if the source stays.
  auto copies = llvm::filter_to_vector(loneCopies, Chain::isCopyIn);
  for (const Chain &chain : chains)
    for (const Chain::Link &link : chain.getLinks())
      if (Chain::isCopyIn(link.op) && !chain.writesGlobal() &&
          stores.findReader(link) && !chain.loads(link.write.stream) &&
          llvm::count_if(chain.getLinks(), [&](const Chain::Link &other) {
            return other.write.stream == link.write.stream;
          }) == 1)
        copies.push_back(link.op);

  for (Operation *copy : copies) {
    const Value target = copy->getOperand(0);
    if (!read.contains(owners.find(target)))
      continue;
    copy->setAttr(kDeferredAttr, UnitAttr::get(copy->getContext()));
    mirrored.insert(owners.findRoot(target));
  }
}

/// The last op in `op`, or `op` itself, that touches a tensor of `owner`.
Operation *Mirrors::findLastUser(Operation *op, Owner owner) const {
  Operation *last = nullptr;
  op->walk([&](AccessOpInterface inner) {
    for (const Access &access : inner.getAccesses())
      if (isa<LocalType>(access.getView().getType()) &&
          owners.find(access.getView()) == owner)
        last = inner;
  });
  return last;
}

/// Lists the ops that compute `value` after `point`, operands first. Fails
/// unless all of them could run before it.
static LogicalResult findHoisted(Value value, Operation *point,
                                 SetVector<Operation *> &ops, int &budget) {
  Operation *op = value.getDefiningOp();
  Operation *outer = op ? point->getBlock()->findAncestorOpInBlock(*op) : op;
  if (!outer || outer->isBeforeInBlock(point) || ops.contains(op))
    return success();
  if (!isPure(op) || op->getNumRegions() != 0 || --budget < 0)
    return failure();
  for (const Value operand : op->getOperands())
    if (failed(findHoisted(operand, point, ops, budget)))
      return failure();
  ops.insert(op);
  return success();
}

void Mirrors::expectCopy(Operation *copy) {
  const Value source = copy->getOperand(1);
  const Owner owner = owners.find(source);
  SmallVector<Value> needed(copy->getOperands().take_front(4));

  // Goes back to the producer, and out of at most one branch.
  scf::IfOp branch;
  Operation *point = copy, *user = nullptr;
  while (!user) {
    if (!point->getPrevNode()) {
      if (branch || !(branch = dyn_cast<scf::IfOp>(point->getParentOp())))
        return;
      needed.push_back(branch.getCondition());
      point = branch;
      continue;
    }
    point = point->getPrevNode();
    if (touchesGlobal(point))
      return;
    user = findLastUser(point, owner);
  }
  const auto [chain, stream] = writers.lookup(user);
  if (!chain || chain->getFold() ||
      owners.find(chain->getStreams()[stream].view) != owner)
    return;

  // Only the last of many turns over the same bytes would count.
  auto loop = user->getParentOfType<LoopLikeOpInterface>();
  if (loop && point->isAncestor(loop) &&
      loop.isDefinedOutsideOfLoop(chain->getStreams()[stream].getAddress()))
    return;

  SetVector<Operation *> hoisted;
  int budget = kMaxHoistedOps;
  for (const Value value : needed)
    if (failed(findHoisted(value, point, hoisted, budget)))
      return;
  ImplicitLocOpBuilder builder(copy->getLoc(), point);
  IRMapping early;
  for (Operation *op : hoisted)
    builder.clone(*op, early);

  Expr bytes(builder, early.lookupOrDefault(needed[3]));
  if (isa<DataCopyOp>(copy))
    bytes = bytes & -asc_abi::kBlockBytes;
  if (branch) {
    const Expr condition(builder, early.lookupOrDefault(needed.back()));
    bytes = copy->getBlock() == branch.thenBlock() ? condition.select(bytes, 0)
                                                   : condition.select(0, bytes);
  }
  ExpectCopyOp::create(builder, early.lookupOrDefault(needed[0]),
                       early.lookupOrDefault(source), bytes);

  builder.setInsertionPoint(copy);
  const Expr isDone(builder, CompleteCopyOp::create(builder));
  auto unless =
      scf::IfOp::create(builder, isDone == 0, /*withElseRegion=*/false);
  copy->moveBefore(unless.thenYield());
  earlyStreams[chain] = stream;
  mirrored.insert(owners.findRoot(source));
}

bool Mirrors::mustAsk(Value view, bool writes) const {
  if (isa<GlobalType>(view.getType()))
    return writes && !mirrored.empty();
  if (!isa<LocalType>(view.getType()))
    return false;
  const Owner root = owners.findRoot(view);
  return llvm::any_of(
      mirrored, [&](Owner other) { return owners.mayShareBytes(root, other); });
}

bool Mirrors::isDeferred(Operation *copy) {
  return copy->hasAttr(kDeferredAttr);
}

std::optional<unsigned> Mirrors::findEarlyStream(const Chain &chain) const {
  const auto found = earlyStreams.find(&chain);
  return found == earlyStreams.end() ? std::nullopt
                                     : std::optional(found->second);
}

void cpu::emitWithMirrors(OpEmitter &emitter,
                          function_ref<void(OpEmitter &)> lowering) {
  Operation *op = emitter.getOp();
  if (!op->hasAttr(kSettlesAttr))
    return lowering(emitter);

  const Accesses accesses = cast<AccessOpInterface>(op).getAccesses();
  const auto settleAndRun = [&] {
    for (const Access &access : accesses) {
      if (!isa<LocalType>(access.getView().getType()) &&
          !(isTensor(access.getView()) && access.writes()))
        continue;
      const Span span = emitter.getFootprint().getSpan(access);
      emitter.callRuntime(
          "asc_rt_settle",
          {emitter.advance(emitter.getAddress(*access.operand), span.offset),
           span.bytes});
    }
    lowering(emitter);
  };
  if (!op->hasAttr(kDeferredAttr))
    return settleAndRun();

  const Expr bytes = emitter.getFootprint().evaluate(accesses[1].rowBytes);
  const Expr needsPadding = bytes % asc_abi::kBlockBytes != 0;
  emitter.when(needsPadding, settleAndRun);
  emitter.when(~needsPadding, [&] {
    emitter.callRuntime("asc_rt_defer_copy",
                        {emitter.getAddress(*accesses[0].operand),
                         emitter.getAddress(*accesses[1].operand), bytes});
  });
}
