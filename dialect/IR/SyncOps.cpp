//===- SyncOps.cpp - Flags, barriers and event ids ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/SyncOps.h"

#include "dialect/IR/Pipes.h"

using namespace mlir;
using namespace mlir::asc;

static LogicalResult verifyEvent(Operation *op, Event event) {
  const Edge edge = Edge::of(event);
  const auto joins = [&](Pipe pipe) {
    return edge.from == pipe || edge.to == pipe;
  };
  if (!joins(Pipe::V) || !(joins(Pipe::M) || joins(Pipe::MTE1)))
    return success();
  return emitBuiltinError(op)
         << "cannot use HardEvent::" << stringifyEvent(event).upper()
         << ": on the 910B those pipes are on different cores";
}

LogicalResult PipeBarrierOp::verify() {
  if (!llvm::is_contained({Pipe::S, Pipe::MTE4, Pipe::MTE5, Pipe::V2},
                          getPipe()))
    return success();
  return emitBuiltinError(*this) << "takes PIPE_V, PIPE_M, PIPE_MTE1, "
                                    "PIPE_MTE2, PIPE_MTE3, PIPE_FIX or "
                                    "PIPE_ALL, not PIPE_"
                                 << stringifyPipe(getPipe()).upper();
}

#define GET_OP_CLASSES
#include "dialect/IR/SyncOps.cpp.inc"

void asc::registerSyncOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/SyncOps.cpp.inc"
      >();
}
