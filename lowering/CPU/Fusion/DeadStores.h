//===- DeadStores.h - Results that nothing reads from UB ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_DEADSTORES_H
#define ASC_LOWERING_CPU_FUSION_DEADSTORES_H

#include "lowering/CPU/Fusion/Chain.h"
#include "lowering/CPU/Fusion/Owners.h"

namespace mlir::asc::cpu {

/// Finds the stores to UB that nothing can tell from not being made, not even a
/// later turn of a loop or a later owner of a queue's buffer, as long as no
/// access runs from one buffer into the next.
class DeadStores {
public:
  DeadStores(Operation *kernel, const Owners &owners, ArrayRef<Chain> chains);

  /// What may read the result of `link` in UB, or null for nothing. For a
  /// tensor that could be anywhere, that is the op which makes the view.
  Operation *findReader(const Chain::Link &link) const;
  /// Whether nothing reads that result, unless some access overruns its buffer.
  bool isReadOnOverrun(const Chain::Link &link) const;

private:
  /// Returns whether that is news.
  bool addReader(Value view, Operation *reader);
  DenseSet<OpOperand *> explainReads(Operation *kernel, ArrayRef<Chain> chains);
  bool addReadersOfDroppedTails(const Chain &chain);

  const Owners &owners;
  /// Ops that may read any store to an owner.
  DenseMap<Owner, Operation *> readers;
  /// Whether anything but private scratch is ever loaded from UB.
  bool hasLoads = false;
  /// By the op that stores: one that reads only what its own block has written.
  DenseMap<Operation *, Operation *> nearReaders;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_DEADSTORES_H
