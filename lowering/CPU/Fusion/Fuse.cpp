//===- Fuse.cpp - Finds chains and makes them asc.fused -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/FusionOps.h"
#include "dialect/IR/MemoryOps.h"
#include "dialect/IR/SyncOps.h"
#include "lowering/CPU/Fusion/DeadStores.h"
#include "lowering/CPU/Observe.h"
#include "lowering/CPU/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// A launch that writes more than this would only flush the caches with it.
static constexpr int64_t kStreamingBytes = int64_t{4} << 20;

namespace {

class Fuser {
public:
  Fuser(func::FuncOp kernel, FusionRemarks remarks)
      : kernel(kernel), remarks(remarks), mayStream(!cooperates(kernel)) {}

  void run();

private:
  void findChains(Block &block);
  void endChain(Chain &chain);
  void explain(const Chain &chain, const DeadStores &stores) const;
  Value decideStreaming(ImplicitLocOpBuilder &builder, const Chain &chain,
                        Expr count);
  void fuse(const Chain &chain, ArrayRef<bool> keep);

  func::FuncOp kernel;
  FusionRemarks remarks;
  /// Streamed stores are unordered, which a core that waits for them would see.
  bool mayStream;
  const Lowerings lowerings;
  std::vector<Chain> chains;
  /// Where the block counts the bytes that it has written to global memory.
  Value writtenBytes;
};

struct Fuse : PassWrapper<Fuse, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Fuse)
  explicit Fuse(FusionRemarks remarks) : remarks(remarks) {}

  StringRef getArgument() const override { return "asc-fuse"; }
  StringRef getDescription() const override {
    return "Run copies and elementwise ops of equal count as one loop";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<AscDialect, scf::SCFDialect>();
  }
  void runOnOperation() override { Fuser(getOperation(), remarks).run(); }

  FusionRemarks remarks;
};

} // namespace

/// Whether the ops of `chain` may as well run after `op`.
static bool canSinkPast(const Chain &chain, Operation *op) {
  if (op->getNumRegions() == 0 && isPure(op))
    return true;
  if (isa<ReserveOp, ReleaseOp, PlaceTensorOp>(op))
    return true;
  // These touch no tensor, but may fault, or order or read global memory.
  return !chain.writesGlobal() &&
         isa<AllocTensorOp, EnqueOp, DequeOp, FreeTensorOp, FetchEventIdOp,
             FillCmpMaskOp, RequireOp, SetFlagOp, WaitFlagOp, PipeBarrierOp,
             LLVM::LoadOp, arith::DivSIOp, arith::DivUIOp>(op);
}

static std::string describe(Operation *op) {
  if (auto builtin = dyn_cast<BuiltinOpInterface>(op))
    return ("'" + builtin.getInfo().name + "'").str();
  return op->getNumRegions() != 0 ? "control flow" : "a scalar access";
}

static bool handsOnValue(const Chain &chain) {
  return llvm::any_of(chain.getLinks(), [](const Chain::Link &link) {
    return llvm::any_of(link.reads, std::mem_fn(&Chain::Use::isForwarded));
  });
}

void Fuser::endChain(Chain &chain) {
  // Without a value to hand on, a loop is worth having only to stream.
  if (handsOnValue(chain) || (mayStream && chain.writesGlobal()))
    chains.push_back(std::move(chain));
  else if (remarks.missed)
    for (const Chain::Link &link : chain.getLinks())
      if (link.function)
        emitRemark(link.op->getLoc())
            << describe(link.op)
            << " runs by itself: no op that it could join gives it an operand "
               "or takes its result [-Rpass-missed=asc]";
  chain = Chain(lowerings);
}

void Fuser::findChains(Block &block) {
  Chain chain(lowerings);
  // What has ended the chain before, if anything.
  std::string obstacle;
  for (Operation &op : block) {
    if (!chain.isCandidate(&op)) {
      if (chain.getLinks().empty() || canSinkPast(chain, &op))
        continue;
      obstacle = describe(&op) + " comes in between";
      endChain(chain);
      continue;
    }
    if (const StringRef reason = chain.tryAppend(&op); !reason.empty()) {
      obstacle = reason;
      endChain(chain);
      // An op that overlaps itself stays out of any chain.
      chain.tryAppend(&op);
    }
    if (remarks.missed && !obstacle.empty())
      emitRemark(op.getLoc())
          << describe(&op)
          << " is not fused with the ops before it: " << obstacle
          << " [-Rpass-missed=asc]";
    obstacle.clear();
  }
  endChain(chain);
}

