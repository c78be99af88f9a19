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

#include "dialect/IR/CastOps.h"
#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/MemoryOps.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/IR/ValueOps.h"
#include "dialect/Transforms/Lifetimes.h"
#include "dialect/Transforms/MemoryReport.h"
#include "dialect/Transforms/Passes.h"
#include "dialect/Utils/Expr.h"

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
  /// The tensors `doubled` get two buffers.
  explicit Planner(func::FuncOp kernel, ArrayRef<ReserveOp> doubled = {});

  int64_t getOffset(ReserveOp op) const { return offsets.at(getId(op)); }
  int64_t getBytes() const { return peakBytes; }
  /// The tensors that are alive when the most memory is taken.
  SmallVector<BufferUse> getPeak() const;

private:
  static int64_t getId(ReserveOp op) { return op.getIdAttr().getInt(); }
  BufferUse getUse(ReserveOp op) const {
    return {op.getLoc(), op.getName(), doubled.contains(op) ? 2 : 1,
            op.getBytes()};
  }

  void place(ReserveOp op, LiveSet &live);
  void visit(Region &region, LiveSet &live);
  void visit(Operation &op, LiveSet &live);

  DenseSet<Operation *> doubled;
  DenseMap<int64_t, int64_t> offsets;
  int64_t peakBytes = 0;
  LiveSet peak;
};

/// What the rest of a kernel leaves of UB.
struct Room {
  explicit Room(func::FuncOp kernel);

  /// At most, for all that constants show.
  int64_t bytes = asc_abi::kUbBytes;
  /// What can be taken without a change to what the kernel does.
  int64_t spare = asc_abi::kUbScratchOffset;
};

struct PlanMemory : asc::impl::PlanMemoryPassBase<PlanMemory> {
  using Base::Base;
  void runOnOperation() override;
};

} // namespace

Planner::Planner(func::FuncOp kernel, ArrayRef<ReserveOp> doubled)
    : doubled(doubled.begin(), doubled.end()) {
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
  const int64_t bytes = getUse(op).getTotal();
  int64_t offset = 0;
  for (const auto &[key, other] : live) {
    if (offset + bytes <= key.first)
      break;
    offset = std::max(offset, key.first + getUse(other).getTotal());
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
  return llvm::map_to_vector(llvm::make_second_range(peak),
                             [&](ReserveOp op) { return getUse(op); });
}

Room::Room(func::FuncOp kernel) {
  bool usesScratchArea = false, usesFreeScratch = false, isKnown = true;
  int64_t piped = 0;
  kernel.walk([&](Operation *op) {
    usesScratchArea |= isa<AddDeqReluOp, FillCmpMaskOp>(op);
    usesFreeScratch |= isa<PipeTopOp>(op);
    if (auto view = dyn_cast<LocalOp>(op))
      isKnown &= !isZeroInteger(view.getAllocation());
    if (const std::optional<BufferUse> use = getConstantBuffers(*op))
      piped += use->getTotal();
    auto queue = dyn_cast<InitQueueOp>(op);
    if (takesUb(*op))
      isKnown &= getConstantBuffers(*op) &&
                 (!queue || getConstantIntValue(queue.getNum())) &&
                 !op->getParentOfType<LoopLikeOpInterface>();
    isKnown &= !isa<PlaceTensorOp>(op);
  });
  bytes = (usesScratchArea ? asc_abi::kUbScratchOffset : bytes) - piped;
  // How much scratch a library call needs is not known, so it keeps half.
  spare = isKnown ? (spare - piped) / (usesFreeScratch ? 2 : 1) : 0;
}

/// As many of the smallest tensors in loops as `spare` has two buffers for.
static SmallVector<ReserveOp> chooseDoubled(func::FuncOp kernel,
                                            int64_t spare) {
  SmallVector<ReserveOp> chosen;
  for (Lifetime &lifetime : Lifetime::findAll(kernel)) {
    if (spare <= 0 || !lifetime.isSharedByPipes())
      continue;
    lifetime.sinkIntoLoop();
    if (lifetime.getReserve()->getParentOfType<LoopLikeOpInterface>())
      chosen.push_back(lifetime.getReserve());
  }
  llvm::sort(chosen, [](ReserveOp a, ReserveOp b) {
    return std::pair(a.getBytes(), a.getId()) <
           std::pair(b.getBytes(), b.getId());
  });
  while (!chosen.empty() && Planner(kernel, chosen).getBytes() > spare)
    chosen.truncate(chosen.size() * 3 / 4);
  return chosen;
}

static void shortenLives(func::FuncOp kernel) {
  for (Lifetime &lifetime : Lifetime::findAll(kernel)) {
    lifetime.sinkIntoLoop();
    lifetime.shrink();
  }
}

/// Has the tensors `doubled` take their two buffers in turn.
static void alternate(ArrayRef<ReserveOp> doubled) {
  DenseMap<Block *, Value> slots;
  for (ReserveOp reserve : doubled) {
    auto builder = ImplicitLocOpBuilder::atBlockBegin(reserve.getLoc(),
                                                      reserve->getBlock());
    Value &slot = slots[reserve->getBlock()];
    if (!slot)
      slot = NextSlotOp::create(builder);
    builder.setInsertionPointAfter(reserve);
    const uint64_t pitch =
        llvm::alignTo(reserve.getBytes(), asc_abi::kBlockBytes);
    reserve.replaceAllUsesWith(
        Value(Expr(builder, slot) * pitch + *reserve.getPlacedAt()));
    reserve.setBytes(2 * pitch);
  }
}

void PlanMemory::runOnOperation() {
  func::FuncOp kernel = getOperation();
  const Room room(kernel);
  SmallVector<ReserveOp> doubled;
  // Either change needs sync that the user cannot know of.
  if (!kernel->hasAttr(kManualSyncAttr)) {
    if (Planner(kernel).getBytes() > room.bytes)
      shortenLives(kernel);
    else if (doubleBuffer)
      doubled = chooseDoubled(kernel, room.spare);
  }

  const Planner planner(kernel, doubled);
  if (planner.getBytes() > asc_abi::kUbBytes) {
    emitOutOfMemory(kernel, planner.getBytes(), asc_abi::kUbBytes,
                    planner.getPeak());
    return signalPassFailure();
  }
  kernel.walk([&](ReserveOp op) { op.setPlacedAt(planner.getOffset(op)); });
  alternate(doubled);

  auto builder = OpBuilder::atBlockBegin(&kernel.front());
  kernel.walk([&](Operation *op) {
    auto reserve = dyn_cast<ReserveOp>(op);
    if (reserve || isa<AutomaticBytesOp>(op))
      op->replaceAllUsesWith(arith::ConstantIntOp::create(
          builder, op->getLoc(),
          reserve ? *reserve.getPlacedAt() : planner.getBytes(), 64));
  });
  kernel->setAttr(AscDialect::kAutomaticBytesAttr,
                  builder.getI64IntegerAttr(planner.getBytes()));
}
