//===- Owners.h - Whose memory a local tensor views -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_OWNERS_H
#define ASC_LOWERING_CPU_FUSION_OWNERS_H

#include "dialect/IR/MemoryOps.h"

namespace mlir::asc::cpu {

/// An automatic tensor's id, or the op that made a queue, a buffer or private
/// scratch. Null for a tensor that could be anywhere.
using Owner = llvm::PointerUnion<Attribute, Operation *>;

class Owners {
public:
  explicit Owners(Operation *kernel);

  /// Values pass only between tensors of the same owner, or of none.
  Owner find(Value view) const;
  /// The same, but for private scratch the owner of what it is cut from.
  Owner findRoot(Value view) const;
  /// Whether two roots may have a byte in common, if only one after the other.
  bool mayShareBytes(Owner a, Owner b) const;

private:
  Owner findByAllocation(Value allocation) const;

  /// Whether each byte that the TPipe hands out has one owner throughout.
  bool hasFixedBuffers = true;
  DenseMap<Attribute, ReserveOp> automatic;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_OWNERS_H
