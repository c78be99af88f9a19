//===- InsertSync.cpp - Adds the sync that program order needs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CooperateOps.h"
#include "dialect/Transforms/Passes.h"
#include "dialect/Transforms/Sync/Plan.h"
#include "dialect/Transforms/Sync/ScalarCode.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::asc {
#define GEN_PASS_DEF_INSERTSYNCPASS
#include "dialect/Transforms/Passes.h.inc"
} // namespace mlir::asc

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::sync;
using Key = Pending::Key;

static constexpr int64_t kCacheLineBytes = 64;

namespace {

/// Turns a plan into ops.
class Inserter {
public:
  Inserter(func::FuncOp kernel, const Facts &facts, const EventIds &ids)
      : kernel(kernel), facts(facts), ids(ids),
        builder(kernel.getLoc(), kernel.getContext()) {}

  void insert(const Plan &plan);

private:
  /// The addresses that some accesses have spanned since a pipe last waited for
  /// them, as two variables.
  struct Hull {
    Value begin, end;
  };

  Expr getInt(int64_t number) {
    return Expr::constant(builder, builder.getI64Type(), number);
  }
  void moveBefore(Operation *op) {
    builder.setInsertionPoint(op);
    builder.setLoc(op->getLoc());
  }
  /// Marks `op` as a part of the current sync.
  void mark(Operation *op) {
    op->setAttr(kInsertedAttr, builder.getI64IntegerAttr(syncCount));
  }
  Value makeVariable(int64_t initial) {
    return sync::makeVariable(builder, kernel, initial);
  }
  Expr load(Value variable) { return sync::load(builder, variable); }

  void insertEdge(Edge edge);
  void insertExchange();
  void insertCarried(const Plan::Carried &flag);
  void expandSlot(NextSlotOp op);
  Hull &getHull(const Key &earlier, Pipe waiter);
  std::pair<Expr, Expr> getBounds(const Touch &touch);
  void insertGuard(ArrayRef<Plan::Guard> guards);
  void widenHulls(const Touch &touch);

  func::FuncOp kernel;
  const Facts &facts;
  const EventIds &ids;
  ImplicitLocOpBuilder builder;
  int64_t syncCount = 0;
  std::map<Key, llvm::SmallMapVector<Pipe, Hull, 2>> hulls;
};

struct InsertSync : asc::impl::InsertSyncPassBase<InsertSync> {
  void runOnOperation() override {
    const func::FuncOp kernel = getOperation();
    const Facts facts(kernel);
    EventIds ids(kernel);
    const Plan plan =
        makePlan(kernel, facts, ids, kernel->hasAttr(kManualSyncAttr));
    Inserter(kernel, facts, ids).insert(plan);
  }
};

} // namespace

void Inserter::insertEdge(Edge edge) {
  if (edge.from == edge.to)
    return mark(PipeBarrierOp::create(builder, edge.to));
  const std::optional<int64_t> id = ids.findShared(edge);
  if (!id)
    return mark(PipeBarrierOp::create(builder, Pipe::ALL));
  const Value value = getInt(*id);
  mark(SetFlagOp::create(builder, value, *edge.findEvent()));
  mark(WaitFlagOp::create(builder, value, *edge.findEvent()));
}

void Inserter::insertExchange() {
  for (const Edge edge : {Plan::kExchange, Plan::kExchange.reversed()}) {
    ++syncCount;
    const Value id = getInt(*ids.findShared(edge));
    mark(SetFlagOp::create(builder, id, *edge.findEvent()));
    auto wait = WaitFlagOp::create(builder, id, *edge.findEvent());
    mark(wait);
    builder.setInsertionPoint(wait);
  }
}

void Inserter::insertCarried(const Plan::Carried &flag) {
  ++syncCount;
  const Event event = *flag.edge.findEvent();
  moveBefore(flag.before);
  const Value id = Expr(builder, flag.slot->getResult(0)) + flag.id;
  mark(WaitFlagOp::create(builder, id, event));
  builder.setInsertionPoint(flag.slot->getBlock()->getTerminator());
  mark(SetFlagOp::create(builder, id, event));

  // Both buffers are free at first, and no flag may be left set.
  Operation *loop = getOutermostLoop(flag.slot);
  for (const int64_t either : {flag.id + 1, flag.id}) {
    builder.setInsertionPoint(loop);
    const Value value = getInt(either);
    mark(SetFlagOp::create(builder, value, event));
    builder.setInsertionPointAfter(loop);
    mark(WaitFlagOp::create(builder, value, event));
  }
}

