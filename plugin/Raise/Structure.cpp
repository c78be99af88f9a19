//===- Structure.cpp - Structures long kernels piece by piece -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MLIR's lifting of branches to `scf` walks the rest of a function for each
// branch. So it is given subtrees of the dominator tree, from the leaves up,
// and each then is one block to the next.
//
// Each early return, `else if` or inner `if` then nests the rest one level
// deeper, and many passes walk up that nest from each op. So the outer levels
// of a deep nest are put in a row.
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/MemoryOps.h"
#include "plugin/Raise/Raise.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

/// A subtree of this many blocks is a piece if all its ways out lead to one
/// block. The result is then what MLIR would have made of the whole.
static constexpr size_t kPieceBlocks = 128;
/// A subtree of this many blocks is a piece in any case.
static constexpr size_t kMaxPieceBlocks = 512;
/// How many levels of a nest stay as they are. Analyses know less of the rest.
static constexpr unsigned kMaxNesting = 64;

using Blocks = SetVector<Block *>;

namespace {

class Structurer {
public:
  explicit Structurer(Region &body) : body(body) {}

  LogicalResult run();

private:
  void unifyReturns();
  SmallVector<Block *> returnFromExits(const Blocks &piece,
                                       const Blocks &targets);
  LogicalResult collapse(const Blocks &piece);

  Region &body;
  /// The only block that returns.
  Block *exit = nullptr;
};

class Unnester {
public:
  void run(Region &body);

private:
  unsigned measure(Region &region);
  Region *getDeepArm(Operation &op) const;
  scf::IfOp hoistDeepArm(scf::IfOp outer);

  /// How many levels of regions each region has, itself among them.
  DenseMap<Region *, unsigned> heights;
};

struct StructureInPieces
    : PassWrapper<StructureInPieces, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StructureInPieces)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<scf::SCFDialect, ub::UBDialect>();
  }
  void runOnOperation() override {
    Region &body = getOperation().getBody();
    if (!llvm::hasNItemsOrMore(body, 2 * kPieceBlocks))
      return;
    if (failed(Structurer(body).run()))
      return signalPassFailure();
    Unnester().run(body);
  }
};

} // namespace

/// The blocks outside of `blocks` that they branch to.
static Blocks getTargets(const Blocks &blocks) {
  Blocks targets;
  for (Block *block : blocks)
    for (Block *successor : block->getSuccessors())
      if (!blocks.contains(successor))
        targets.insert(successor);
  return targets;
}

static LogicalResult structure(Region &region) {
  ControlFlowToSCFTransformation transformation;
  DominanceInfo dominance;
  return transformCFGToSCF(region, transformation, dominance);
}

void Structurer::unifyReturns() {
  const auto returns = llvm::to_vector(body.getOps<func::ReturnOp>());
  OpBuilder builder(body.getContext());
  exit = builder.createBlock(&body, body.end());
  func::ReturnOp::create(builder, body.getLoc());
  for (func::ReturnOp op : returns) {
    builder.setInsertionPoint(op);
    cf::BranchOp::create(builder, op.getLoc(), exit);
    op.erase();
  }
}

/// Leads each edge out of `piece` to a new block. That returns the index of the
/// edge's target, and the arguments of every target.
SmallVector<Block *> Structurer::returnFromExits(const Blocks &piece,
                                                 const Blocks &targets) {
  SmallVector<Block *> exits;
  for (Block *block : piece) {
    auto branch = cast<BranchOpInterface>(block->getTerminator());
    for (BlockOperand &edge : branch->getBlockOperands()) {
      const auto *target = llvm::find(targets, edge.get());
      if (target == targets.end())
        continue;
      ImplicitLocOpBuilder builder(branch.getLoc(), branch.getContext());
      exits.push_back(builder.createBlock(&body, body.end()));
      SmallVector<Value> results = {
          arith::ConstantIntOp::create(builder, target - targets.begin(), 32)};
      SuccessorOperands operands =
          branch.getSuccessorOperands(edge.getOperandNumber());
      for (Block *other : targets)
        for (const BlockArgument argument : other->getArguments())
          results.push_back(
              other == *target
                  ? operands[argument.getArgNumber()]
                  : ub::PoisonOp::create(builder, argument.getType()));
      func::ReturnOp::create(builder, results);
      operands.erase(0, operands.size());
      edge.set(exits.back());
    }
  }
  return exits;
}

