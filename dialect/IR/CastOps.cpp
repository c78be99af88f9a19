//===- CastOps.cpp - Conversions and quantisation -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CastOps.h"

#include "asc/abi/ops.h"

using namespace mlir;
using namespace mlir::asc;

static std::string spell(RoundMode mode) {
  return "CAST_" + stringifyRoundMode(mode).upper();
}

static LogicalResult verifyMode(Operation *op, StringRef from, StringRef to,
                                RoundMode mode, ArrayRef<RoundMode> legal) {
  if (llvm::is_contained(legal, mode))
    return success();
  InFlightDiagnostic error = emitBuiltinError(op)
                             << "cannot convert " << from << " to " << to;
  if (legal.empty())
    return error << " on the 910B";
  return error << " with " << spell(mode) << "; it takes "
               << joinAlternatives(llvm::map_to_vector(legal, spell));
}

LogicalResult CastOp::verify() {
  return verifyMode(*this, getElementSpelling(getSrc()),
                    getElementSpelling(getDst()), getMode(), getLegalModes());
}

LogicalResult ScalarCastOp::verify() {
  if (getType().isF16())
    return verifyMode(*this, "float", "half", getMode(), {RoundMode::ODD});
  return verifyMode(
      *this, "float", "int32_t", getMode(),
      {RoundMode::RINT, RoundMode::FLOOR, RoundMode::CEIL, RoundMode::ROUND});
}

Accesses AddDeqReluOp::getAccesses() {
  return {Access::lanes(getDstMutable(), Effect::Write),
          Access::lanes(getSrc0Mutable(), Effect::Update),
          Access::lanes(getSrc1Mutable(), Effect::Update)};
}

Accesses CastDeqTableOp::getAccesses() {
  return {Access::lanes(getDstMutable(), Effect::Update),
          Access::lanes(getSrcMutable(), Effect::Read),
          Access::bytes(getVdeqMutable(), Effect::Read,
                        kWords * int64_t{sizeof(uint64_t)})};
}

#define GET_OP_CLASSES
#include "dialect/IR/CastOps.cpp.inc"

void asc::registerCastOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/CastOps.cpp.inc"
      >();
}
