//===- Plan.cpp - Decides where a kernel needs sync -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Transforms/Sync/Plan.h"

#include "dialect/Transforms/Sync/Cube.h"
#include "dialect/Transforms/Sync/Effects.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::sync;
using Key = Pending::Key;
using Place = Pending::Place;

/// Trying a kernel without each of its syncs takes their number times that of
/// its ops. This bounds the product.
static constexpr size_t kMaxPruningWork = 20000;

namespace {

/// Walks the kernel again and again, until what is pending at the start of each
/// loop is stable and no access is left without its sync.
class Planner {
public:
  Planner(Operation *kernel, const Facts &facts, EventIds &ids, bool onlyCalls)
      : kernel(kernel), facts(facts), ids(ids), onlyCalls(onlyCalls) {}

  Plan run();

private:
  using Hazards = SmallVector<Pending::Entries::value_type *>;

  /// Returns false if a sync is missing, after adding some if `mayAdd`.
  bool settle();
  void prune();
  void precedePrefetches();

  void visit(Block &block, Pending &state);
  void visit(Operation *op, Pending &state);
  void visitLoop(Operation *loop, Pending &state);
  void visitAccesses(Operation *op, Pending &state);
  void applyPlan(Operation *op, bool mayAwait, Pending &state) const;
  void await(const Plan::Carried &flag, Pending &state) const;
  void order(Edge edge, Pending &state) const;

  Hazards findHazards(Operation *op, Pending &state) const;
  bool addCarried(Operation *op, const Hazards &hazards, Pending &state);
  void addEdge(Operation *op, Hazards hazards, Pending &state);
  void addEdge(Operation *before, Edge edge, Pending &state);
  Operation *findEarliestPoint(Operation *op, const Key &hazard) const;

  Operation *kernel;
  const Facts &facts;
  EventIds &ids;
  bool onlyCalls;
  Plan plan;

  bool mayAdd = true;
  bool isMissing = false, isGrowing = false;
  size_t visitedOps = 0;
  /// The ops that have just had a sync put before them.
  DenseSet<Operation *> preceded;
  /// By loop: what is pending at the end of its turns.
  DenseMap<Operation *, Pending> backEdges;
};

} // namespace

Operation *sync::getOutermostLoop(Operation *op) {
  while (Operation *loop = op->getParentOfType<LoopLikeOpInterface>())
    op = loop;
  return op;
}

static Pipe getPipe(Operation *op) {
  return cast<AccessOpInterface>(op).getIssuePipe();
}

void Planner::order(Edge edge, Pending &state) const {
  if (edge.from == edge.to || ids.findShared(edge))
    state.order(edge);
  else
    state.drain();
}

void Planner::await(const Plan::Carried &flag, Pending &state) const {
  for (auto &[key, entry] : state.entries)
    if (key.place == Place::EarlierTurn &&
        facts.getMemoryRange(key.memoryRange).root == flag.slot->getResult(0) &&
        (entry.sealedBy & toSet(flag.edge.from)))
      Pending::inform(key, entry, flag.edge.to);
}

Planner::Hazards Planner::findHazards(Operation *op, Pending &state) const {
  Hazards hazards;
  const PipeSet pipe = toSet(getPipe(op));
  for (auto &pending : state.entries) {
    const Key &key = pending.first;
    if ((pending.second.unaware & pipe) &&
        facts.getMemoryRange(key.memoryRange).kind !=
            MemoryRange::Kind::Global &&
        llvm::any_of(facts.getTouches(op), [&](const Touch &touch) {
          return mayConflict(facts, state, touch, key);
        }))
      hazards.push_back(&pending);
  }
  return hazards;
}

/// Of the pipes that have made the hazards, the one that covers the most. A
/// barrier comes last, since a flag also orders more.
template <class Hazards, class Covering>
static Pipe chooseSource(const Hazards &hazards, Pipe waiter,
                         Covering getCovering) {
  const auto getScore = [&](const auto *candidate) {
    const Pipe pipe = candidate->first.pipe;
    return std::pair(llvm::count_if(hazards,
                                    [&](const auto *hazard) {
                                      return getCovering(*hazard) & toSet(pipe);
                                    }),
                     pipe != waiter);
  };
  return (*llvm::max_element(hazards,
                             [&](const auto *a, const auto *b) {
                               return getScore(a) < getScore(b);
                             }))
      ->first.pipe;
}