/// Makes the first block of `piece`, which dominates the others, its only one.
/// No value of theirs is used outside, but as the argument of a branch.
LogicalResult Structurer::collapse(const Blocks &piece) {
  Block *head = piece.front();
  Blocks targets = getTargets(piece);
  // An endless loop has none, but its block must end somehow.
  if (targets.empty())
    targets.insert(exit);
  ImplicitLocOpBuilder builder(head->getTerminator()->getLoc(),
                               body.getContext());
  SmallVector<Type> types = {builder.getI32Type()};
  for (Block *target : targets)
    llvm::append_range(types, target->getArgumentTypes());
  SmallVector<Block *> blocks = returnFromExits(piece, targets);

  // The piece's loops may lead back to the head's code, which moves.
  Block *start = head->splitBlock(head->begin());
  for (BlockArgument argument : head->getArguments())
    argument.replaceAllUsesWith(
        start->addArgument(argument.getType(), argument.getLoc()));
  for (BlockOperand &edge : llvm::make_early_inc_range(head->getUses()))
    if (Block *source = edge.getOwner()->getBlock();
        source == start || piece.contains(source))
      edge.set(start);
  for (Block *block : piece)
    blocks.push_back(block == head ? start : block);

  OwningOpRef<func::FuncOp> scratch = func::FuncOp::create(
      builder, "piece", builder.getFunctionType({}, types));
  Block *entry = scratch->addEntryBlock();
  builder.setInsertionPointToStart(entry);
  cf::BranchOp::create(builder, start, head->getArguments());
  for (Block *block : blocks)
    block->moveBefore(&scratch->getBody(), scratch->getBody().end());
  if (failed(structure(scratch->getBody())))
    return failure();
  head->getOperations().splice(head->end(), entry->getOperations());

  Operation *end = head->getTerminator();
  ValueRange rest = end->getOperands().drop_front();
  SmallVector<ValueRange> arguments;
  for (Block *target : targets) {
    arguments.push_back(rest.take_front(target->getNumArguments()));
    rest = rest.drop_front(target->getNumArguments());
  }
  builder.setInsertionPoint(end);
  if (targets.size() == 1)
    cf::BranchOp::create(builder, targets[0], arguments[0]);
  else
    cf::SwitchOp::create(builder, end->getOperand(0), targets[0], arguments[0],
                         llvm::to_vector(llvm::seq<int32_t>(1, targets.size())),
                         targets.getArrayRef().drop_front(),
                         ArrayRef(arguments).drop_front());
  end->erase();
  return success();
}

LogicalResult Structurer::run() {
  unifyReturns();
  DominanceInfo dominance;
  // Of each block whose parent in the tree is yet to come: what is left of its
  // subtree.
  DenseMap<Block *, SmallVector<Block *>> subtrees;
  for (const DominanceInfoNode *node :
       llvm::post_order(dominance.getRootNode(&body))) {
    Block *head = node->getBlock();
    if (head == exit || head->isEntryBlock())
      continue;
    SmallVector<Block *> subtree = {head};
    for (const DominanceInfoNode *child : node->children()) {
      subtree.append(subtrees[child->getBlock()]);
      subtrees.erase(child->getBlock());
    }
    if (subtree.size() >= kPieceBlocks) {
      const Blocks piece(llvm::from_range, subtree);
      if (piece.size() >= kMaxPieceBlocks || getTargets(piece).size() <= 1) {
        if (failed(collapse(piece)))
          return failure();
        subtree = {head};
      }
    }
    subtrees[head] = std::move(subtree);
  }
  if (exit->hasNoPredecessors())
    exit->erase();
  return structure(body);
}

unsigned Unnester::measure(Region &region) {
  unsigned height = 0;
  for (Operation &op : region.getOps())
    for (Region &nested : op.getRegions())
      height = std::max(height, measure(nested));
  return heights[&region] = height + 1;
}

/// The higher region of `op`, if it is an `scf.if` and that one is too high.
Region *Unnester::getDeepArm(Operation &op) const {
  if (!isa<scf::IfOp>(op))
    return nullptr;
  Region &arm = op.getRegion(heights.lookup(&op.getRegion(0)) <
                             heights.lookup(&op.getRegion(1)));
  return heights.lookup(&arm) > kMaxNesting ? &arm : nullptr;
}

