//===- Canonicalize.cpp - Simplifications that hold for any op ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::asc;

static bool isZero(Value value) { return matchPattern(value, m_Zero()); }

static bool hasNoLanes(Value extent) {
  if (auto count = extent.getDefiningOp<CountOp>())
    return isZero(count.getCount());
  auto repeats = extent.getDefiningOp<RepeatsOp>();
  if (isZero(repeats.getMaskLow()) && isZero(repeats.getMaskHigh()))
    return true;
  return isZero(repeats.getCounter()) && isZero(repeats.getTimes());
}

namespace {
/// A vector op over no lanes does nothing.
struct EraseEmptyVectorOp : OpInterfaceRewritePattern<VectorOpInterface> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(VectorOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (op->getNumResults() != 0 || !hasNoLanes(op.getExtent()))
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};
} // namespace

void AscDialect::getCanonicalizationPatterns(RewritePatternSet &results) const {
  results.add<EraseEmptyVectorOp>(getContext());
}
