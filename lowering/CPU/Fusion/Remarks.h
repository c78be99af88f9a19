//===- Remarks.h - Tells the user what was fused --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_REMARKS_H
#define ASC_LOWERING_CPU_FUSION_REMARKS_H

#include "lowering/CPU/Fusion/DeadStores.h"
#include "lowering/CPU/Passes.h"

namespace mlir::asc::cpu {

/// What a remark calls `op`.
std::string describeOp(Operation *op);

/// Says that `obstacle` parts `op` from the chain before it.
void explainObstacle(Operation *op, StringRef obstacle);

/// Says what `chain` fuses, and why it stores what it stores.
/// `overruns` if no access is taken to stay within its buffer.
void explainChain(const Chain &chain, const DeadStores &stores, bool overruns,
                  FusionRemarks remarks);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_REMARKS_H