/// Whether the `scf.if` that has `arm` takes it.
static Value isTaken(ImplicitLocOpBuilder &builder, Region &arm) {
  const Value condition = cast<scf::IfOp>(arm.getParentOp()).getCondition();
  if (arm.getRegionNumber() == 0)
    return condition;
  return arith::XOrIOp::create(builder, condition,
                               arith::ConstantIntOp::create(builder, 1, 1));
}

/// Moves `ops` into a new `scf.if` that yields `results`, or else poison.
static scf::IfOp guard(ImplicitLocOpBuilder &builder, Value condition,
                       ArrayRef<Operation *> ops, ValueRange results) {
  const auto poison = llvm::map_to_vector(results, [&](Value value) -> Value {
    return ub::PoisonOp::create(builder, value.getType());
  });
  auto branch = scf::IfOp::create(builder, results.getTypes(), condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (Operation *op : ops)
    op->moveBefore(branch.thenBlock(), branch.thenBlock()->end());
  const OpBuilder::InsertionGuard restore(builder);
  builder.setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(builder, results);
  builder.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(builder, poison);
  return branch;
}

/// Turns `if (a) { X; if (b) { Y } Z }`, where Y is deep, into
/// `if (a) { X } if (a && b) { Y } if (a) { if (b) {} Z }`. Returns the second
/// of those, or null if there is no such Y.
scf::IfOp Unnester::hoistDeepArm(scf::IfOp outer) {
  Region *outerArm = getDeepArm(*outer);
  if (!outerArm)
    return nullptr;
  Block &block = outerArm->front();
  const auto inner =
      llvm::find_if(block, [&](Operation &op) { return getDeepArm(op); });
  if (inner == block.end())
    return nullptr;
  Region &innerArm = *getDeepArm(*inner);

  SmallVector<Operation *> before;
  SmallVector<Value> escaping;
  int liveTensors = 0;
  for (Operation &op : llvm::make_range(block.begin(), inner)) {
    before.push_back(&op);
    liveTensors += isa<asc::ReserveOp>(op) - isa<asc::ReleaseOp>(op);
    for (const Value value : op.getResults())
      if (llvm::any_of(value.getUsers(), [&](Operation *user) {
            return !block.findAncestorOpInBlock(*user)->isBeforeInBlock(
                &*inner);
          }))
        escaping.push_back(value);
  }
  // The life of an automatic tensor would seem never to end, and views and
  // extents cannot pass through control flow.
  if (liveTensors > 0 || llvm::any_of(escaping, [](Value value) {
        return isa<asc::AscDialect>(value.getType().getDialect());
      }))
    return nullptr;

  ImplicitLocOpBuilder builder(inner->getLoc(), outer);
  const Value isOuterTaken = isTaken(builder, *outerArm);
  scf::IfOp first = guard(builder, isOuterTaken, before, escaping);
  for (auto [value, result] : llvm::zip(escaping, first.getResults()))
    value.replaceUsesWithIf(result, [&](OpOperand &use) {
      return !first->isAncestor(use.getOwner());
    });
  // Unlike `and`, this does not pass on poison.
  const Value isInnerTaken = isTaken(builder, innerArm);
  const Value areBothTaken =
      arith::SelectOp::create(builder, isOuterTaken, isInnerTaken,
                              arith::ConstantIntOp::create(builder, 0, 1));
  Operation *yield = innerArm.front().getTerminator();
  scf::IfOp second = guard(builder, areBothTaken,
                           llvm::to_vector(llvm::make_pointer_range(
                               innerArm.front().without_terminator())),
                           yield->getOperands());
  yield->setOperands(second.getResults());
  heights[&second.getThenRegion()] = std::exchange(heights[&innerArm], 1);
  return second;
}

void Unnester::run(Region &body) {
  measure(body);
  SmallVector<Operation *> pending = {body.getParentOp()};
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (auto branch = dyn_cast<scf::IfOp>(op))
      if (scf::IfOp hoisted = hoistDeepArm(branch))
        pending.push_back(hoisted);
    for (Region &region : op->getRegions())
      if (heights.lookup(&region) > kMaxNesting)
        llvm::append_range(pending, llvm::make_pointer_range(region.getOps()));
  }
}

std::unique_ptr<Pass> asc_plugin::createStructureInPiecesPass() {
  return std::make_unique<StructureInPieces>();
}