void Fuser::explain(const Chain &chain, const DeadStores &stores) const {
  const ArrayRef<Chain::Link> links = chain.getLinks();
  if (remarks.passed && links.size() > 1)
    emitRemark(links.back().op->getLoc())
        << "fused into one loop: "
        << llvm::join(llvm::map_to_vector(links,
                                          [](const Chain::Link &link) {
                                            return describe(link.op);
                                          }),
                      ", ")
        << " [-Rpass=asc]";
  if (!remarks.missed)
    return;

  llvm::SmallDenseSet<unsigned> explained;
  for (const Chain::Link &link : llvm::reverse(links)) {
    const Value view = link.write.operand->get();
    if (!isa<LocalType>(view.getType()) || !stores.findReader(view) ||
        !explained.insert(link.write.stream).second)
      continue;
    InFlightDiagnostic remark = emitRemark(link.op->getLoc())
                                << "the result of " << describe(link.op)
                                << " is stored in UB, since ";
    Operation *reader = stores.findReader(view);
    if (reader == view.getDefiningOp()) {
      remark << "its buffer is not known [-Rpass-missed=asc]";
      continue;
    }
    remark << "that may be read later [-Rpass-missed=asc]";
    remark.attachNote(reader->getLoc()) << "by this " << describe(reader);
  }
}

Value Fuser::decideStreaming(ImplicitLocOpBuilder &builder, const Chain &chain,
                             Expr count) {
  if (!mayStream || !chain.writesGlobal())
    return Expr::constant(builder, builder.getI1Type(), 0);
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

  Expr bytes(builder, LLVM::LoadOp::create(builder, i64, writtenBytes));
  for (const Chain::Stream &stream : chain.getStreams())
    if (stream.isGlobal() && stream.isWritten)
      bytes = bytes + count * (stream.bits / 8);
  LLVM::StoreOp::create(builder, bytes, writtenBytes);
  return bytes * GetBlockNumOp::create(builder).getResult() > kStreamingBytes;
}

void Fuser::fuse(const Chain &chain, ArrayRef<bool> keep) {
  Operation *last = chain.getLinks().back().op;
  ImplicitLocOpBuilder builder(last->getLoc(), last);
  SetVector<Value> inputs;
  for (const Chain::Link &link : chain.getLinks())
    for (const Value operand : link.op->getOperands())
      if (!isa<ExtentType>(operand.getType()))
        inputs.insert(operand);

  const std::optional<int64_t> constant = getConstantIntValue(chain.getCount());
  const Expr count =
      constant ? Expr::constant(builder, builder.getI64Type(), *constant)
               : Expr(builder, cast<Value>(chain.getCount()));
  const Value streaming = decideStreaming(builder, chain, count);
  auto fused =
      FusedOp::create(builder, count, streaming, inputs.getArrayRef(), keep);
  auto fallback = scf::IfOp::create(builder, fused, /*withElseRegion=*/false);
  builder.setInsertionPointToStart(&fused.getOps().emplaceBlock());
  for (const Chain::Link &link : chain.getLinks()) {
    builder.clone(*link.op);
    link.op->moveBefore(fallback.thenYield());
  }
}

void Fuser::run() {
  // Watchpoints and metrics are about each op by itself.
  if (isObserved(kernel))
    return;
  kernel.walk([&](Block *block) { findChains(*block); });
  const DeadStores stores(kernel, chains);
  for (const Chain &chain : chains) {
    explain(chain, stores);
    fuse(chain,
         llvm::map_to_vector(chain.getLinks(), [&](const Chain::Link &link) {
           const Value view = link.write.operand->get();
           return isa<GlobalType>(view.getType()) || stores.findReader(view);
         }));
  }

  // Only a fence orders streamed stores before the end of the launch.
  if (writtenBytes)
    kernel.walk([](func::ReturnOp end) {
      OpBuilder builder(end);
      LLVM::FenceOp::create(builder, end.getLoc(),
                            LLVM::AtomicOrdering::seq_cst);
    });
}

std::unique_ptr<Pass> cpu::createFusePass(FusionRemarks remarks) {
  return std::make_unique<Fuse>(remarks);
}
