//===- CooperateOps.cpp - Cores that wait for each other ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CooperateOps.h"

#include "asc/abi/ops.h"

using namespace mlir;
using namespace mlir::asc;

using asc_abi::kBlockBytes;

Accesses asc::accessAllSlots(Operation *op) {
  const Size cores = operandSize(op->getOpOperand(2));
  return {
      Access::bytes(op->getOpOperand(0), Effect::Update, cores * kBlockBytes),
      Access::bytes(op->getOpOperand(1), Effect::Write, cores * kBlockBytes)};
}

Accesses asc::accessTurns(Operation *op, Effect effect) {
  Accesses accesses = accessAllSlots(op);
  accesses.push_back(Access::bytes(op->getOpOperand(1), effect, kBlockBytes)
                         .at(operandSize(op->getOpOperand(2)) * kBlockBytes));
  return accesses;
}

Accesses asc::accessOneSlot(Operation *op) {
  return {Access::bytes(op->getOpOperand(0), Effect::Update, kBlockBytes)
              .at(operandSize(op->getOpOperand(2)) * kBlockBytes),
          Access::bytes(op->getOpOperand(1), Effect::Write, kBlockBytes)};
}

bool asc::polls(Operation *kernel) {
  const auto check = [](PollOp poll) {
    return poll.getUncached() ? WalkResult::interrupt() : WalkResult::advance();
  };
  return kernel->walk(check).wasInterrupted();
}

LogicalResult CrossCoreSetFlagOp::verify() {
  if (getModeId() > 2)
    return emitBuiltinError(*this)
           << "takes mode 0, 1 or 2, not " << getModeIdAttr().getInt();
  if (!llvm::is_contained(
          {Pipe::V, Pipe::M, Pipe::MTE1, Pipe::MTE2, Pipe::MTE3, Pipe::FIX},
          getPipe()))
    return emitBuiltinError(*this)
           << "takes PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or "
              "PIPE_FIX, not PIPE_"
           << stringifyPipe(getPipe()).upper();
  return success();
}

#define GET_OP_CLASSES
#include "dialect/IR/CooperateOps.cpp.inc"

void asc::registerCooperateOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/CooperateOps.cpp.inc"
      >();
}
