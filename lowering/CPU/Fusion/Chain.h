//===- Chain.h - Ops that can run as one loop -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_CHAIN_H
#define ASC_LOWERING_CPU_FUSION_CHAIN_H

#include "dialect/IR/ValueOps.h"
#include "lowering/CPU/Lowerings.h"

namespace mlir::asc::cpu {

/// Copies and elementwise ops over the same number of elements, in which lane
/// `i` of each op touches only element `i` of each of its operands. The last op
/// may instead fold its source.
class Chain {
public:
  /// The fewest lanes that a loop works on at once: a byte of bits.
  static constexpr int64_t kTailLanes = 8;

  /// The elements that the chain touches at one address, with one width.
  struct Stream {
    Value getAddress() const { return getViewAddress(view); }
    bool isGlobal() const { return isa<GlobalType>(view.getType()); }
    int64_t getLanesPerBlock() const { return 8 * asc_abi::kBlockBytes / bits; }

    Value view;
    int64_t bits;
    bool isWritten = false;
    /// Not 0 for the destination of a fold, and for a block that all lanes
    /// read, which have this many bytes.
    int64_t fixedBytes = 0;
  };

  struct Use {
    OpOperand *operand;
    unsigned stream;
    /// For a read of UB: an earlier op of the chain has written the stream.
    bool isForwarded = false;
  };

  struct Link {
    Operation *op;
    bool isFold;
    /// Null for a copy or a reduction.
    const Lowerings::LaneFunction *function;
    SmallVector<Use, 3> reads;
    Use write;
  };

  explicit Chain(const Lowerings &lowerings) : lowerings(&lowerings) {}

  /// Whether `op` copies one row from global memory, without padding.
  static bool isCopyIn(Operation *op);
  static bool isCopyOut(Operation *op);
  /// Spells the bytes of such a copy as a count times a size again, if folding
  /// has merged two factors. Does nothing to other ops.
  static void exposeCount(Operation *op);

  /// Whether an elementwise op's operands are dense, but for sources that stay
  /// on one block. MASK may be anything.
  static bool repeatsBlock(Operation *op);

  /// Whether some chain could have `op`.
  bool isCandidate(Operation *op) const { return bool(findCount(op)); }

  /// Appends a candidate, or says why it cannot.
  StringRef tryAppend(Operation *op);

  ArrayRef<Link> getLinks() const { return links; }
  ArrayRef<Stream> getStreams() const { return streams; }
  /// A constant, or a value of 32 or 64 bits.
  OpFoldResult getCount() const { return count; }
  /// What the count must be a multiple of, for each op to do all of it.
  int64_t getGranule() const { return granule; }
  const Link *getFold() const {
    return !links.empty() && links.back().isFold ? &links.back() : nullptr;
  }
  bool readsGlobal() const;
  bool writesGlobal() const;
  /// Whether an op reads what `stream` has before the chain.
  bool loads(unsigned stream) const;
  /// Whether an op reads what one before it has written to `stream`.
  bool forwards(unsigned stream) const;

private:
  OpFoldResult findCount(Operation *op) const;
  Link linkFold(Operation *op, OpOperand &source);
  Link linkLanes(Operation *op);
  Use use(const Access &access);
  bool surelyOverlap(const Stream &a, const Stream &b) const;

  const Lowerings *lowerings;
  SmallVector<Link, 0> links;
  SmallVector<Stream> streams;
  OpFoldResult count;
  int64_t granule = 1;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_CHAIN_H
