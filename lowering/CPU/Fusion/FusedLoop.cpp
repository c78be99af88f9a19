//===- FusedLoop.cpp - The loop of an asc.fused ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/FusionOps.h"
#include "lowering/CPU/Drivers.h"
#include "lowering/CPU/Fusion/Chain.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;
using Stream = Chain::Stream;

/// What the instructions that bypass the caches need their addresses aligned
/// to.
static constexpr int64_t kStreamingAlignment = 32;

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
  out << op.getKeepAttr();
  const Chain chain = getChain(op, lowerings);
  for (const Chain::Link &link : chain.getLinks()) {
    out << link.op->getName() << link.op->getAttrDictionary();
    for (const Value operand : link.op->getOperands())
      if (!isa<ExtentType>(operand.getType()))
        out << "%" << findInput(op, operand).getOperandNumber();
    for (const Chain::Use &read : link.reads)
      out << "<" << read.stream;
    out << ">" << link.write.stream;
  }
  return structure;
}

namespace {

class FusedLoop {
public:
  FusedLoop(FusedOp op, OpEmitter &emitter, const Lowerings &lowerings)
      : op(op), emitter(emitter), chain(getChain(op, lowerings)),
        count(emitter.get(op.getCountMutable())) {}

  void emit();

private:
  Expr get(Value input) { return emitter.get(findInput(op, input)); }
  Value getAddress(const Stream &stream) {
    return emitter.getAddress(findInput(op, stream.view));
  }
  Expr getStart(const Stream &stream) {
    return emitter.wrap(LLVM::PtrToIntOp::create(emitter, emitter.getI64Type(),
                                                 getAddress(stream)));
  }
  Expr getBytes(const Stream &stream, Expr elements) {
    return stream.bits < 8 ? elements / (8 / stream.bits)
                           : elements * (stream.bits / 8);
  }

  Expr wouldFault();
  Expr overlaps(const Stream &a, const Stream &b);
  Expr canStream();
  void emitStep(Expr first, int64_t lanes, bool streaming);
  void emitLoop(Expr first, Expr elements, int64_t lanes, bool streaming);

  FusedOp op;
  OpEmitter &emitter;
  const Chain chain;
  const Expr count;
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

Expr FusedLoop::canStream() {
  Expr result = emitter.get(op.getStreamingMutable());
  for (const Stream &a : chain.getStreams()) {
    if (!a.isGlobal() || !a.isWritten)
      continue;
    result = result & (getStart(a) % kStreamingAlignment == 0);
    // What has just been read is in the cache anyway.
    for (const Chain::Link &link : chain.getLinks())
      for (const Chain::Use &read : link.reads)
        if (const Stream &b = chain.getStreams()[read.stream]; b.isGlobal())
          result = result & (getStart(a) != getStart(b));
  }
  return result;
}

void FusedLoop::emitStep(Expr first, int64_t lanes, bool streaming) {
  const ArrayRef<Stream> streams = chain.getStreams();
  const auto locate = [&](unsigned index) {
    return emitter.advance(getAddress(streams[index]),
                           getBytes(streams[index], first));
  };
  const auto getBitsType = [&](unsigned index) {
    return emitter.getIntegerType(streams[index].bits);
  };

  // The bits that each stream in UB has by now.
  SmallVector<Expr> held(streams.size());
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
        held[index] =
            loadLanes(emitter, getBitsType(index), lanes, locate(index));
      const Type element = getElementType(operand.get());
      const bool isFloat = isa<FloatType>(element) && link.function;
      inputs.push_back(isFloat ? held[index].fromBits(element) : held[index]);
    }

    const unsigned index = link.write.stream;
    held[index] =
        link.function ? (*link.function)(link.op, inputs).toBits() : inputs[0];
    if (streams[index].isGlobal())
      LLVM::StoreOp::create(emitter, held[index], locate(index),
                            streaming ? kStreamingAlignment : 1,
                            /*isVolatile=*/false, /*isNonTemporal=*/streaming);
    else if (keep)
      kept.insert(index);
  }
  for (const unsigned index : kept)
    storeLanes(emitter, getBitsType(index), held[index], locate(index));
}

void FusedLoop::emitLoop(Expr first, Expr elements, int64_t lanes,
                         bool streaming) {
  emitter.loop(elements / lanes, [&](Expr step) {
    emitStep(step * lanes + first, lanes, streaming);
  });
}

void FusedLoop::emit() {
  if (chain.getLinks().empty())
    return emitter.setResults(
        Value(Expr::constant(emitter, emitter.getI1Type(), 1)));

  Expr declined = wouldFault();
  declined = declined | (count % chain.getGranule() != 0);
  const ArrayRef<Stream> streams = chain.getStreams();
  for (auto [index, a] : llvm::enumerate(streams))
    for (const Stream &b : streams.take_front(index))
      if (a.isGlobal() == b.isGlobal() && (a.isWritten || b.isWritten))
        declined = declined | overlaps(a, b);

  emitter.when(~declined, [&] {
    const Expr zero = emitter.getInt(0);
    const Expr streaming =
        chain.writesGlobal() ? canStream()
                             : Expr::constant(emitter, emitter.getI1Type(), 0);
    emitter.when(streaming, [&] { emitLoop(zero, count, kDenseLanes, true); });
    emitter.when(~streaming,
                 [&] { emitLoop(zero, count, kDenseLanes, false); });
    if (chain.getGranule() >= kDenseLanes)
      return;
    const Expr rest = count % kDenseLanes;
    emitLoop(count - rest, rest, chain.getGranule(), false);
  });
  emitter.setResults(Value(declined));
}

void cpu::addFusedLowering(Lowerings &lowerings) {
  lowerings.add<FusedOp>([&lowerings](FusedOp op, OpEmitter &emitter) {
    FusedLoop(op, emitter, lowerings).emit();
  });
}
