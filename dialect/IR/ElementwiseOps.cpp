//===- ElementwiseOps.cpp - Vector arithmetic, casts and fills ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ElementwiseOps.h"

using namespace mlir;
using namespace mlir::asc;

static std::string spell(RoundMode mode) {
  return "CAST_" + stringifyRoundMode(mode).upper();
}

LogicalResult CastOp::verify() {
  const SmallVector<RoundMode> legal = getLegalModes();
  if (llvm::is_contained(legal, getMode()))
    return success();
  InFlightDiagnostic error = emitBuiltinError(*this)
                             << "cannot convert "
                             << getElementSpelling(getSrc()) << " to "
                             << getElementSpelling(getDst());
  if (legal.empty())
    return error << " on the 910B";
  return error << " with " << spell(getMode()) << "; it takes "
               << joinAlternatives(llvm::map_to_vector(legal, spell));
}

#define GET_OP_CLASSES
#include "dialect/IR/ElementwiseOps.cpp.inc"

void asc::registerElementwiseOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/ElementwiseOps.cpp.inc"
      >();
}
