//===- Chain.h - Ops that can run as one loop -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_CHAIN_H
#define ASC_LOWERING_CPU_FUSION_CHAIN_H

#include "lowering/CPU/Lowerings.h"

namespace mlir::asc::cpu {

/// Copies and elementwise ops over the same number of elements, in which lane
/// `i` of each op touches only element `i` of each of its operands.
class Chain {
public:
  /// The elements that the chain touches at one address, with one width.
  struct Stream {
    Value getAddress() const { return view.getDefiningOp()->getOperand(0); }
    bool isGlobal() const { return isa<GlobalType>(view.getType()); }

    Value view;
    int64_t bits;
    bool isWritten = false;
  };

  struct Use {
    OpOperand *operand;
    unsigned stream;
    /// For a read of UB: an earlier op of the chain has written the stream.
    bool isForwarded = false;
  };

  struct Link {
    Operation *op;
    /// Null for a copy.
    const Lowerings::LaneFunction *function;
    SmallVector<Use, 3> reads;
    Use write;
  };

  explicit Chain(const Lowerings &lowerings) : lowerings(&lowerings) {}

  /// Whether some chain could have `op`.
  bool isCandidate(Operation *op) const { return bool(findCount(op)); }

  /// Appends a candidate, or says why it cannot.
  StringRef tryAppend(Operation *op);

  ArrayRef<Link> getLinks() const { return links; }
  ArrayRef<Stream> getStreams() const { return streams; }
  OpFoldResult getCount() const { return count; }
  /// What the count must be a multiple of, for each op to do all of it.
  int64_t getGranule() const { return granule; }
  bool writesGlobal() const;

private:
  OpFoldResult findCount(Operation *op) const;
  Use use(const Access &access);
  bool surelyOverlap(const Stream &a, const Stream &b) const;

  const Lowerings *lowerings;
  SmallVector<Link, 0> links;
  SmallVector<Stream> streams;
  OpFoldResult count;
  /// At least a byte of bits.
  int64_t granule = 8;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_CHAIN_H
