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
  // A CPU's caches are coherent, so only the order is left to keep.
  lowerings.addInlined<DataCacheCleanAndInvalidOp, DataSyncBarrierOp>(
      [](Operation *, OpEmitter &emitter) {
        LLVM::FenceOp::create(emitter, LLVM::AtomicOrdering::acq_rel);
      });
}
