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

/// Combines each `group` adjacent lanes into one, as a tree of adjacent pairs.
static Expr reduceGroups(OpEmitter &emitter, Expr lanes, int64_t group,
                         function_ref<Expr(Expr, Expr)> combine) {
  const auto combineChunks = [&](int64_t chunk, ArrayRef<int64_t> firsts,
                                 int64_t distance) {
    const auto pick = [&](int64_t shift) {
      SmallVector<int64_t> order;
      const int64_t count = cast<VectorType>(lanes.getType()).getNumElements();
      for (int64_t start = 0; start < count; start += chunk)
        for (const int64_t first : firsts)
          order.push_back(start + first + shift);
      return lanes.apply<vector::ShuffleOp>(Value(lanes), ArrayRef(order));
    };
    const Expr lhs = pick(0);
    lanes = combine(lhs, pick(distance));
  };
  // The same first three levels, in an order whose shuffles stay within the
  // 128-bit halves of a register until the last.
  if (group >= 8) {
    combineChunks(16, {0, 2, 8, 10, 4, 6, 12, 14}, 1);
    combineChunks(16, {0, 2, 8, 10, 4, 6, 12, 14}, 1);
    combineChunks(8, {0, 1, 2, 3}, 4);
    group /= 8;
  }
  for (; group > 1; group /= 2) {
    auto pairs = vector::DeinterleaveOp::create(emitter, lanes);
    lanes =
        combine(emitter.wrap(pairs.getRes1()), emitter.wrap(pairs.getRes2()));
  }
  return lanes;
}

static Expr sumGroups(OpEmitter &emitter, Expr lanes, int64_t group,
                      Type element) {
  return reduceGroups(emitter, lanes, group, [&](Expr lhs, Expr rhs) {
    return addAs(element, lhs, rhs);
  });
}

