//===- FusedLoop.cpp - The loop of an asc.fused ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/FusionOps.h"
#include "lowering/CPU/Drivers.h"
#include "lowering/CPU/Fusion/Chain.h"
#include "lowering/CPU/Fusion/Folds.h"
#include "lowering/CPU/Fusion/Mirrors.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;
using Stream = Chain::Stream;

/// What the instructions that bypass the caches need their addresses aligned
/// to.
static constexpr int64_t kStreamingAlignment = 32;
static constexpr int64_t kCacheLineBytes = 64;

static Chain getChain(FusedOp op, const Lowerings &lowerings) {
  Chain chain(lowerings);
  for (Operation &member : *op.getBody())
    if (!chain.isCandidate(&member) || !chain.tryAppend(&member).empty())
      return Chain(lowerings);
  return chain;
}

/// The first input of `op` that is `value`.
static OpOperand &findInput(FusedOp op, Value value) {
  return *llvm::find_if(op.getInputsMutable(),
                        [&](OpOperand &input) { return input.get() == value; });
}

std::string cpu::getFusedStructure(Operation *fused,
                                   const Lowerings &lowerings) {
  auto op = cast<FusedOp>(fused);
  std::string structure;
  llvm::raw_string_ostream out(structure);
  out << op->getAttrDictionary();
  const Chain chain = getChain(op, lowerings);
  for (const Chain::Link &link : chain.getLinks()) {
    out << link.op->getName() << link.op->getAttrDictionary();
    for (const Value operand : link.op->getOperands())
      if (!isa<ExtentType>(operand.getType()))
        out << "%" << findInput(op, operand).getOperandNumber();
    for (const Chain::Use &read : link.reads)
      out << "<" << read.operand->getOperandNumber() << ":" << read.stream;
    out << ">" << link.write.stream;
  }
  return structure;
}

/// Stores a vector from its lowest address up. LLVM would pick any order, which
/// can halve the rate at which lines leave the cache.
static void storeInOrder(OpEmitter &emitter, Expr lanes, Value address,
                         bool streaming) {
  const int64_t count = cast<VectorType>(lanes.getType()).getNumElements();
  const int64_t bytes = lanes.getBitWidth() / 8;
  const int64_t step = std::min(count, kStreamingAlignment / bytes);
  for (int64_t first = 0; first < count; first += step)
    LLVM::StoreOp::create(emitter, sliceLanes(lanes, first, step),
                          emitter.advance(address, first * bytes),
                          streaming ? step * bytes : 1,
                          /*isVolatile=*/true, /*isNonTemporal=*/streaming);
}

namespace {

class FusedLoop {
public:
  FusedLoop(FusedOp op, OpEmitter &emitter, const Lowerings &lowerings)
      : op(op), emitter(emitter), lowerings(lowerings),
        chain(getChain(op, lowerings)),
        count(emitter.get(op.getCountMutable())) {}

  void emit();

private:
  Expr get(Value input) { return emitter.get(findInput(op, input)); }
  Value getAddress(const Stream &stream) {
    return emitter.getAddress(findInput(op, stream.view));
  }
  Expr toInteger(Value address) {
    return emitter.wrap(
        LLVM::PtrToIntOp::create(emitter, emitter.getI64Type(), address));
  }
  Expr getStart(const Stream &stream) { return toInteger(getAddress(stream)); }
  Expr getBytes(const Stream &stream, Expr elements) {
    if (stream.resultBytes != 0)
      return emitter.getInt(stream.resultBytes);
    return stream.bits < 8 ? elements / (8 / stream.bits)
                           : elements * (stream.bits / 8);
  }

  Expr wouldFault();
  Expr overlaps(const Stream &a, const Stream &b);
  Expr wouldDiffer();
  void findAddresses();
  Expr canStream();
  void prefetch(Expr first, int64_t lanes);
  Exprs emitStep(Expr first, int64_t lanes, bool streaming, Expr enabled = {});
  void emitTail(Expr first, Expr rest,
                function_ref<void(Expr, ArrayRef<Expr>)> take);
  void emitLanes();
  void emitFold(const Chain::Link &link);

