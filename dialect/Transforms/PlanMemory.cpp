//===- PlanMemory.cpp - Places automatic tensors --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lifetimes follow C++ scopes, so they nest and none crosses a loop's back
// edge. One forward walk therefore sees every pair of tensors that are alive
// together, and first fit wastes nothing.
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/MemoryOps.h"
#include "dialect/Transforms/MemoryReport.h"
#include "dialect/Transforms/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

#include <map>

namespace mlir::asc {
#define GEN_PASS_DEF_PLANMEMORYPASS
#include "dialect/Transforms/Passes.h.inc"
} // namespace mlir::asc

using namespace mlir;
using namespace mlir::asc;

namespace {

/// The tensors that may be alive, by offset and id.
using LiveSet = std::map<std::pair<int64_t, int64_t>, ReserveOp>;

class Planner {
public:
  explicit Planner(func::FuncOp kernel);

  int64_t getOffset(ReserveOp op) const { return offsets.at(getId(op)); }
  int64_t getBytes() const { return peakBytes; }
  /// The tensors that are alive when the most memory is taken.
  SmallVector<BufferUse> getPeak() const;

private:
  static int64_t getId(ReserveOp op) { return op.getIdAttr().getInt(); }
  static BufferUse getUse(ReserveOp op) {
    return {op.getLoc(), op.getName(), 1, op.getBytes()};
  }

  void place(ReserveOp op, LiveSet &live);
  void visit(Region &region, LiveSet &live);
  void visit(Operation &op, LiveSet &live);

  DenseMap<int64_t, int64_t> offsets;
  int64_t peakBytes = 0;
  LiveSet peak;
};

struct PlanMemory : asc::impl::PlanMemoryPassBase<PlanMemory> {
  void runOnOperation() override;
};

} // namespace

Planner::Planner(func::FuncOp kernel) {
  DenseSet<int64_t> released;
  kernel.walk([&](ReleaseOp op) {
    if (const std::optional<int64_t> id = getConstantIntValue(op.getId()))
      released.insert(*id);
  });

  // A tensor whose end is hidden, as when its object stays in memory, keeps its
  // place for the whole kernel.
  LiveSet live;
  kernel.walk([&](ReserveOp op) {
    if (!released.contains(getId(op)))
      place(op, live);
  });
  visit(kernel.getBody(), live);
}

void Planner::place(ReserveOp op, LiveSet &live) {
  if (offsets.contains(getId(op)))
    return;
  const int64_t bytes = getUse(op).bytes;
  int64_t offset = 0;
  for (const auto &[key, other] : live) {
    if (offset + bytes <= key.first)
      break;
    offset = std::max(offset, key.first + getUse(other).bytes);
  }
  offsets[getId(op)] = offset;
  live[{offset, getId(op)}] = op;
  if (offset + bytes <= peakBytes)
    return;
  peakBytes = offset + bytes;
  if (peakBytes > asc_abi::kUbBytes)
    peak = live;
}

void Planner::visit(Region &region, LiveSet &live) {
  for (Operation &op : region.getOps())
    visit(op, live);
}

void Planner::visit(Operation &op, LiveSet &live) {
  if (auto reserve = dyn_cast<ReserveOp>(op))
    return place(reserve, live);
  if (auto release = dyn_cast<ReleaseOp>(op)) {
    if (const std::optional<int64_t> id = getConstantIntValue(release.getId()))
      live.erase({offsets.lookup(*id), *id});
    return;
  }
  if (isa<scf::WhileOp>(op)) {
    visit(op.getRegion(0), live);
    LiveSet inBody = live;
    return visit(op.getRegion(1), inBody);
  }
  if (op.getNumRegions() == 0)
    return;

  // Any one region runs, or of an `scf.for` perhaps none.
  LiveSet after = isa<LoopLikeOpInterface>(op) ? live : LiveSet();
  for (Region &region : op.getRegions()) {
    LiveSet inRegion = live;
    visit(region, inRegion);
    after.merge(inRegion);
  }
  live = std::move(after);
}

SmallVector<BufferUse> Planner::getPeak() const {
  return llvm::map_to_vector(llvm::make_second_range(peak), getUse);
}

void PlanMemory::runOnOperation() {
  func::FuncOp kernel = getOperation();
  const Planner planner(kernel);
  if (planner.getBytes() > asc_abi::kUbBytes) {
    emitOutOfMemory(kernel, planner.getBytes(), asc_abi::kUbBytes,
                    planner.getPeak());
    return signalPassFailure();
  }

  OpBuilder builder(kernel);
  const auto resolve = [&](Operation *op, int64_t value) {
    builder.setInsertionPoint(op);
    op->replaceAllUsesWith(
        arith::ConstantIntOp::create(builder, op->getLoc(), value, 64));
  };
  kernel.walk([&](Operation *op) {
    if (auto reserve = dyn_cast<ReserveOp>(op)) {
      reserve.setPlacedAt(planner.getOffset(reserve));
      resolve(op, planner.getOffset(reserve));
    } else if (isa<AutomaticBytesOp>(op)) {
      resolve(op, planner.getBytes());
    }
  });
  kernel->setAttr(AscDialect::kAutomaticBytesAttr,
                  builder.getI64IntegerAttr(planner.getBytes()));
}
