//===- Reductions.cpp - Reductions ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ReduceOps.h"
#include "lowering/CPU/Drivers.h"
#include "lowering/CPU/Math.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// The one number that changes no sum, not even -0.
static constexpr double kSumNeutral = -0.0;

/// Adds widened values as the device adds values of type `element`.
static Expr addAs(Type element, Expr lhs, Expr rhs) {
  return widen(narrow(lhs + rhs, element));
}

/// The sum of widened `lanes`, as a tree of adjacent pairs.
static Expr sumTree(OpEmitter &emitter, Expr lanes, Type element) {
  while (cast<VectorType>(lanes.getType()).getNumElements() > 1) {
    auto pairs = vector::DeinterleaveOp::create(emitter, lanes);
    lanes = addAs(element, emitter.wrap(pairs.getRes1()),
                  emitter.wrap(pairs.getRes2()));
  }
  return lanes.apply<vector::ExtractOp>(int64_t{0});
}

static Expr sumRepeatsInOrder(OpEmitter &emitter, const Access &source) {
  const Type element = getElementType(source.getView());
  const Expr neutral =
      Expr::constant(emitter, emitter.getF32Type(), kSumNeutral);
  const Exprs sum = forEachRepeat(
      emitter, source, widen, kSumNeutral, neutral,
      [&](Expr, Expr lanes, ArrayRef<Expr> carried) -> Exprs {
        return {addAs(element, carried[0], sumTree(emitter, lanes, element))};
      });
  return narrow(sum[0], element);
}

/// Leaves the sum of each repeat in `scratch`, and sums those in place.
static Expr sumRepeatsAsTree(OpEmitter &emitter, const Access &source,
                             Value scratch) {
  const Type element = getElementType(source.getView());
  const int64_t bytes = getElementBytes(source.getView());
  const int64_t lanes = emitter.getRepeats().lanes;
  const auto storeSum = [&](Expr index, Expr terms) {
    const Expr sum = narrow(sumTree(emitter, terms, element), element);
    emitter.store(sum, emitter.advance(scratch, index * bytes));
  };
  forEachRepeat(emitter, source, widen, kSumNeutral, {},
                [&](Expr repeat, Expr terms, ArrayRef<Expr>) {
                  storeSum(repeat, terms);
                  return Exprs();
                });

  // UB holds fewer than 64^3 sums, so three levels leave one.
  const auto sumLevel = [&](Expr, ArrayRef<Expr> carried) -> Exprs {
    const Expr count = carried[0];
    const Expr groups = (count + (lanes - 1)) / lanes;
    emitter.loop((count > 1).select(groups, 0), [&](Expr group) {
      const Expr first = group * lanes;
      const Expr terms = widen(loadLanes(
          emitter, element, lanes, emitter.advance(scratch, first * bytes)));
      storeSum(group,
               enableFirst(count - first, lanes).select(terms, kSumNeutral));
    });
    return {groups};
  };
  emitter.loop(emitter.getInt(3), emitter.getRepeats().count, sumLevel);
  return emitter.load(element, scratch);
}

static void emitSum(ReduceSumOp op, OpEmitter &emitter) {
  const Access source = op.getAccesses()[1];
  emitter.when(emitter.getRepeats().count > 0, [&] {
    const Value scratch = emitter.getAddress(op.getSharedTmpBufferMutable());
    const Expr sum = emitter.getRepeats().elements
                         ? sumRepeatsInOrder(emitter, source)
                         : sumRepeatsAsTree(emitter, source, scratch);
    emitter.store(sum, emitter.getAddress(op.getDstMutable()));
  });
}

/// Between a float's bits and an integer that orders as the float does.
static Expr flipNegative(Expr bits) {
  const unsigned width = bits.getBitWidth();
  return bits ^ (bits >> (width - 1)).shiftRightUnsigned(1);
}

/// An integer that orders as `x` does, and is greatest for NaN.
static Expr getOrderKey(Expr x) {
  const Expr bits = x.toBits();
  const int64_t greatest = llvm::maxIntN(bits.getBitWidth());
  const APFloat infinity =
      APFloat::getInf(cast<FloatType>(x.getElementType()).getFloatSemantics());
  const Expr isNaN =
      (bits & greatest) > infinity.bitcastToAPInt().getZExtValue();
  return isNaN.select(greatest, flipNegative(bits));
}

static void emitMax(ReduceMaxOp op, OpEmitter &emitter) {
  const Access source = op.getAccesses()[1];
  const unsigned width = getElementBits(op.getSrc());
  const int64_t lanes = emitter.getRepeats().lanes;
  const int64_t neutral = llvm::minIntN(width);
  const auto reduceKeys = [&](Expr initial, RepeatFunction function) {
    return forEachRepeat(emitter, source, getOrderKey, neutral, initial,
                         function)[0];
  };

  emitter.when(emitter.getRepeats().count > 0, [&] {
    const Type keys = VectorType::get(lanes, emitter.getIntegerType(width));
    const Expr greatestByLane =
        reduceKeys(Expr::constant(emitter, keys, neutral),
                   [](Expr, Expr next, ArrayRef<Expr> best) -> Exprs {
                     return {best[0].max(next)};
                   });
    const Expr greatest = emitter.wrap(vector::ReductionOp::create(
        emitter, vector::CombiningKind::MAXSI, greatestByLane));

    // The destination may overlap the source, so write only after the search.
    const Value dst = emitter.getAddress(op.getDstMutable());
    emitter.when(emitter.get(op.getCalIndexMutable()), [&] {
      const Expr index = reduceKeys(
          emitter.getInt(INT64_MAX),
          [&](Expr repeat, Expr next, ArrayRef<Expr> lowest) -> Exprs {
            const Expr hits = packBits(next == greatest);
            const Expr lane =
                hits.apply<math::CountTrailingZerosOp>().toUnsigned(64);
            const Expr found = lowest[0].min(repeat * lanes + lane);
            return {(hits != 0).select(found, lowest[0])};
          });
      emitter.store(index.toUnsigned(width), emitter.advance(dst, width / 8));
    });
    emitter.store(flipNegative(greatest), dst);
  });
}

void cpu::addReductionLowerings(Lowerings &lowerings) {
  lowerings.add<ReduceSumOp>(emitSum);
  lowerings.add<ReduceMaxOp>(emitMax);
}
