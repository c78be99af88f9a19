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

  /// Values pass only between tensors of the same owner, or of none, unless an
  /// access runs past its owner's end.
  Owner find(Value view) const;
  /// Null if the automatic tensor `id` is never declared.
  ReserveOp findReserve(Attribute id) const { return automatic.lookup(id); }

  /// Whether `owner` is scratch, on which only its library call may rely.
  static bool isPrivate(Owner owner) {
    return isa_and_present<PrivateScratchOp>(
        dyn_cast_if_present<Operation *>(owner));
  }

private:
  /// Whether each byte that the TPipe hands out has one owner throughout.
  bool hasFixedBuffers = true;
  DenseMap<Attribute, ReserveOp> automatic;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_OWNERS_H