  FusedOp op;
  OpEmitter &emitter;
  const Lowerings &lowerings;
  const Chain chain;
  const Expr count;
  /// Where each stream is read, and where it is written.
  SmallVector<Value> sources, targets;
};

} // namespace

Expr FusedLoop::wouldFault() {
  Expr faults = count.isAboveUnsigned(asc_abi::kUbBytes);
  for (const Chain::Link &link : chain.getLinks())
    for (const RangedOperand &ranged :
         getRangedOperands(cast<BuiltinOpInterface>(link.op)))
      // A copy's ranges, and the count's, hold for whatever fits into UB.
      if (link.function && ranged.operand->getOwner() == link.op)
        faults =
            faults | (get(ranged.operand->get()) - ranged.range.low)
                         .isAboveUnsigned(ranged.range.high - ranged.range.low);
  for (const Stream &stream : chain.getStreams())
    faults = faults | (stream.isGlobal() ? isNull(getStart(stream))
                                         : leavesUb(get(stream.view),
                                                    getBytes(stream, count)));
  // A search may leave two elements of each repeat in its scratch.
  if (const Chain::Link *fold = chain.getFold(); fold && !fold->function)
    faults = faults | leavesUb(get(fold->op->getOperand(2)),
                               count / 8 + asc_abi::kBlockBytes);
  return faults;
}

/// Whether the loop could mix up the order of the two streams' accesses.
Expr FusedLoop::overlaps(const Stream &a, const Stream &b) {
  const Expr distance = getStart(b) - getStart(a);
  const Expr isInA = getBytes(a, count).isAboveUnsigned(distance);
  const Expr overlap =
      isInA | getBytes(b, count).isAboveUnsigned(distance.like(0) - distance);
  // Global memory is accessed in the order of the ops, so in place is fine.
  return a.isGlobal() && a.bits == b.bits ? overlap & (distance != 0) : overlap;
}

Expr FusedLoop::wouldDiffer() {
  Expr differs = count % chain.getGranule() != 0;
  ArrayRef<Stream> streams = chain.getStreams();
  if (const Chain::Link *fold = chain.getFold()) {
    differs = differs | (count == 0);
    // A reduction touches its destination only after the loop.
    if (!fold->function)
      streams = streams.drop_back();
  }
  for (auto [index, a] : llvm::enumerate(streams))
    for (const Stream &b : streams.take_front(index))
      if (a.isGlobal() == b.isGlobal() && (a.isWritten || b.isWritten))
        differs = differs | overlaps(a, b);
  return differs;
}

void FusedLoop::findAddresses() {
  const ArrayRef<Stream> streams = chain.getStreams();
  for (const Stream &stream : streams)
    sources.push_back(getAddress(stream));
  targets = sources;

  // Each step relies on the mirrors that the one before has left.
  const ArrayRef<int64_t> mirrored =
      op.getMirrored().value_or(ArrayRef<int64_t>());
  const auto settle = [&](size_t index) {
    emitter.callRuntime("asc_rt_settle",
                        {targets[index], getBytes(streams[index], count)});
  };
  SmallVector<int64_t> local;
  for (const int64_t index : mirrored) {
    const Stream &stream = streams[index];
    if (stream.isGlobal())
      settle(index);
    else if (stream.resultBytes == 0)
      local.push_back(index);
  }
  const Expr loaded = (count + (Chain::kTailLanes - 1)) & -Chain::kTailLanes;
  for (const int64_t index : local)
    if (chain.loads(index))
      sources[index] = emitter.callRuntime(
          "asc_rt_locate", {sources[index], getBytes(streams[index], loaded)},
          emitter.getPointerType());

  const auto claim = [&](uint64_t index, Expr early) {
    return emitter.callRuntime(
        "asc_rt_claim",
        {targets[index], getBytes(streams[index], count), early},
        emitter.getPointerType());
  };
  const std::optional<uint64_t> early = op.getEarly();
  for (const uint64_t index : local)
    if (streams[index].isWritten && index != early)
      claim(index, emitter.getInt(0));
  for (const Chain::Link &link : chain.getLinks())
    if (Mirrors::isDeferred(link.op))
      emitter.callRuntime("asc_rt_defer_copy",
                          {targets[link.write.stream],
                           sources[link.reads.front().stream],
                           getBytes(streams[link.write.stream], count)});
  if (!mirrored.empty() && streams[mirrored.back()].resultBytes != 0)
    settle(mirrored.back());
  if (early)
    targets[*early] = claim(*early, (loaded == count).toUnsigned(64));
}

