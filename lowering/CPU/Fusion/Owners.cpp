//===- Owners.cpp - Whose memory a local tensor views ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fusion/Owners.h"

#include "dialect/IR/ValueOps.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

Owners::Owners(Operation *kernel) {
  int pipes = 0;
  kernel->walk([&](Operation *op) {
    if (auto reserve = dyn_cast<ReserveOp>(op))
      automatic[reserve.getIdAttr()] = reserve;
    if (isa<ResetPipeOp>(op) ||
        (isa<InitPipeOp>(op) &&
         (++pipes > 1 || op->getParentOfType<LoopLikeOpInterface>())))
      hasFixedBuffers = false;
  });
}

Owner Owners::find(Value view) const {
  const Value allocation = view.getDefiningOp<LocalOp>().getAllocation();
  IntegerAttr id;
  if (matchPattern(allocation, m_Constant(&id)))
    return id.getInt() < 0 ? Owner(id) : nullptr;
  Operation *op = allocation.getDefiningOp();
  if (isa_and_present<PrivateScratchOp>(op))
    return op;
  if (isa_and_present<AllocTensorOp, DequeOp>(op))
    op = cast<QueueOpInterface>(op).getQueue().getDefiningOp();
  if (auto queue = dyn_cast_if_present<InitQueueOp>(op);
      queue && queue.isPlaced())
    return nullptr;
  return hasFixedBuffers && isa_and_present<InitBufferOp, InitQueueOp>(op)
             ? Owner(op)
             : nullptr;
}
