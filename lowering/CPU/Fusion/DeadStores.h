//===- DeadStores.h - Results that nothing reads from UB ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_DEADSTORES_H
#define ASC_LOWERING_CPU_FUSION_DEADSTORES_H

#include "lowering/CPU/Fusion/Chain.h"

namespace mlir::asc::cpu {

/// Finds the buffers that a kernel reads only within the chain that has just
/// written them. Nothing can tell whether those are ever stored to, not even a
/// later turn of a loop or a later owner of a queue's buffer.
class DeadStores {
public:
  DeadStores(Operation *kernel, ArrayRef<Chain> chains);

  /// What may read the memory of the local tensor `view`, or null for nothing.
  Operation *findReader(Value view) const;

private:
  /// An automatic tensor's id, or the op that made a queue or buffer.
  using Owner = llvm::PointerUnion<Attribute, Operation *>;

  /// Null if `view` could be anywhere.
  Owner findOwner(Value view) const;
  /// Returns whether that is news.
  bool addReader(Value view, Operation *reader);
  bool addReadersOfDroppedTails(const Chain &chain);

  /// Whether each byte that the TPipe hands out has one owner throughout.
  bool hasFixedBuffers;
  DenseMap<Owner, Operation *> readers;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_DEADSTORES_H