bool Planner::addCarried(Operation *op, const Hazards &hazards,
                         Pending &state) {
  Value slot;
  const Hazards earlier = llvm::filter_to_vector(hazards, [&](auto *hazard) {
    Value root = facts.getMemoryRange(hazard->first.memoryRange).root;
    if (!slot && hazard->first.place == Place::EarlierTurn &&
        root.getParentBlock()->findAncestorOpInBlock(*op))
      slot = root;
    return hazard->first.place == Place::EarlierTurn && root == slot;
  });
  if (earlier.empty())
    return false;
  const Pipe waiter = getPipe(op);
  const Edge edge = {
      chooseSource(earlier, waiter,
                   [](const auto &hazard) { return hazard.second.sealedBy; }),
      waiter};
  if (edge.from == waiter)
    return false;

  Operation *before = slot.getParentBlock()->findAncestorOpInBlock(*op);
  if (before->isBeforeInBlock(slot.getDefiningOp()))
    return false;
  auto *flag = llvm::find_if(plan.carried, [&](Plan::Carried &other) {
    return other.slot.getResult() == slot && other.edge == edge;
  });
  if (flag != plan.carried.end()) {
    if (!before->isBeforeInBlock(flag->before))
      return false;
    flag->before = before;
  } else if (const auto id = ids.takePair(edge, getOutermostLoop(op))) {
    flag = &plan.carried.emplace_back(
        Plan::Carried{slot.getDefiningOp<NextSlotOp>(), edge, *id, before});
  } else {
    return false;
  }
  preceded.insert(before);
  await(*flag, state);
  return true;
}

/// Sync against what came before a loop can go before it too.
Operation *Planner::findEarliestPoint(Operation *op, const Key &hazard) const {
  while (Operation *loop = op->getParentOfType<LoopLikeOpInterface>()) {
    if (facts.isMadeIn(loop, hazard))
      break;
    op = loop;
  }
  return op;
}

void Planner::addEdge(Operation *before, Edge edge, Pending &state) {
  plan.edges[before].push_back(edge);
  preceded.insert(before);
  order(edge, state);
}

void Planner::addEdge(Operation *op, Hazards hazards, Pending &state) {
  // The innermost point first, as its sync may serve the other hazards too.
  Operation *point = nullptr;
  for (const auto *hazard : hazards) {
    Operation *earliest = findEarliestPoint(op, hazard->first);
    if (!point || point->isAncestor(earliest))
      point = earliest;
  }
  llvm::erase_if(hazards, [&](const auto *hazard) {
    return findEarliestPoint(op, hazard->first) != point;
  });
  const Pipe waiter = getPipe(op);
  const Edge edge = {chooseSource(hazards, waiter,
                                  [](const auto &hazard) {
                                    return Pending::getCovering(hazard.first,
                                                                hazard.second);
                                  }),
                     waiter};
  addEdge(llvm::is_contained(plan.edges.lookup(point), edge) ? op : point, edge,
          state);
}

void Planner::visitAccesses(Operation *op, Pending &state) {
  for (Hazards hazards; !(hazards = findHazards(op, state)).empty();) {
    isMissing = true;
    if (!mayAdd)
      break;
    if (!addCarried(op, hazards, state))
      addEdge(op, hazards, state);
  }
  const ArrayRef<Touch> touches = facts.getTouches(op);
  for (const Touch &touch : touches)
    if (facts.getMemoryRange(touch.key.memoryRange).kind ==
        MemoryRange::Kind::Global)
      for (const auto &[key, entry] : state.entries)
        if ((entry.unaware & toSet(touch.key.pipe)) &&
            mayConflict(facts, state, touch, key))
          plan.guards.push_back({touch, key});
  for (const Touch &touch : touches)
    record(facts, touch, state);
  if (isSelfOrdering(op))
    state.order({Pipe::M, Pipe::M});
}

void Planner::visitLoop(Operation *loop, Pending &state) {
  if (const auto found = backEdges.find(loop); found != backEdges.end())
    state.join(found->second);
  state.forget(facts.getVaryingFlags(loop));
  if (isa<scf::WhileOp>(loop))
    visit(loop->getRegion(0).front(), state);
  Pending inTurn = state;
  visit(loop->getRegions().back().front(), inTurn);
  leaveLoopSlices(facts, loop, /*forGood=*/false, inTurn);
  leaveLoopSlices(facts, loop, /*forGood=*/true, state);
  const auto [found, isNew] = backEdges.try_emplace(loop, inTurn);
  isGrowing |= isNew || found->second.join(inTurn);
}