Expr FusedLoop::canStream() {
  const ArrayRef<Stream> streams = chain.getStreams();
  Expr result = emitter.get(op.getStreamingMutable());
  for (auto [index, stream] : llvm::enumerate(streams)) {
    const bool isEarly = index == op.getEarly();
    if (!isEarly && !(stream.isGlobal() && stream.isWritten))
      continue;
    const Expr target = toInteger(targets[index]);
    result = result & (target % kStreamingAlignment == 0);
    if (isEarly)
      result = result & (target != getStart(stream));
    // What has just been read is in the cache anyway.
    for (auto [other, source] : llvm::enumerate(sources))
      if (streams[other].isGlobal() && chain.loads(other))
        result = result & (target != toInteger(source));
  }
  return result;
}

void FusedLoop::prefetch(Expr first, int64_t lanes) {
  if (!op.getPrefetched())
    return;
  const Stream &stream = chain.getStreams()[*op.getPrefetched()];
  // A small launch is in the caches, and so stays on the same lines.
  const Expr offset = getBytes(stream, first) &
                      emitter.get(op.getStreamingMutable()).toSigned(64);
  const Value start = emitter.advance(get(op.getInputs().back()), offset);
  for (int64_t at = 0; at < lanes * stream.bits / 8; at += kCacheLineBytes)
    LLVM::Prefetch::create(emitter, emitter.advance(start, at), /*rw=*/0,
                           /*hint=*/3, /*cache=*/1);
}

/// Returns the bits that each stream has. A null `enabled` enables all lanes.
Exprs FusedLoop::emitStep(Expr first, int64_t lanes, bool streaming,
                          Expr enabled) {
  const ArrayRef<Stream> streams = chain.getStreams();
  const auto locate = [&](ArrayRef<Value> addresses, unsigned index) {
    return emitter.advance(addresses[index], getBytes(streams[index], first));
  };
  const auto getBitsType = [&](unsigned index) {
    return emitter.getIntegerType(streams[index].bits);
  };
  const auto load = [&](ArrayRef<Value> addresses, unsigned index) {
    return loadLanes(emitter, getBitsType(index), lanes,
                     locate(addresses, index));
  };
  Exprs held(streams.size());
  const auto store = [&](unsigned index) {
    const Stream &stream = streams[index];
    if (stream.bits < 8 || enabled)
      storeLanes(emitter, getBitsType(index),
                 enabled ? enabled.select(held[index], load(targets, index))
                         : held[index],
                 locate(targets, index));
    else
      storeInOrder(emitter, held[index], locate(targets, index),
                   streaming && (stream.isGlobal() || index == op.getEarly()));
  };

  llvm::SmallSetVector<unsigned, 4> kept;
  for (auto [link, keep] : llvm::zip_equal(chain.getLinks(), op.getKeep())) {
    Exprs inputs;
    const Chain::Use *read = link.reads.begin();
    for (OpOperand &operand : link.op->getOpOperands()) {
      if (link.function && operand.get().getType().isIntOrFloat())
        inputs.push_back(get(operand.get()).splat(lanes));
      if (read == link.reads.end() || read->operand != &operand)
        continue;
      const unsigned index = (read++)->stream;
      if (!held[index] || streams[index].isGlobal())
        held[index] = load(sources, index);
      const Type element = getElementType(operand.get());
      const bool isFloat = isa<FloatType>(element) && link.function;
      inputs.push_back(isFloat ? held[index].fromBits(element) : held[index]);
    }
    if (link.isFold)
      break;

    const unsigned index = link.write.stream;
    held[index] =
        link.function ? (*link.function)(link.op, inputs).toBits() : inputs[0];
    if (streams[index].isGlobal())
      store(index);
    else if (keep && !Mirrors::isDeferred(link.op))
      kept.insert(index);
  }
  llvm::for_each(kept, store);
  return held;
}

