//===- UpperBounds.h - How large an integer can get later on --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Most kernels size their buffers and loops by their arguments, so bounds that
// are constants would prove little. These are expressions of run-time values.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_UPPERBOUNDS_H
#define ASC_LOWERING_CPU_FUSION_UPPERBOUNDS_H

#include "dialect/Utils/Expr.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"

namespace mlir::asc::cpu {

/// Builds what can be known, just before one op, of the integers that are
/// computed after it. Each method gives null if that is nothing.
class UpperBounds {
public:
  /// A bound that says nothing. Below it, integers mean the same in 32 and in
  /// 64 bits, signed or not, and their products cannot overflow.
  static constexpr int64_t kUnbounded = int64_t{1} << 31;

  explicit UpperBounds(Operation *point)
      : point(point), builder(point->getLoc(), point) {}

  ImplicitLocOpBuilder &getBuilder() { return builder; }

  /// `value` itself, if it is the same whenever it is computed.
  Expr buildExact(Value value, int depth = kMaxDepth);
  /// 64 bits that are `kUnbounded`, or else such that `value` is always between
  /// 0 and them.
  Expr buildBound(Value value, int depth = kMaxDepth);

private:
  static constexpr int kMaxDepth = 32;

  Expr boundResult(Operation *op, int depth);
  Expr boundSelect(arith::SelectOp op, int depth);
  Expr boundCounter(Value value, int depth);

  Operation *point;
  ImplicitLocOpBuilder builder;
  DominanceInfo dominance;
  DenseMap<Value, Expr> exact, bounds;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_UPPERBOUNDS_H