/// The sum of the widened `lanes` of a repeat.
static Expr sumTree(OpEmitter &emitter, Expr lanes, Type element) {
  return sumGroups(emitter, lanes, emitter.getRepeats().lanes, element)
      .apply<vector::ExtractOp>(int64_t{0});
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

static void emitWholeSum(WholeReduceSumOp op, OpEmitter &emitter) {
  const Accesses accesses = op.getAccesses();
  const Type element = getElementType(op.getSrc());
  forEachRepeat(emitter, accesses[1], widen, kSumNeutral, {},
                [&](Expr repeat, Expr terms, ArrayRef<Expr>) {
                  const Expr sum = sumTree(emitter, terms, element);
                  emitter.store(narrow(sum, element),
                                emitter.getRow(accesses[0], repeat));
                  return Exprs();
                });
}

/// Stores a repeat's `results`, one for each `group` lanes, except those of
/// groups in which MASK enables no lane.
static void storeGroups(OpEmitter &emitter, const Access &target, Expr repeat,
                        int64_t group, Expr results) {
  const Repeats &repeats = emitter.getRepeats();
  const auto findUsed = [&](const Repeats::Mask &mask) {
    const Expr bits =
        (mask.high.toUnsigned(128) << 64) | mask.low.toUnsigned(128);
    return reduceGroups(emitter, unpackBits(bits.toUnsigned(repeats.lanes)),
                        group, [](Expr lhs, Expr rhs) { return lhs | rhs; });
  };
  const Expr used = (repeat == repeats.count - 1)
                        .select(packBits(findUsed(repeats.lastMask)),
                                packBits(findUsed(repeats.mask)));
  const Value address = emitter.getRow(target, repeat);
  const Expr bits = results.toBits();
  const Expr old = emitter.load(bits.getType(), address);
  emitter.store(unpackBits(used).select(bits, old), address);
}

template <class Op>
static void emitGroupSum(Op op, OpEmitter &emitter) {
  const Accesses accesses = op.getAccesses();
  const Type element = getElementType(op.getSrc());
  const int64_t group = op.getGroupLanes();
  forEachRepeat(emitter, accesses[1], widen, kSumNeutral, {},
                [&](Expr repeat, Expr terms, ArrayRef<Expr>) {
                  const Expr sums = sumGroups(emitter, terms, group, element);
                  storeGroups(emitter, accesses[0], repeat, group,
                              narrow(sums, element));
                  return Exprs();
                });
}

namespace {

/// Turns the search for the greatest or the least float into one for the
/// greatest integer, its key. NaN has the greatest key, and a disabled lane the
/// least.
class Search {
public:
  Search(OpEmitter &emitter, const Access &source)
      : emitter(emitter), source(source),
        width(getElementBits(source.getView())),
        forLeast(isa<ReduceMinOp, WholeReduceMinOp, BlockReduceMinOp>(
            emitter.getOp())) {}

  unsigned getWidth() const { return width; }
  int64_t getLeastKey() const { return llvm::minIntN(width); }

  /// As `forEachRepeat`, with the keys for lanes.
  Exprs forEachRepeat(ArrayRef<Expr> initial, RepeatFunction function) const {
    return cpu::forEachRepeat(
        emitter, source, [&](Expr x) { return toKey(x); }, getLeastKey(),
        initial, function);
  }

  Expr findBest(Expr keys) const {
    return emitter.wrap(vector::ReductionOp::create(
        emitter, vector::CombiningKind::MAXSI, keys));
  }

  /// The bits of the float that has `key`.
  Expr toBits(Expr key) const { return flipNegative(forLeast ? ~key : key); }

private:
  /// Between a float's bits and an integer that orders as the float does.
  Expr flipNegative(Expr bits) const {
    return bits ^ (bits >> (width - 1)).shiftRightUnsigned(1);
  }

  Expr toKey(Expr x) const {
    const Expr bits = x.toBits();
    const int64_t greatest = llvm::maxIntN(width);
    const APFloat infinity = APFloat::getInf(
        cast<FloatType>(x.getElementType()).getFloatSemantics());
    const Expr isNaN =
        (bits & greatest) > infinity.bitcastToAPInt().getZExtValue();
    const Expr ordered = flipNegative(bits);
    return isNaN.select(greatest, forLeast ? ~ordered : ordered);
  }

  OpEmitter &emitter;
  const Access &source;
  unsigned width;
  bool forLeast;
};

} // namespace

static Expr findFirstBit(Expr bits) {
  return bits.apply<math::CountTrailingZerosOp>().toUnsigned(64);
}

template <class Op>
static void emitExtreme(Op op, OpEmitter &emitter) {
  const Access source = op.getAccesses()[1];
  const Search search(emitter, source);
  const unsigned width = search.getWidth();
  const int64_t lanes = emitter.getRepeats().lanes;

  emitter.when(emitter.getRepeats().count > 0, [&] {
    const Type keys = VectorType::get(lanes, emitter.getIntegerType(width));
    const Expr best = search.findBest(search.forEachRepeat(
        Expr::constant(emitter, keys, search.getLeastKey()),
        [](Expr, Expr next, ArrayRef<Expr> byLane) -> Exprs {
          return {byLane[0].max(next)};
        })[0]);

    // The destination may overlap the source, so write only after the search.
    const Value dst = emitter.getAddress(op.getDstMutable());
    emitter.when(emitter.get(op.getCalIndexMutable()), [&] {
      const Expr index = search.forEachRepeat(
          emitter.getInt(INT64_MAX),
          [&](Expr repeat, Expr next, ArrayRef<Expr> lowest) -> Exprs {
            const Expr hits = packBits(next == best);
            const Expr found =
                lowest[0].min(repeat * lanes + findFirstBit(hits));
            return {(hits != 0).select(found, lowest[0])};
          })[0];
      emitter.store(index.toUnsigned(width), emitter.advance(dst, width / 8));
    });
    emitter.store(search.toBits(best), dst);
  });
}

template <class Op>
static void emitWholeExtreme(Op op, OpEmitter &emitter) {
  const Accesses accesses = op.getAccesses();
  const Search search(emitter, accesses[1]);
  const unsigned width = search.getWidth();
  const auto order = static_cast<ReduceOrder>(op.getOrder());
  search.forEachRepeat({}, [&](Expr repeat, Expr keys, ArrayRef<Expr>) {
    const Expr best = search.findBest(keys);
    const Expr value = search.toBits(best);
    const Expr index = findFirstBit(packBits(keys == best));
    const Value dst = emitter.getRow(accesses[0], repeat);
    if (order == ReduceOrder::OnlyValue) {
      emitter.store(value, dst);
    } else if (order == ReduceOrder::OnlyIndex) {
      emitter.store(index.toUnsigned(32), dst);
    } else {
      const Value second = emitter.advance(dst, width / 8);
      const bool valueFirst = order == ReduceOrder::ValueIndex;
      emitter.store(value, valueFirst ? dst : second);
      emitter.store(index.toUnsigned(width), valueFirst ? second : dst);
    }
    return Exprs();
  });
}

template <class Op>
static void emitGroupExtreme(Op op, OpEmitter &emitter) {
  const Accesses accesses = op.getAccesses();
  const Search search(emitter, accesses[1]);
  const int64_t group = op.getGroupLanes();
  search.forEachRepeat({}, [&](Expr repeat, Expr keys, ArrayRef<Expr>) {
    const Expr best = reduceGroups(
        emitter, keys, group, [](Expr lhs, Expr rhs) { return lhs.max(rhs); });
    storeGroups(emitter, accesses[0], repeat, group, search.toBits(best));
    return Exprs();
  });
}

void cpu::addReductionLowerings(Lowerings &lowerings) {
  lowerings.add<ReduceSumOp>(emitSum);
  lowerings.add<WholeReduceSumOp>(emitWholeSum);
  lowerings.add<BlockReduceSumOp, PairReduceSumOp>(
      [](auto op, OpEmitter &emitter) { emitGroupSum(op, emitter); });

  lowerings.add<ReduceMaxOp, ReduceMinOp>(
      [](auto op, OpEmitter &emitter) { emitExtreme(op, emitter); });
  lowerings.add<WholeReduceMaxOp, WholeReduceMinOp>(
      [](auto op, OpEmitter &emitter) { emitWholeExtreme(op, emitter); });
  lowerings.add<BlockReduceMaxOp, BlockReduceMinOp>(
      [](auto op, OpEmitter &emitter) { emitGroupExtreme(op, emitter); });
}
