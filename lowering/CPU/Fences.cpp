//===- Fences.cpp - The order in which other threads see global memory ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Fences.h"

#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/Pipes.h"
#include "dialect/IR/SyncOps.h"
#include "lowering/CPU/Passes.h"

namespace mlir::asc::cpu {
#define GEN_PASS_DEF_FENCEBARRIERSPASS
#include "lowering/CPU/Passes.h.inc"
} // namespace mlir::asc::cpu

using namespace mlir;
using namespace mlir::asc;

/// Whether later reads of global memory wait at `op` for earlier writes.
static bool awaitsWrites(Operation *op) {
  if (auto barrier = dyn_cast<PipeBarrierOp>(op))
    return barrier.getPipe() == Pipe::ALL;
  if (auto wait = dyn_cast<WaitFlagOp>(op)) {
    const Edge edge = Edge::of(wait.getEvent());
    return llvm::is_contained({Pipe::MTE3, Pipe::FIX}, edge.from) &&
           llvm::is_contained({Pipe::MTE2, Pipe::S}, edge.to);
  }
  return isa<DataSyncBarrierOp, DataCacheCleanAndInvalidOp>(op) ||
         op->hasTrait<Cooperates>();
}

namespace {
struct FenceBarriers : cpu::impl::FenceBarriersPassBase<FenceBarriers> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (!awaitsWrites(op))
        return;
      OpBuilder builder(op);
      LLVM::FenceOp::create(builder, op->getLoc(),
                            LLVM::AtomicOrdering::seq_cst);
    });
  }
};
} // namespace

static Value getStreamedField(cpu::OpEmitter &emitter) {
  return emitter.getCoreField(offsetof(asc_abi::Core, hasStreamed));
}

void cpu::noteStreamedStores(OpEmitter &emitter) {
  emitter.store(emitter.getInt(1), getStreamedField(emitter));
}

static bool writesGlobal(Operation *op) {
  const auto check = [](AccessOpInterface inner) {
    for (const Access &access : inner.getAccesses())
      if (access.writes() && isa<GlobalType>(access.getView().getType()))
        return WalkResult::interrupt();
    return WalkResult::advance();
  };
  return op->walk(check).wasInterrupted();
}

void cpu::emitFenced(OpEmitter &emitter,
                     function_ref<void(OpEmitter &)> lowering) {
  Operation *op = emitter.getOp();
  if (isa<GetValueOp, SetValueOp>(op) ||
      llvm::none_of(op->getOperandTypes(), llvm::IsaPred<GlobalType>))
    return lowering(emitter);
  if (writesGlobal(op))
    emitter.when(
        emitter.load(emitter.getI64Type(), getStreamedField(emitter)) != 0,
        [&] { emitter.callRuntime("asc_rt_fence_streamed_stores", {}); });
  LLVM::FenceOp::create(emitter, LLVM::AtomicOrdering::acq_rel);
  lowering(emitter);
  LLVM::FenceOp::create(emitter, LLVM::AtomicOrdering::acq_rel);
}
