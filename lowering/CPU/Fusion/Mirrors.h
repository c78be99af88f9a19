//===- Mirrors.h - Leaves out the copies that cannot fuse -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A copy into UB is only recorded, and loops then read global memory; a loop
// whose result is copied out next writes global memory at once. The runtime
// keeps track, byte by byte (asc/abi/mirror.h). So what is decided here is only
// what is worth it, and which ops need not ask.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_MIRRORS_H
#define ASC_LOWERING_CPU_FUSION_MIRRORS_H

#include "lowering/CPU/Fusion/DeadStores.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::asc::cpu {

class Mirrors {
public:
  /// Marks the ops of `kernel`, and puts those copies out that may turn out
  /// needless under a condition. `loneCopies` share no chain with another op.
  Mirrors(func::FuncOp kernel, const Owners &owners, const DeadStores &stores,
          ArrayRef<Chain> chains, ArrayRef<Operation *> loneCopies);

  /// Whether an op must ask the runtime before it touches `view`.
  bool mustAsk(Value view, bool writes) const;
  static bool isDeferred(Operation *copy);
  /// The stream that `chain` may write to global memory instead.
  std::optional<unsigned> findEarlyStream(const Chain &chain) const;

private:
  void deferCopies(const DeadStores &stores, ArrayRef<Chain> chains,
                   ArrayRef<Operation *> loneCopies);
  Operation *findLastUser(Operation *op, Owner owner) const;
  void expectCopy(Operation *copy);

  const Owners &owners;
  /// The roots of the tensors that may be mirrors.
  SetVector<Owner> mirrored;
  /// Of each op in a chain without global streams: the chain, and what it
  /// writes.
  DenseMap<Operation *, std::pair<const Chain *, unsigned>> writers;
  DenseMap<const Chain *, unsigned> earlyStreams;
};

/// Does what the marks of `Mirrors` say, around the op's usual lowering.
void emitWithMirrors(OpEmitter &emitter,
                     function_ref<void(OpEmitter &)> lowering);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_MIRRORS_H