void Inserter::expandSlot(NextSlotOp op) {
  moveBefore(op);
  const Value variable = makeVariable(0);
  const Expr slot = load(variable);
  LLVM::StoreOp::create(builder, slot ^ 1, variable);
  op.replaceAllUsesWith(Value(slot));
  op.erase();
}

Inserter::Hull &Inserter::getHull(const Key &earlier, Pipe waiter) {
  Hull &hull =
      hulls[{earlier.memoryRange, earlier.pipe, earlier.writes}][waiter];
  if (!hull.begin)
    hull = {makeVariable(INT64_MAX), makeVariable(0)};
  return hull;
}

std::pair<Expr, Expr> Inserter::getBounds(const Touch &touch) {
  const auto [begin, end] = getAddresses(
      builder, touch.access, [](OpOperand &operand) { return operand.get(); });
  if (touch.key.pipe != Pipe::S)
    return {begin, end};
  // Wherever the lines begin: in host memory, the checker counts them from the
  // kernel's argument.
  return {begin - (kCacheLineBytes - 1), end + (kCacheLineBytes - 1)};
}

/// `guards` are those of one access against those of one pipe.
void Inserter::insertGuard(ArrayRef<Plan::Guard> guards) {
  const Touch &touch = guards.front().touch;
  const Edge edge = {guards.front().earlier.pipe, touch.key.pipe};
  moveBefore(touch.access.operand->getOwner());
  const auto [begin, end] = getBounds(touch);
  Expr overlaps = Expr::constant(builder, builder.getI1Type(), 0);
  bool isCached = false;
  for (const Plan::Guard &guard : guards) {
    const Hull hull = getHull(guard.earlier, edge.to);
    const Expr startsBefore = begin < load(hull.end);
    overlaps = overlaps | (startsBefore & (load(hull.begin) < end));
    isCached |= guard.earlier.place == Pending::Place::Cached;
  }

  auto branch = scf::IfOp::create(builder, overlaps, /*withElseRegion=*/false);
  builder.setInsertionPoint(branch.thenYield());
  ++syncCount;
  if (isCached) {
    mark(DataCacheCleanAndInvalidOp::create(builder, touch.access.getView(),
                                            /*entire_type=*/1, /*dcci_dst=*/2));
    mark(DataSyncBarrierOp::create(builder, /*memory=*/1));
  }
  insertEdge(edge);
  for (const Plan::Guard &guard : guards) {
    const Hull hull = getHull(guard.earlier, edge.to);
    LLVM::StoreOp::create(builder, getInt(INT64_MAX), hull.begin);
    LLVM::StoreOp::create(builder, getInt(0), hull.end);
  }
}

void Inserter::widenHulls(const Touch &touch) {
  const auto found = hulls.find(touch.key);
  if (found == hulls.end())
    return;
  moveBefore(touch.access.operand->getOwner());
  const auto [begin, end] = getBounds(touch);
  for (const auto &[waiter, hull] : found->second) {
    LLVM::StoreOp::create(builder, load(hull.begin).min(begin), hull.begin);
    LLVM::StoreOp::create(builder, load(hull.end).max(end), hull.end);
  }
}

void Inserter::insert(const Plan &plan) {
  SmallVector<Operation *> ops;
  kernel.walk([&](Operation *op) { ops.push_back(op); });
  for (const Plan::Carried &flag : plan.carried)
    insertCarried(flag);
  for (Operation *op : ops) {
    moveBefore(op);
    if (plan.exchanges.contains(op)) {
      insertExchange();
      moveBefore(op);
    }
    for (const Edge edge : plan.edges.lookup(op)) {
      ++syncCount;
      insertEdge(edge);
    }
  }

  llvm::MapVector<std::pair<OpOperand *, Pipe>, SmallVector<Plan::Guard, 1>>
      guards;
  for (const Plan::Guard &guard : plan.guards)
    guards[{guard.touch.access.operand, guard.earlier.pipe}].push_back(guard);
  for (const auto &[key, ofOnePipe] : guards)
    insertGuard(ofOnePipe);
  for (Operation *op : ops)
    for (const Touch &touch : facts.getTouches(op))
      widenHulls(touch);

  for (Operation *op : ops) {
    if (auto slot = dyn_cast<NextSlotOp>(op))
      expandSlot(slot);
    else if (isa<EnterCallOp, LeaveCallOp>(op))
      op->erase();
  }
}