void Planner::visit(Operation *op, Pending &state) {
  ++visitedOps;
  if (isa<LoopLikeOpInterface>(op))
    return visitLoop(op, state);
  if (op->getNumRegions() != 0) {
    const Pending before = state;
    for (Region &region : op->getRegions()) {
      Pending inRegion = before;
      if (!region.empty())
        visit(region.front(), inRegion);
      if (region.getRegionNumber() == 0)
        state = std::move(inRegion);
      else
        state.join(inRegion);
    }
    return;
  }

  if (onlyCalls && isa<EnterCallOp>(op)) {
    ++state.callDepth;
  } else if (onlyCalls && isa<LeaveCallOp>(op) && --state.callDepth == 0) {
    // The user takes the whole call for a vector op. No flag helps with what
    // is in the cache.
    if (llvm::any_of(state.entries, [](const auto &pending) {
          return pending.first.pipe == Pipe::S &&
                 pending.first.place != Place::Cached &&
                 (pending.second.unaware & toSet(Pipe::V));
        })) {
      isMissing = true;
      if (mayAdd)
        addEdge(op, {Pipe::S, Pipe::V}, state);
    }
    state.entries.clear();
  } else if (!applySync(facts, op, state) && isa<AccessOpInterface>(op) &&
             (!onlyCalls || state.callDepth > 0)) {
    visitAccesses(op, state);
  }
}

void Planner::applyPlan(Operation *op, bool mayAwait, Pending &state) const {
  if (mayAwait)
    for (const Plan::Carried &flag : plan.carried)
      if (flag.before == op)
        await(flag, state);
  if (plan.exchanges.contains(op))
    state.exchange(Plan::kExchange);
  for (const Edge edge : plan.edges.lookup(op))
    order(edge, state);
}

void Planner::visit(Block &block, Pending &state) {
  SmallVector<Value, 1> slots;
  for (Operation &op : block) {
    if (auto slot = dyn_cast<NextSlotOp>(op))
      slots.push_back(slot);
    const std::optional<Pending> before =
        op.getNumRegions() != 0 ? std::optional(state) : std::nullopt;
    applyPlan(&op, !slots.empty(), state);
    visit(&op, state);
    // Sync that an inner op has put before this one holds on all its paths.
    if (preceded.erase(&op) && before) {
      state = *before;
      op.walk([&](Operation *inner) { backEdges.erase(inner); });
      applyPlan(&op, !slots.empty(), state);
      visit(&op, state);
    }
  }
  for (const Value slot : slots)
    endTurn(facts, slot, state);
}

bool Planner::settle() {
  // What was pending before the last sync was added may no longer be.
  backEdges.clear();
  isMissing = false;
  do {
    isGrowing = false;
    visitedOps = 0;
    plan.guards.clear();
    Pending state;
    visit(kernel->getRegion(0).front(), state);
  } while (isGrowing && !isMissing);
  return !isMissing;
}

/// A sync that was added early may have become needless by later ones.
void Planner::prune() {
  if (plan.edges.size() * visitedOps > kMaxPruningWork)
    return;
  mayAdd = false;
  for (auto &[op, edges] : plan.edges) {
    for (size_t index = edges.size(); index-- > 0;) {
      const Edge edge = edges[index];
      edges.erase(edges.begin() + index);
      if (!settle())
        edges.insert(edges.begin() + index, edge);
    }
  }
  settle();
}

void Planner::precedePrefetches() {
  if (!ids.findShared(Plan::kExchange) ||
      !ids.findShared(Plan::kExchange.reversed()))
    return;
  kernel->walk([&](Operation *op) {
    for (const Touch &touch : facts.getTouches(op)) {
      if (!touch.isAhead)
        continue;
      Value slot = facts.getMemoryRange(touch.key.memoryRange).root;
      plan.exchanges.insert(slot.getParentBlock()->findAncestorOpInBlock(*op));
    }
  });
}

Plan Planner::run() {
  precedePrefetches();
  while (!settle()) {
  }
  prune();
  return std::move(plan);
}

Plan sync::makePlan(Operation *kernel, const Facts &facts, EventIds &ids,
                    bool onlyCalls) {
  return Planner(kernel, facts, ids, onlyCalls).run();
}
