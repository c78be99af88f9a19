//===- UpperBounds.cpp - How large an integer can get later on ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/UpperBounds.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;
using Predicate = arith::CmpIPredicate;

namespace {
/// The variable of `for (i = start; i < limit; i += step)`, in the loop's body.
struct Counter {
  Value start, limit, step;
};
} // namespace

static std::optional<Counter> findCounter(Value value) {
  auto inBody = dyn_cast<BlockArgument>(value);
  auto loop = inBody ? dyn_cast<scf::WhileOp>(inBody.getOwner()->getParentOp())
                     : nullptr;
  if (!loop || inBody.getOwner() != loop.getAfterBody())
    return std::nullopt;
  scf::ConditionOp condition = loop.getConditionOp();
  auto tested =
      dyn_cast<BlockArgument>(condition.getArgs()[inBody.getArgNumber()]);
  auto test = condition.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!tested || tested.getOwner() != loop.getBeforeBody() || !test ||
      test.getLhs() != tested ||
      !llvm::is_contained({Predicate::slt, Predicate::ult},
                          test.getPredicate()))
    return std::nullopt;
  auto next = loop.getYieldOp()
                  .getOperand(tested.getArgNumber())
                  .getDefiningOp<arith::AddIOp>();
  if (!next || next.getLhs() != value)
    return std::nullopt;
  return Counter{loop.getInits()[tested.getArgNumber()], test.getRhs(),
                 next.getRhs()};
}

/// `bound`, unless `other` says nothing.
static Expr ifBounded(Expr other, Expr bound) {
  return (other < UpperBounds::kUnbounded)
      .select(bound, UpperBounds::kUnbounded);
}

Expr UpperBounds::buildExact(Value value, int depth) {
  if (dominance.properlyDominates(value, point))
    return {builder, value};
  if (const auto found = exact.find(value); found != exact.end())
    return found->second;
  Operation *op = value.getDefiningOp();
  if (depth == 0 || !op || !isa<arith::ArithDialect>(op->getDialect()) ||
      !isPure(op))
    return {};
  IRMapping operands;
  for (const Value operand : op->getOperands()) {
    const Expr early = buildExact(operand, depth - 1);
    if (!early)
      return exact[value] = {};
    operands.map(operand, Value(early));
  }
  builder.clone(*op, operands);
  return exact[value] = {builder, operands.lookup(value)};
}

Expr UpperBounds::buildBound(Value value, int depth) {
  if (const auto found = bounds.find(value); found != bounds.end())
    return found->second;
  Expr bound;
  const Type type = value.getType();
  if (depth == 0 || !(type.isInteger(32) || type.isInteger(64)))
    return bound;
  if (const Expr same = buildExact(value))
    bound = same.toUnsigned(64);
  else if (Operation *op = value.getDefiningOp())
    bound = boundResult(op, depth - 1);
  else
    bound = boundCounter(value, depth - 1);
  if (bound)
    bound = bound.isAboveUnsigned(kUnbounded).select(kUnbounded, bound);
  return bounds[value] = bound;
}

Expr UpperBounds::boundResult(Operation *op, int depth) {
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return boundSelect(select, depth);
  if (isa<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp>(op))
    return buildBound(op->getOperand(0), depth);
  if (op->getNumOperands() != 2 || !isa<arith::ArithDialect>(op->getDialect()))
    return {};
  const Expr lhs = buildBound(op->getOperand(0), depth);
  const Expr rhs = buildBound(op->getOperand(1), depth);
  if (isa<arith::AndIOp, arith::MinUIOp>(op))
    return lhs && rhs ? lhs.min(rhs) : (lhs ? lhs : rhs);
  if (!lhs || !rhs)
    return {};

  if (isa<arith::AddIOp>(op))
    return lhs + rhs;
  if (isa<arith::MulIOp>(op))
    return lhs * rhs;
  if (isa<arith::MinSIOp>(op))
    return ifBounded(lhs.max(rhs), lhs.min(rhs));
  // What is left of a loop's range.
  if (isa<arith::SubIOp>(op)) {
    const std::optional<Counter> counter = findCounter(op->getOperand(1));
    return counter && counter->limit == op->getOperand(0) ? ifBounded(rhs, lhs)
                                                          : Expr();
  }
  const int64_t constant = getConstantIntValue(op->getOperand(1)).value_or(0);
  if (isa<arith::DivSIOp, arith::DivUIOp>(op) && constant > 0)
    return ifBounded(lhs, lhs / constant);
  if (isa<arith::ShRSIOp, arith::ShRUIOp>(op) && constant > 0 && constant < 32)
    return ifBounded(lhs, lhs >> constant);
  return {};
}

Expr UpperBounds::boundSelect(arith::SelectOp op, int depth) {
  const Value first = op.getTrueValue(), second = op.getFalseValue();
  const Expr a = buildBound(first, depth), b = buildBound(second, depth);
  auto test = op.getCondition().getDefiningOp<arith::CmpIOp>();
  const auto choosesLesser = [&](Predicate less, Predicate lessOrEqual,
                                 Predicate greater, Predicate greaterOrEqual) {
    const auto is = [&](Value lhs, Value rhs, Predicate one, Predicate other) {
      return test && test.getLhs() == lhs && test.getRhs() == rhs &&
             llvm::is_contained({one, other}, test.getPredicate());
    };
    return is(first, second, less, lessOrEqual) ||
           is(second, first, greater, greaterOrEqual);
  };
  if (choosesLesser(Predicate::ult, Predicate::ule, Predicate::ugt,
                    Predicate::uge))
    return a && b ? a.min(b) : (a ? a : b);
  if (!a || !b)
    return {};
  return choosesLesser(Predicate::slt, Predicate::sle, Predicate::sgt,
                       Predicate::sge)
             ? ifBounded(a.max(b), a.min(b))
             : a.max(b);
}

Expr UpperBounds::boundCounter(Value value, int depth) {
  const std::optional<Counter> counter = findCounter(value);
  if (!counter)
    return {};
  const Expr start = buildBound(counter->start, depth);
  const Expr limit = buildBound(counter->limit, depth);
  const Expr step = buildBound(counter->step, depth);
  if (!start || !limit || !step)
    return {};
  Expr last = (limit - 1).max(0);
  // A loop over rows stops a whole row before its limit.
  if (buildExact(counter->start) && buildExact(counter->step))
    last = last - (last - start).max(0) % step.max(1);
  // Unless the counter could wrap, it only grows.
  return ifBounded(start.max(limit + step), last);
}
