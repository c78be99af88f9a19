//===- Lifetimes.cpp - Narrows the lives of automatic tensors -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Transforms/Lifetimes.h"

#include "dialect/Analysis/Footprint.h"
#include "dialect/IR/CompareOps.h"
#include "dialect/IR/ValueOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;

SmallVector<Lifetime, 0> Lifetime::findAll(Operation *kernel) {
  llvm::MapVector<int64_t, SmallVector<Operation *, 2>> byId;
  kernel->walk([&](Operation *op) {
    if (auto reserve = dyn_cast<ReserveOp>(op))
      byId[reserve.getIdAttr().getInt()].push_back(op);
    else if (auto release = dyn_cast<ReleaseOp>(op))
      byId[getConstantIntValue(release.getId()).value_or(0)].push_back(op);
  });
  SmallVector<Lifetime, 0> all;
  for (const auto &[id, ops] : byId) {
    if (ops.size() != 2 || !isa<ReserveOp>(ops[0]) || !isa<ReleaseOp>(ops[1]) ||
        ops[0]->getBlock() != ops[1]->getBlock())
      continue;
    Lifetime lifetime(cast<ReserveOp>(ops[0]), cast<ReleaseOp>(ops[1]));
    if (succeeded(lifetime.findUsers()))
      all.push_back(std::move(lifetime));
  }
  return all;
}

LogicalResult Lifetime::findUsers() {
  SetVector<Value> addresses;
  addresses.insert(reserve);
  const auto addAddresses = [&](ValueRange values) {
    for (const Value value : values)
      if (value.getType().isInteger(64) || value.getType().isInteger(32) ||
          isa<LocalType>(value.getType()))
        addresses.insert(value);
  };
  for (size_t index = 0; index < addresses.size(); ++index) {
    const Value address = addresses[index];
    for (Operation *user : address.getUsers()) {
      Operation *owner =
          user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user;
      if (!reserve->getBlock()->findAncestorOpInBlock(*owner))
        return failure();
      users.insert(user);
      if (isa<LocalType>(address.getType()) || isa<FillCmpMaskOp>(user))
        continue;
      // In memory, an address cannot be followed.
      if (isa<AccessOpInterface>(user))
        return failure();
      addAddresses(owner->getResults());
      for (Region &region : owner->getRegions())
        if (!region.empty())
          addAddresses(region.getArguments());
    }
  }
  return success();
}

bool Lifetime::isSharedByPipes() const {
  llvm::SmallDenseSet<Pipe> pipes;
  for (Operation *user : users)
    if (auto access = dyn_cast<AccessOpInterface>(user))
      pipes.insert(access.getIssuePipe());
  return pipes.size() > 1 && llvm::any_of(pipes, [](Pipe pipe) {
           return pipe != Pipe::S && pipe != Pipe::V;
         });
}

/// Whether `op` writes all of the tensor that `reserve` makes, and reads none.
static bool overwrites(Operation *op, ReserveOp reserve,
                       const SetVector<Operation *> &users) {
  auto accessOp = dyn_cast<AccessOpInterface>(op);
  if (!accessOp)
    return false;
  const Accesses accesses = llvm::filter_to_vector<4>(
      accessOp.getAccesses(), [&](const Access &access) {
        return users.contains(access.getView().getDefiningOp());
      });
  if (accesses.size() != 1 || accesses[0].effect != Effect::Write)
    return false;
  const Access &write = accesses[0];
  const StaticFootprint footprint(op);
  const bool isDense = write.shape == Access::Shape::Rows
                           ? footprint.evaluate(write.rowCount) == 1
                           : bool(cast<VectorOpInterface>(op)
                                      .getExtent()
                                      .getDefiningOp<CountOp>());
  return isDense &&
         write.getView().getDefiningOp<LocalOp>().getOffset() == reserve &&
         footprint.getBytes(write) == reserve.getBytesAttr().getInt();
}

/// Of the ops in `block` that have an effect and use the tensor: the first and
/// the last.
static std::pair<Operation *, Operation *>
findEnds(Block *block, const SetVector<Operation *> &users) {
  Operation *first = nullptr, *last = nullptr;
  for (Operation *user : users) {
    if (!isa<AccessOpInterface>(user))
      continue;
    Operation *op = block->findAncestorOpInBlock(*user);
    first = !first || op->isBeforeInBlock(first) ? op : first;
    last = !last || last->isBeforeInBlock(op) ? op : last;
  }
  return {first, last};
}

void Lifetime::sinkIntoLoop() {
  if (users.empty())
    return;
  Block *common = users.front()->getBlock();
  for (Operation *user : users)
    while (!common->findAncestorOpInBlock(*user))
      common = common->getParentOp()->getBlock();
  Operation *loop =
      common->getTerminator()->getParentOfType<LoopLikeOpInterface>();
  Operation *first = findEnds(common, users).first;
  if (!loop || !reserve->getBlock()->findAncestorOpInBlock(*loop) || !first ||
      users.contains(common->getTerminator()) ||
      !overwrites(first, reserve, users))
    return;
  reserve->moveBefore(&common->front());
  release->moveBefore(common->getTerminator());
}

void Lifetime::shrink() {
  const auto [first, last] = findEnds(reserve->getBlock(), users);
  if (!first)
    return release->moveAfter(reserve);
  reserve->moveBefore(first);
  // A use after its end is the user's error, and stays one.
  if (last->isBeforeInBlock(release))
    release->moveAfter(last);
}
