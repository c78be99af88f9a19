//===- SyncOps.cpp - Flags, barriers and event ids ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/SyncOps.h"

using namespace mlir;
using namespace mlir::asc;

static bool isOnVectorCore(StringRef pipe) {
  return llvm::is_contained({"s", "v", "mte2", "mte3"}, pipe);
}

static LogicalResult verifyEvent(Operation *op, Event event) {
  const StringRef name = stringifyEvent(event);
  const auto [source, target] = name.split('_');
  if (isOnVectorCore(source) && isOnVectorCore(target))
    return success();
  return emitBuiltinError(op)
         << "cannot use HardEvent::" << name.upper()
         << ": a vector core has only the pipes S, V, MTE2 and MTE3";
}

LogicalResult PipeBarrierOp::verify() {
  const StringRef name = stringifyPipe(getPipe());
  if (getPipe() == Pipe::ALL || (getPipe() != Pipe::S && isOnVectorCore(name)))
    return success();
  return emitBuiltinError(*this)
         << "takes PIPE_V, PIPE_MTE2, PIPE_MTE3 or PIPE_ALL on a vector core, "
            "not PIPE_"
         << name.upper();
}

#define GET_OP_CLASSES
#include "dialect/IR/SyncOps.cpp.inc"

void asc::registerSyncOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/SyncOps.cpp.inc"
      >();
}
