//===- CoreOps.cpp - The scalar unit --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CoreOps.h"

#include "asc/abi/ops.h"
#include "dialect/IR/CheckAttrs.h"

using namespace mlir;
using namespace mlir::asc;

static Access accessElement(OpOperand &tensor, OpOperand &index,
                            Effect effect) {
  const int64_t bytes = getElementBytes(tensor.get());
  return Access::bytes(tensor, effect, bytes)
      .at(operandSize(index) * bytes)
      .alignedTo(bytes);
}

Accesses GetValueOp::getAccesses() {
  return {accessElement(getTensorMutable(), getIndexMutable(), Effect::Read)};
}

Accesses SetValueOp::getAccesses() {
  return {accessElement(getTensorMutable(), getIndexMutable(), Effect::Write)};
}

LogicalResult GetValueOp::verify() {
  return verifyScalarMatches(*this, getResult(), getTensor());
}

LogicalResult SetValueOp::verify() {
  return verifyScalarMatches(*this, getValue(), getTensor());
}

LogicalResult RequireOp::verifyConstants() {
  if (matchPattern(getCondition(), m_Zero()) &&
      !(*this)->hasAttr(kCheckOnlyAttr))
    return mlir::emitError(getLoc(), getMessage());
  return success();
}

LogicalResult RequireOp::canonicalize(RequireOp op, PatternRewriter &rewriter) {
  if (!matchPattern(op.getCondition(), m_One()))
    return failure();
  rewriter.eraseOp(op);
  return success();
}

#define GET_OP_CLASSES
#include "dialect/IR/CoreOps.cpp.inc"

void asc::registerCoreOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/CoreOps.cpp.inc"
      >();
}