/// Runs `rest` elements from `first` on in short steps. `take` gets the index
/// of each step's first lane among those elements, and what the step returns.
void FusedLoop::emitTail(Expr first, Expr rest,
                         function_ref<void(Expr, ArrayRef<Expr>)> take) {
  const int64_t lanes =
      std::clamp(chain.getGranule(), Chain::kTailLanes, kDenseLanes);
  emitter.loop((rest + (lanes - 1)) / lanes, [&](Expr step) {
    const Expr lane = step * lanes;
    const Expr enabled =
        chain.getGranule() < lanes ? enableFirst(rest - lane, lanes) : Expr();
    take(lane, emitStep(first + lane, lanes, /*streaming=*/false, enabled));
  });
}

void FusedLoop::emitLanes() {
  const auto ignore = [](Expr, ArrayRef<Expr>) {};
  if (op.getCompact())
    return emitTail(emitter.getInt(0), count, ignore);
  const bool mayStream = chain.writesGlobal() || op.getEarly();
  const auto emitLoop = [&](bool streaming) {
    emitter.loop(count / kDenseLanes, [&](Expr step) {
      if (streaming || !mayStream)
        prefetch(step * kDenseLanes, kDenseLanes);
      emitStep(step * kDenseLanes, kDenseLanes, streaming);
    });
  };
  const Expr streaming =
      mayStream ? canStream() : Expr::constant(emitter, emitter.getI1Type(), 0);
  emitter.when(streaming, [&] { emitLoop(true); });
  emitter.when(~streaming, [&] { emitLoop(false); });
  if (chain.getGranule() < kDenseLanes)
    emitTail(count & -kDenseLanes, count % kDenseLanes, ignore);
}

void FusedLoop::emitFold(const Chain::Link &link) {
  const unsigned source = link.reads.front().stream;
  const Type element = getElementType(link.op->getOperand(0));
  const int64_t lanes = getLanesPerRepeat(cast<VectorOpInterface>(link.op));
  const std::unique_ptr<Fold> fold =
      makeFold(link.op, emitter, targets[link.write.stream], lowerings);

  const auto takeWhole = [&](Expr repeat, ArrayRef<Expr> before) {
    prefetch(repeat * lanes, lanes);
    Exprs parts;
    for (int64_t lane = 0; lane < lanes; lane += kDenseLanes)
      parts.push_back(emitStep(repeat * lanes + lane, kDenseLanes,
                               /*streaming=*/false)[source]);
    return fold->step(concatenate(parts).fromBits(getScalarType(element)), {},
                      before);
  };
  const Exprs carried = emitter.loop(count / lanes, fold->start(), takeWhole);

  // A partial repeat is put together on the stack.
  const Value stack = emitter.allocate(asc_abi::kRepeatBytes);
  const Expr rest = count % lanes;
  const auto takeRest = [&](Expr, ArrayRef<Expr> before) {
    emitTail(count - rest, rest, [&](Expr lane, ArrayRef<Expr> held) {
      const Expr offset = getBytes(chain.getStreams()[source], lane);
      emitter.store(held[source], emitter.advance(stack, offset));
    });
    return fold->step(loadLanes(emitter, element, lanes, stack),
                      enableFirst(rest, lanes), before);
  };
  fold->finish(emitter.loop(rest.min(1), carried, takeRest));
}

void FusedLoop::emit() {
  if (chain.getLinks().empty())
    return emitter.setResults(
        Value(Expr::constant(emitter, emitter.getI1Type(), 1)));

  const Chain::Link *fold = chain.getFold();
  const Expr faults = wouldFault();
  const Expr declined = faults | wouldDiffer();
  emitter.when(~declined, [&] {
    findAddresses();
    fold ? emitFold(*fold) : emitLanes();
  });
  emitter.setResults(Value(declined));
}

void cpu::addFusedLowering(Lowerings &lowerings) {
  lowerings.add<FusedOp>([&lowerings](FusedOp op, OpEmitter &emitter) {
    FusedLoop(op, emitter, lowerings).emit();
  });
}
