//===- ReduceOps.cpp - Reductions -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ReduceOps.h"

#include "dialect/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::asc;

/// One result for all repeats together, which no repeats leave unwritten.
static Access writeResult(OpOperand &dst, Size bytes, int64_t alignment) {
  const Size repeats = repeatCount(dst.getOwner()->getContext());
  return Access::rows(dst, Effect::Write, repeats, bytes, 0)
      .alignedTo(alignment);
}

static Access writeScratch(OpOperand &scratch, int64_t bytesPerRepeat) {
  const Size repeats = repeatCount(scratch.getOwner()->getContext());
  return Access::bytes(scratch, Effect::Write, repeats * bytesPerRepeat);
}

Accesses ReduceSumOp::getAccesses() {
  const int64_t bytes = getElementBytes(getSrc());
  Accesses accesses = {writeResult(getDstMutable(), bytes, bytes),
                       Access::lanes(getSrcMutable(), Effect::Read)};
  if (getExtent().getDefiningOp<RepeatsOp>())
    accesses.push_back(writeScratch(getSharedTmpBufferMutable(), bytes));
  return accesses;
}

Accesses ReduceMaxOp::getAccesses() {
  const int64_t bytes = getElementBytes(getSrc());
  const Size results = operandSize(getCalIndexMutable()) + 1;
  return {writeResult(getDstMutable(), results * bytes, bytes),
          Access::lanes(getSrcMutable(), Effect::Read),
          writeScratch(getSharedTmpBufferMutable(), 2 * bytes)};
}

#define GET_OP_CLASSES
#include "dialect/IR/ReduceOps.cpp.inc"

void asc::registerReduceOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/ReduceOps.cpp.inc"
      >();
}
