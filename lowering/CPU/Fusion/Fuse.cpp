//===- Fuse.cpp - Makes each chain an asc.fused ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/FusionOps.h"
#include "dialect/IR/Kinds.h"
#include "lowering/CPU/Fusion/DeadStores.h"
#include "lowering/CPU/Fusion/Mirrors.h"
#include "lowering/CPU/Fusion/Prefetch.h"
#include "lowering/CPU/Fusion/Remarks.h"
#include "lowering/CPU/Fusion/Runs.h"
#include "lowering/CPU/Observe.h"
#include "lowering/CPU/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::asc::cpu {
#define GEN_PASS_DEF_FUSEPASS
#include "lowering/CPU/Passes.h.inc"
} // namespace mlir::asc::cpu

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// A launch that writes more than this would only flush the caches with it.
static constexpr int64_t kStreamingBytes = int64_t{4} << 20;

namespace {

class Fuser {
public:
  Fuser(func::FuncOp kernel, const Runs &runs)
      : kernel(kernel), runs(runs), mayStream(!cooperates(kernel)) {}

  void run(FusionRemarks remarks);

private:
  bool isWorthALoop(const Chain &chain, const Mirrors &mirrors) const;
  Value decideStreaming(ImplicitLocOpBuilder &builder, Expr bytes);
  void fuse(const Chain &chain, const DeadStores &stores,
            const Mirrors &mirrors, Prefetches::Prefetch prefetch);

  func::FuncOp kernel;
  const Runs &runs;
  /// Streamed stores are unordered, which a core that waits for them would see.
  bool mayStream;
  /// Where the block counts the bytes that it has written to global memory.
  Value writtenBytes;
};

struct Fuse : cpu::impl::FusePassBase<Fuse> {
  using Base::Base;

  void runOnOperation() override {
    // Watchpoints and metrics are about each op by itself.
    if (isObserved(getOperation()) || runsOnCube(getOperation()))
      return;
    const FusionRemarks remarks{passed, missed};
    const Runs runs(getOperation(), remarks);
    Fuser(getOperation(), runs).run(remarks);
  }
};

} // namespace

bool Fuser::isWorthALoop(const Chain &chain, const Mirrors &mirrors) const {
  return chain.getLinks().size() > 1 || chain.getFold() ||
         (mayStream && chain.writesGlobal()) ||
         llvm::any_of(chain.getStreams(), [&](const Chain::Stream &stream) {
           // By itself, an op with a repeated block masks every store.
           return stream.fixedBytes != 0 ||
                  mirrors.mustAsk(stream.view, stream.isWritten);
         });
}

/// Counts `bytes` as written, and says whether the launch is a large one.
Value Fuser::decideStreaming(ImplicitLocOpBuilder &builder, Expr bytes) {
  const Type i64 = builder.getI64Type();
  if (!writtenBytes) {
    auto atStart =
        ImplicitLocOpBuilder::atBlockBegin(kernel.getLoc(), &kernel.front());
    writtenBytes = LLVM::AllocaOp::create(
        atStart, builder.getType<LLVM::LLVMPointerType>(), i64,
        Expr::constant(atStart, i64, 1));
    LLVM::StoreOp::create(atStart, Expr::constant(atStart, i64, 0),
                          writtenBytes);
  }

  bytes = bytes + LLVM::LoadOp::create(builder, i64, writtenBytes).getResult();
  LLVM::StoreOp::create(builder, bytes, writtenBytes);
  return bytes * GetBlockNumOp::create(builder).getResult() > kStreamingBytes;
}

void Fuser::fuse(const Chain &chain, const DeadStores &stores,
                 const Mirrors &mirrors, Prefetches::Prefetch prefetch) {
  Operation *last = chain.getLinks().back().op;
  ImplicitLocOpBuilder builder(last->getLoc(), last);
  SetVector<Value> inputs;
  SmallVector<bool> keep;
  for (const Chain::Link &link : chain.getLinks()) {
    for (const Value operand : link.op->getOperands())
      if (!isa<ExtentType>(operand.getType()))
        inputs.insert(operand);
    const Value view = link.write.operand->get();
    keep.push_back(isa<GlobalType>(view.getType()) || stores.findReader(link));
  }
  if (prefetch.copy)
    inputs.insert(prefetch.buildAddress(builder, chain));

  const std::optional<int64_t> constant = getConstantIntValue(chain.getCount());
  const Expr count =
      constant ? Expr::constant(builder, builder.getI64Type(), *constant)
               : Expr(builder, cast<Value>(chain.getCount())).toUnsigned(64);
  const std::optional<unsigned> early = mirrors.findEarlyStream(chain);
  SmallVector<int64_t> mirrored;
  int64_t writtenBits = 0;
  for (auto [index, stream] : llvm::enumerate(chain.getStreams())) {
    if (mirrors.mustAsk(stream.view, stream.isWritten))
      mirrored.push_back(static_cast<int64_t>(index));
    if ((stream.isGlobal() && stream.isWritten) || index == early)
      writtenBits += stream.bits;
  }
  const Value streaming =
      mayStream && (writtenBits != 0 || prefetch.copy)
          ? decideStreaming(builder, count * (writtenBits / 8))
          : Expr::constant(builder, builder.getI1Type(), 0);

  auto fused =
      FusedOp::create(builder, count, streaming, inputs.getArrayRef(), keep,
                      nullptr, nullptr, nullptr, runs.isKernelLong());
  if (!mirrored.empty())
    fused.setMirrored(mirrored);
  fused.setEarly(early);
  if (prefetch.copy)
    fused.setPrefetched(prefetch.stream);
  auto fallback = scf::IfOp::create(builder, fused, /*withElseRegion=*/false);
  builder.setInsertionPointToStart(&fused.getOps().emplaceBlock());
  for (const Chain::Link &link : chain.getLinks()) {
    builder.clone(*link.op);
    link.op->moveBefore(fallback.thenYield());
  }
}

void Fuser::run(FusionRemarks remarks) {
  const ArrayRef<Chain> chains = runs.getChains();
  const Owners owners(kernel);
  const DeadStores stores(kernel, owners, chains);
  const Prefetches prefetches(kernel, owners, chains);
  const Mirrors mirrors(kernel, owners, stores, chains, runs.getLoneCopies());
  if (remarks.passed)
    explainMirrors(mirrors, chains, runs.getLoneCopies());
  for (const Chain &chain : chains) {
    explainChain(chain, stores, remarks);
    if (isWorthALoop(chain, mirrors))
      fuse(chain, stores, mirrors, prefetches.find(chain));
  }

  // Only a fence orders streamed stores before the end of the launch.
  if (writtenBytes)
    kernel.walk([](func::ReturnOp end) {
      OpBuilder builder(end);
      LLVM::FenceOp::create(builder, end.getLoc(),
                            LLVM::AtomicOrdering::seq_cst);
    });
}
