//===- Folds.h - Ops that can end a fused loop ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_FOLDS_H
#define ASC_LOWERING_CPU_FUSION_FOLDS_H

#include "lowering/CPU/Lowerings.h"

namespace mlir::asc::cpu {

/// How an op folds a source into one result, a repeat at a time.
class Fold {
public:
  virtual ~Fold() = default;

  /// The values that are handed to the first repeat.
  virtual Exprs start() = 0;
  /// Takes in the `lanes` of a repeat. A null `enabled` enables all.
  virtual Exprs step(Expr lanes, Expr enabled, ArrayRef<Expr> carried) = 0;
  /// Stores the result.
  virtual void finish(ArrayRef<Expr> carried) = 0;
};

/// If `op` combines each repeat of a dense source with the same repeat of its
/// destination, that source. MASK may be anything.
OpOperand *findAccumulatedSource(Operation *op);

/// The source of `op`, if that is a fold over a count of elements.
OpOperand *findFoldedSource(Operation *op);

/// `op` must have a folded source. `result` is the address of its destination.
std::unique_ptr<Fold> makeFold(Operation *op, OpEmitter &emitter, Value result,
                               const Lowerings &lowerings);

/// The same for `reduce_sum`, `reduce_max` and `reduce_min`.
std::unique_ptr<Fold> makeReduction(Operation *op, OpEmitter &emitter,
                                    Value result);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_FOLDS_H
