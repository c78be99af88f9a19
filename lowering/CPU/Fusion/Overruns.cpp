//===- Overruns.cpp - Accesses that run on into another buffer ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Overruns.h"

#include "dialect/IR/ValueOps.h"
#include "dialect/Utils/Pointers.h"
#include "lowering/CPU/Fusion/UpperBounds.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

namespace {

/// Its methods give null for what cannot be known ahead.
class OverrunTest {
public:
  OverrunTest(Operation *point, const Owners &owners)
      : bounds(point), builder(bounds.getBuilder()), owners(owners) {}

  Expr build(ArrayRef<Access> accesses);

private:
  Expr boundOperand(OpOperand &operand, ArrayRef<RangedOperand> ranges);
  Expr boundEnd(const Access &access);
  Expr boundStart(Value offset, Value base);
  Expr mayOverrun(const Access &access);

  UpperBounds bounds;
  ImplicitLocOpBuilder &builder;
  const Owners &owners;
};

} // namespace

/// What to take for `operand` so that its op reaches furthest.
Expr OverrunTest::boundOperand(OpOperand &operand,
                               ArrayRef<RangedOperand> ranges) {
  const Value value = operand.get();
  if (auto repeats = dyn_cast<RepeatsOp>(operand.getOwner())) {
    const bool isMask = &operand == &repeats.getMaskHighMutable() ||
                        (&operand == &repeats.getMaskLowMutable() &&
                         !matchPattern(repeats.getCounter(), m_One()));
    if (isMask || &operand == &repeats.getCounterMutable())
      return bounds.buildExact(value);
  }
  const Expr bound = bounds.buildBound(value);
  // Beyond its range, an operand faults or wraps.
  for (const RangedOperand &ranged : ranges)
    if (ranged.operand == &operand && ranged.range.low >= 0 &&
        ranged.range.high < UpperBounds::kUnbounded && bound)
      return bound.min(ranged.range.high);
  return bound;
}

/// How far `access` may reach from the start of its view.
Expr OverrunTest::boundEnd(const Access &access) {
  Operation *op = access.operand->getOwner();
  const SmallVector<RangedOperand> ranges =
      getRangedOperands(cast<BuiltinOpInterface>(op));
  bool isKnown = true;
  const Footprint footprint(builder, op, [&](OpOperand &operand) -> Value {
    const Expr bound = boundOperand(operand, ranges);
    isKnown &= bool(bound);
    return bound ? bound : Expr::constant(builder, operand.get().getType(), 0);
  });
  const Span span = footprint.getSpan(access);
  return isKnown ? span.offset + span.bytes : Expr();
}

/// How far `offset` may lie above `base`.
Expr OverrunTest::boundStart(Value offset, Value base) {
  Expr start = Expr::constant(builder, builder.getI64Type(), 0);
  while (offset != base) {
    auto sum = offset.getDefiningOp<arith::AddIOp>();
    const Expr step = sum ? bounds.buildBound(sum.getRhs()) : Expr();
    if (!step)
      return {};
    start = start + step;
    offset = sum.getLhs();
  }
  return start;
}

Expr OverrunTest::mayOverrun(const Access &access) {
  auto view = access.getView().getDefiningOp<LocalOp>();
  const Expr end = boundEnd(access);
  const Owner owner = owners.find(view);
  Expr start, size;
  if (auto id = dyn_cast<Attribute>(owner)) {
    ReserveOp reserve = owners.findReserve(id);
    if (!reserve || !reserve.getPlacedAt())
      return {};
    // Folding has merged the tensor's address with constant offsets in it.
    auto [varying, fixed] = splitOffset(view.getOffset());
    if (fixed < *reserve.getPlacedAt())
      return {};
    size = Expr::constant(builder, builder.getI64Type(), reserve.getBytes());
    start = varying ? bounds.buildBound(varying) : size.like(0);
    if (start)
      start = start + (fixed - *reserve.getPlacedAt());
  } else {
    Operation *maker = cast<Operation *>(owner);
    auto queue = dyn_cast<InitQueueOp>(maker);
    size = bounds.buildExact(queue ? queue.getLen()
                                   : cast<InitBufferOp>(maker).getLen());
    start = boundStart(view.getOffset(),
                       view.getAllocation().getDefiningOp()->getResult(0));
  }
  if (!start || !end || !size)
    return {};
  const Expr rounded =
      (size + (asc_abi::kBlockBytes - 1)) & -asc_abi::kBlockBytes;
  return (start + end).isAboveUnsigned(rounded);
}

Expr OverrunTest::build(ArrayRef<Access> accesses) {
  Expr result = Expr::constant(builder, builder.getI1Type(), 0);
  for (const Access &access : accesses) {
    const Expr overruns = mayOverrun(access);
    if (!overruns)
      return result.like(1);
    result = result | overruns;
  }
  return result;
}

/// The last op that runs at most once, and before or around all of `ops`. They
/// are in the order of the source.
static Operation *findPoint(func::FuncOp kernel, ArrayRef<Operation *> ops) {
  Block *block = &kernel.front();
  while (true) {
    Operation *point = block->findAncestorOpInBlock(*ops.front());
    auto branch = dyn_cast<scf::IfOp>(point);
    if (!branch)
      return point;
    block = branch.getThenRegion().isAncestor(ops.front()->getParentRegion())
                ? branch.thenBlock()
                : branch.elseBlock();
    if (!block->findAncestorOpInBlock(*ops.back()))
      return point;
  }
}

Value cpu::buildMayOverrun(func::FuncOp kernel, const Owners &owners,
                           ArrayRef<Chain> chains) {
  DenseSet<Operation *> chained;
  for (const Chain &chain : chains)
    for (const Chain::Link &link : chain.getLinks())
      chained.insert(link.op);

  SmallVector<Operation *> ops;
  SmallVector<Access> accesses;
  kernel.walk([&](AccessOpInterface op) {
    const bool isChained = chained.contains(op);
    if (isChained)
      ops.push_back(op);
    for (const Access &access : op.getAccesses()) {
      if (!isa<LocalType>(access.getView().getType()) ||
          (access.effect == Effect::Write && !isChained))
        continue;
      const Owner owner = owners.find(access.getView());
      if (owner && !Owners::isPrivate(owner))
        accesses.push_back(access);
    }
  });

  Operation *point = findPoint(kernel, ops);
  Operation *before = point->getPrevNode();
  const Value result = OverrunTest(point, owners).build(accesses);
  // Most of each footprint has folded, or was not needed.
  for (Operation *op = point->getPrevNode(); op != before;) {
    Operation *built = std::exchange(op, op->getPrevNode());
    if (built->use_empty() && built != result.getDefiningOp())
      built->erase();
  }
  return result;
}
