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
// An early return or an `else if` nests all that follows one level deeper, and
// many passes walk up that nest from each op. So a piece that is deep runs
// after the piece that leads to it, not within it.
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/Dialect.h"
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
/// A piece whose regions nest this deep stays out of the pieces around it.
static constexpr unsigned kDeepNesting = 48;

using Blocks = SetVector<Block *>;

namespace {

/// Blocks that are entered only through `head`.
struct Piece {
  Block *head;
  Blocks blocks;
  /// The deep blocks that `head` dominates, and that are to follow the piece.
  Blocks followers;
  /// The piece's values that those use.
  SmallVector<Value> escaping;
};

class Structurer {
public:
  explicit Structurer(Region &body) : body(body) {}

  LogicalResult run();

private:
  void unifyReturns();
  std::optional<Piece> choosePiece(Block *head, ArrayRef<Block *> subtree);
  bool isOutside(const Piece &piece, OpOperand &use) const;
  SmallVector<Value> findEscaping(const Piece &piece) const;
  SmallVector<Block *> returnFromExits(const Piece &piece,
                                       const Blocks &targets);
  LogicalResult collapse(const Piece &piece);

  Region &body;
  /// The only block that returns.
  Block *exit = nullptr;
  /// Stays right for the blocks that are left, as a piece's head stays.
  DominanceInfo dominance;
  DenseSet<Block *> deep;
};

struct StructureInPieces
    : PassWrapper<StructureInPieces, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StructureInPieces)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<scf::SCFDialect, ub::UBDialect>();
  }
  void runOnOperation() override {
    Region &body = getOperation().getBody();
    if (llvm::hasNItemsOrMore(body, 2 * kPieceBlocks) &&
        failed(Structurer(body).run()))
      signalPassFailure();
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

static bool nestsAtLeast(Block &block, unsigned depth) {
  return depth == 0 || llvm::any_of(block, [&](Operation &op) {
           return llvm::any_of(op.getRegions(), [&](Region &region) {
             return !region.empty() && nestsAtLeast(region.front(), depth - 1);
           });
         });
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

bool Structurer::isOutside(const Piece &piece, OpOperand &use) const {
  return !piece.blocks.contains(
      body.findAncestorBlockInRegion(*use.getOwner()->getBlock()));
}

SmallVector<Value> Structurer::findEscaping(const Piece &piece) const {
  SmallVector<Value> escaping;
  const auto add = [&](ValueRange values) {
    for (const Value value : values)
      if (llvm::any_of(value.getUses(),
                       [&](OpOperand &use) { return isOutside(piece, use); }))
        escaping.push_back(value);
  };
  for (Block *block : piece.blocks) {
    add(block->getArguments());
    for (Operation &op : *block)
      add(op.getResults());
  }
  return escaping;
}

std::optional<Piece> Structurer::choosePiece(Block *head,
                                             ArrayRef<Block *> subtree) {
  if (subtree.size() < kPieceBlocks)
    return std::nullopt;
  const Piece whole = {head, Blocks(llvm::from_range, subtree), {}, {}};
  Piece piece = {head, {}, {}, {}};
  for (Block *block : subtree)
    (deep.contains(block) ? piece.followers : piece.blocks).insert(block);
  if (piece.blocks.size() <
      (getTargets(whole.blocks).size() > 1 ? kMaxPieceBlocks : kPieceBlocks))
    return std::nullopt;
  if (piece.followers.empty() ||
      llvm::any_of(getTargets(piece.followers),
                   [&](Block *block) { return piece.blocks.contains(block); }))
    return whole;
  // Tensors and extents cannot pass through control flow.
  piece.escaping = findEscaping(piece);
  return llvm::any_of(piece.escaping,
                      [](Value value) {
                        return isa<asc::AscDialect>(
                            value.getType().getDialect());
                      })
             ? whole
             : piece;
}

/// Leads each edge out of `piece` to a new block. That returns the index of the
/// edge's target, the arguments of every target, and the escaping values.
SmallVector<Block *> Structurer::returnFromExits(const Piece &piece,
                                                 const Blocks &targets) {
  SmallVector<Block *> exits;
  for (Block *block : piece.blocks) {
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
      for (Value value : piece.escaping)
        results.push_back(
            piece.followers.contains(*target) &&
                    dominance.dominates(value.getParentBlock(), block)
                ? value
                : ub::PoisonOp::create(builder, value.getType()));
      func::ReturnOp::create(builder, results);
      operands.erase(0, operands.size());
      edge.set(exits.back());
    }
  }
  return exits;
}

/// Makes the head the piece's only block.
LogicalResult Structurer::collapse(const Piece &piece) {
  Block *head = piece.head;
  Blocks targets = getTargets(piece.blocks);
  // An endless loop has none, but its block must end somehow.
  if (targets.empty())
    targets.insert(exit);
  ImplicitLocOpBuilder builder(head->getTerminator()->getLoc(),
                               body.getContext());
  SmallVector<Type> types = {builder.getI32Type()};
  for (Block *target : targets)
    llvm::append_range(types, target->getArgumentTypes());
  llvm::append_range(types, ValueRange(piece.escaping).getTypes());
  SmallVector<std::pair<OpOperand *, size_t>> outerUses;
  for (const auto [index, value] : llvm::enumerate(piece.escaping))
    for (OpOperand &use : value.getUses())
      if (isOutside(piece, use))
        outerUses.emplace_back(&use,
                               types.size() - piece.escaping.size() + index);
  SmallVector<Block *> blocks = returnFromExits(piece, targets);

  // The piece's loops may lead back to the head's code, which moves.
  Block *start = head->splitBlock(head->begin());
  for (BlockArgument argument : head->getArguments())
    argument.replaceAllUsesWith(
        start->addArgument(argument.getType(), argument.getLoc()));
  for (BlockOperand &edge : llvm::make_early_inc_range(head->getUses()))
    if (Block *source = edge.getOwner()->getBlock();
        source == start || piece.blocks.contains(source))
      edge.set(start);
  for (Block *block : piece.blocks)
    blocks.push_back(block == head ? start : block);

  OwningOpRef<func::FuncOp> scratch = func::FuncOp::create(
      builder, "piece", builder.getFunctionType({}, types));
  Block *entry = scratch->addEntryBlock();
  builder.setInsertionPointToStart(entry);
  cf::BranchOp::create(builder, start, head->getArguments());
  for (Block *block : blocks)
    block->moveBefore(&scratch->getBody(), scratch->getBody().end());
  ControlFlowToSCFTransformation transformation;
  DominanceInfo inner;
  if (failed(transformCFGToSCF(scratch->getBody(), transformation, inner)))
    return failure();
  head->getOperations().splice(head->end(), entry->getOperations());

  Operation *end = head->getTerminator();
  for (const auto &[use, index] : outerUses)
    use->set(end->getOperand(index));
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
    if (const std::optional<Piece> piece = choosePiece(head, subtree)) {
      for (Block *block : piece->blocks)
        deep.erase(block);
      if (failed(collapse(*piece)))
        return failure();
      subtree = {head};
      llvm::append_range(subtree, piece->followers);
      if (nestsAtLeast(*head, kDeepNesting))
        deep.insert(head);
    }
    subtrees[head] = std::move(subtree);
  }
  if (exit->hasNoPredecessors())
    exit->erase();
  return success();
}

std::unique_ptr<Pass> asc_plugin::createStructureInPiecesPass() {
  return std::make_unique<StructureInPieces>();
}
