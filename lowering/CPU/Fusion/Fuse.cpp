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
#include "lowering/CPU/Fusion/Folds.h"
#include "lowering/CPU/Fusion/Mirrors.h"
#include "lowering/CPU/Fusion/Prefetch.h"
#include "lowering/CPU/Observe.h"
#include "lowering/CPU/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// A launch that writes more than this would only flush the caches with it.
static constexpr int64_t kStreamingBytes = int64_t{4} << 20;
/// A kernel with more ops would take long to compile, and its code would not
/// stay in the first-level cache, if its loops were unrolled as usual.
static constexpr size_t kManyOps = 800;

namespace {

class Fuser {
public:
  Fuser(func::FuncOp kernel, FusionRemarks remarks)
      : kernel(kernel), remarks(remarks), mayStream(!cooperates(kernel)) {}

  void run();

private:
  void findChains(Block &block);
  void endChain(Chain &chain);
  bool isWorthALoop(const Chain &chain, const Mirrors &mirrors) const;
  void explain(const Chain &chain, const DeadStores &stores) const;
  void explainMirrors(const Mirrors &mirrors) const;
  Value decideStreaming(ImplicitLocOpBuilder &builder, Expr bytes);
  void fuse(const Chain &chain, const DeadStores &stores,
            const Mirrors &mirrors, Prefetches::Prefetch prefetch);

  func::FuncOp kernel;
  FusionRemarks remarks;
  /// Streamed stores are unordered, which a core that waits for them would see.
  bool mayStream;
  bool isLong = false;
  const Lowerings lowerings;
  std::vector<Chain> chains;
  /// The one-row copies to or from global memory that join no other op.
  SmallVector<Operation *> loneCopies;
  /// Where the block counts the bytes that it has written to global memory.
  Value writtenBytes;
};

struct Fuse : PassWrapper<Fuse, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Fuse)
  explicit Fuse(FusionRemarks remarks) : remarks(remarks) {}

  StringRef getArgument() const override { return "asc-fuse"; }
  StringRef getDescription() const override {
    return "Run ops of equal count as one loop, and leave copies out";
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
  ArrayRef<Chain::Link> links = chain.getLinks();
  const auto addChain = [&](ArrayRef<Chain::Link> members) {
    Chain &added = chains.emplace_back(lowerings);
    for (const Chain::Link &link : members)
      if (!added.tryAppend(link.op).empty())
        return chains.pop_back();
    if (members.size() == 1 && added.writesGlobal())
      loneCopies.push_back(members.front().op);
  };
  // Only a value to hand on ties ops together.
  const bool isTied = handsOnValue(chain);
  for (; !links.empty(); links = links.drop_front()) {
    const Chain::Link &link = links.front();
    if (Chain::isCopyIn(link.op) && !chain.forwards(link.write.stream))
      loneCopies.push_back(link.op);
    else if (isTied)
      break;
    else
      addChain(link);
  }
  if (!links.empty())
    addChain(links);
  chain = Chain(lowerings);
}

bool Fuser::isWorthALoop(const Chain &chain, const Mirrors &mirrors) const {
  return chain.getLinks().size() > 1 || chain.getFold() ||
         (mayStream && chain.writesGlobal()) ||
         llvm::any_of(chain.getStreams(), [&](const Chain::Stream &stream) {
           return mirrors.mustAsk(stream.view, stream.isWritten);
         });
}

void Fuser::findChains(Block &block) {
  Chain chain(lowerings);
  // What has ended the chain before, if anything.
  std::string obstacle;
  for (Operation &op : block) {
    if (!chain.isCandidate(&op)) {
      if (Chain::isCopyIn(&op) || Chain::isCopyOut(&op))
        loneCopies.push_back(&op);
      if (chain.getLinks().empty() || canSinkPast(chain, &op))
        continue;
      obstacle = describe(&op) + " comes in between";
      endChain(chain);
      continue;
    }
    // Each loop would have its own copy of a reduction's code.
    const StringRef reason =
        isLong && findFoldedSource(&op) && !chain.getLinks().empty()
            ? "the kernel is too long"
            : chain.tryAppend(&op);
    if (!reason.empty()) {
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
  if (links.size() == 1) {
    if (links.front().function && !links.front().isFold)
      emitRemark(links.front().op->getLoc())
          << describe(links.front().op)
          << " runs by itself: no op that it could join gives it an operand "
             "or takes its result [-Rpass-missed=asc]";
    return;
  }

  llvm::SmallDenseSet<unsigned> explained;
  for (const Chain::Link &link : llvm::reverse(links)) {
    const Value view = link.write.operand->get();
    if (link.isFold || !isa<LocalType>(view.getType()) ||
        !stores.findReader(link) || Mirrors::isDeferred(link.op) ||
        !explained.insert(link.write.stream).second)
      continue;
    InFlightDiagnostic remark = emitRemark(link.op->getLoc())
                                << "the result of " << describe(link.op)
                                << " is stored in UB, since ";
    Operation *reader = stores.findReader(link);
    if (reader == view.getDefiningOp()) {
      remark << "its buffer is not known [-Rpass-missed=asc]";
      continue;
    }
    if (reader == link.op) {
      remark << "its length may not fill the last block [-Rpass-missed=asc]";
      continue;
    }
    remark << "that may be read later [-Rpass-missed=asc]";
    remark.attachNote(reader->getLoc()) << "by this " << describe(reader);
  }
}

void Fuser::explainMirrors(const Mirrors &mirrors) const {
  if (!remarks.passed)
    return;
  for (Operation *copy : loneCopies)
    if (Mirrors::isDeferred(copy))
      emitRemark(copy->getLoc())
          << describe(copy)
          << " is put off: loops read global memory instead [-Rpass=asc]";
  for (const Chain &chain : chains)
    if (mirrors.findEarlyStream(chain))
      emitRemark(chain.getLinks().back().op->getLoc())
          << describe(chain.getLinks().back().op)
          << " writes global memory in place of the copy that follows "
             "[-Rpass=asc]";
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
               : Expr(builder, cast<Value>(chain.getCount()));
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

  auto fused = FusedOp::create(builder, count, streaming, inputs.getArrayRef(),
                               keep, nullptr, nullptr, nullptr, isLong);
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

void Fuser::run() {
  // Watchpoints and metrics are about each op by itself.
  if (isObserved(kernel))
    return;
  size_t ops = 0;
  kernel.walk([&](VectorOpInterface) { ++ops; });
  isLong = ops > kManyOps;
  kernel.walk([&](Block *block) { findChains(*block); });
  const Owners owners(kernel);
  const DeadStores stores(kernel, owners, chains);
  const Prefetches prefetches(kernel, owners, chains);
  const Mirrors mirrors(kernel, owners, stores, chains, loneCopies);
  explainMirrors(mirrors);
  for (const Chain &chain : chains) {
    explain(chain, stores);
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

std::unique_ptr<Pass> cpu::createFusePass(FusionRemarks remarks) {
  return std::make_unique<Fuse>(remarks);
}
