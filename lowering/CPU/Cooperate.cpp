//===- Cooperate.cpp - Ordering memory between cores ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CooperateOps.h"
#include "lowering/CPU/Lowerings.h"

using namespace mlir;
using namespace mlir::asc;

void cpu::addCooperateLowerings(Lowerings &lowerings) {
  // A CPU's caches are coherent, and `fenceBarriers` has kept the order.
  lowerings.addNothing<DataCacheCleanAndInvalidOp, DataSyncBarrierOp>();
}
