//===- FusionOps.cpp - Several ops as one loop ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/FusionOps.h"

using namespace mlir;
using namespace mlir::asc;

LogicalResult FusedOp::verify() {
  const size_t ops = getBody()->getOperations().size();
  if (getKeep().size() != ops || getKeepOnOverrun().size() != ops)
    return emitOpError(
        "needs an entry of 'keep' and of 'keep_on_overrun' for each op");
  for (Operation &op : *getBody())
    for (const Value operand : op.getOperands())
      if (!isa<ExtentType>(operand.getType()) &&
          !llvm::is_contained(getInputs(), operand))
        return op.emitOpError("has an operand that is no input of 'asc.fused'");
  return success();
}

#define GET_OP_CLASSES
#include "dialect/IR/FusionOps.cpp.inc"

void asc::registerFusionOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/FusionOps.cpp.inc"
      >();
}
