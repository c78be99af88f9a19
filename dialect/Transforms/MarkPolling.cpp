//===- MarkPolling.cpp - Lets polling loops take turns --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Analysis/PollingLoop.h"
#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/ValueOps.h"
#include "dialect/Transforms/Passes.h"
#include "dialect/Utils/Expr.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"

namespace mlir::asc {
#define GEN_PASS_DEF_MARKPOLLINGPASS
#include "dialect/Transforms/Passes.h.inc"
} // namespace mlir::asc

using namespace mlir;
using namespace mlir::asc;
using Kind = PollingLoop::Kind;

/// FNV's: odd, so that no change of an input is lost.
static constexpr int64_t kHashFactor = 0x100000001b3;

/// Mixes `value` into the hash at `slot`.
static void observe(ImplicitLocOpBuilder &builder, Value slot, Value value) {
  const Type i64 = builder.getI64Type();
  if (auto view = value.getDefiningOp<GlobalOp>())
    value = view->getOperand(0);
  if (isa<LLVM::LLVMPointerType>(value.getType()))
    value = LLVM::PtrToIntOp::create(builder, i64, value);
  if (!value.getType().isIntOrFloat())
    return;
  const Expr hash(builder, LLVM::LoadOp::create(builder, i64, slot));
  const Expr bits = Expr(builder, value).toBits().toUnsigned(64);
  LLVM::StoreOp::create(builder, ((hash * kHashFactor) ^ bits) * kHashFactor,
                        slot);
}

/// Has each turn tell a hash of the values that it starts with, and of those
/// that the turn before has read.
static void instrument(CFGLoop &loop, const PollingLoop &polling,
                       int64_t number) {
  Block *header = loop.getHeader();
  // The loop's own branch has the line of its `while` or `for`.
  ImplicitLocOpBuilder builder(header->getTerminator()->getLoc(),
                               header->getParent()->getContext());
  builder.setInsertionPointToStart(&header->getParent()->front());
  const Type i64 = builder.getI64Type();
  const Value seed = Expr::constant(builder, i64, 1);
  const Type pointer = builder.getType<LLVM::LLVMPointerType>();
  const Value slot = LLVM::AllocaOp::create(builder, pointer, i64, seed);
  const Value entries = LLVM::AllocaOp::create(builder, pointer, i64, seed);
  LLVM::StoreOp::create(builder, seed, entries);

  // Entering the loop anew is progress, so give each entry its own hashes.
  for (Block *before : header->getPredecessors()) {
    if (loop.contains(before))
      continue;
    builder.setInsertionPoint(before->getTerminator());
    const Expr next =
        Expr(builder, LLVM::LoadOp::create(builder, i64, entries)) +
        kHashFactor;
    LLVM::StoreOp::create(builder, next, entries);
    LLVM::StoreOp::create(builder, next * kHashFactor, slot);
  }

  builder.setInsertionPointToStart(header);
  for (const Value input : polling.getInputs())
    if (isa<BlockArgument>(input))
      observe(builder, slot, input);
  PollOp::create(builder, LLVM::LoadOp::create(builder, i64, slot), number,
                 polling.getKind() == Kind::OnlyWaits);
  LLVM::StoreOp::create(builder, LLVM::LoadOp::create(builder, i64, entries),
                        slot);

  for (const Value input : polling.getInputs()) {
    if (isa<BlockArgument>(input))
      continue;
    builder.setInsertionPointAfterValue(input);
    observe(builder, slot, input);
  }
}

/// Whether `a` and `b` are computed alike from the same values.
static bool isSame(Value a, Value b, int depth = 8) {
  if (a == b)
    return true;
  Operation *left = a.getDefiningOp(), *right = b.getDefiningOp();
  return depth > 0 && left && right && isMemoryEffectFree(left) &&
         OperationEquivalence::isEquivalentTo(
             left, right,
             [&](Value x, Value y) { return success(isSame(x, y, depth - 1)); },
             nullptr, OperationEquivalence::IgnoreLocations);
}

/// Whether `op` is a turn of `poll` that stands outside its loop.
static bool readsAlike(Operation *op, Operation *poll) {
  if (op->getName() != poll->getName())
    return false;
  if (op->getLoc() == poll->getLoc())
    return true;
  // Copies may put what they read in different places.
  return op->getNumOperands() == poll->getNumOperands() &&
         llvm::all_of_zip(op->getOperands(), poll->getOperands(),
                          [](Value a, Value b) {
                            return isa<LocalType>(a.getType()) || isSame(a, b);
                          });
}

/// The read that decides whether the loop at `header` is entered at all.
static Operation *findFirstPoll(Operation *poll, Block *header,
                                DominanceInfo &dominance) {
  // The block with that read, and those that prepare the loop.
  constexpr int kBlocksBefore = 3;
  DominanceInfoNode *node = dominance.getNode(header)->getIDom();
  for (int i = 0; node && i < kBlocksBefore; ++i, node = node->getIDom())
    for (Operation &op : llvm::reverse(*node->getBlock())) {
      if (op.hasTrait<Cooperates>())
        return nullptr;
      if (readsAlike(&op, poll))
        return &op;
    }
  return nullptr;
}

/// Tells the checker which reads are meant to race with other cores' writes.
static void markPolls(CFGLoop &loop, const PollingLoop &polling,
                      DominanceInfo &dominance) {
  for (Operation *poll : polling.getPolls())
    for (Operation *op :
         {poll, findFirstPoll(poll, loop.getHeader(), dominance)})
      if (op)
        op->setAttr(kPollingAttr, UnitAttr::get(op->getContext()));
}

using Found = std::vector<std::pair<CFGLoop *, PollingLoop>>;

static void findPolling(CFGLoop &loop, bool isInWait, Found &found) {
  PollingLoop polling(loop);
  const Kind kind = polling.getKind();
  const bool waits = kind == Kind::MayWait || kind == Kind::OnlyWaits;
  // A scan within a wait would make that wait look like progress.
  if (waits || (kind == Kind::Bounded && !isInWait))
    found.emplace_back(&loop, std::move(polling));
  for (CFGLoop *inner : loop)
    findPolling(*inner, isInWait || waits, found);
}

namespace {
struct MarkPolling : asc::impl::MarkPollingPassBase<MarkPolling> {
  void runOnOperation() override {
    Region &body = getOperation().getBody();
    if (body.empty() || body.hasOneBlock())
      return;
    const CFGLoopInfo loops(getAnalysis<DominanceInfo>().getDomTree(&body));
    Found found;
    for (CFGLoop *loop : loops)
      findPolling(*loop, /*isInWait=*/false, found);
    for (const auto &[loop, polling] : found)
      markPolls(*loop, polling, getAnalysis<DominanceInfo>());
    // Only now, as the hash's stores would count as writes of the loop.
    for (auto [number, entry] : llvm::enumerate(found))
      instrument(*entry.first, entry.second, static_cast<int64_t>(number));
  }
};
} // namespace
