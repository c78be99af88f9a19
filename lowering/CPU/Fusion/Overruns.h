//===- Overruns.h - Accesses that run on into another buffer --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Buffers lie end to end, and the chip lets an access go on from one into the
// next. So a store that no tensor of its own buffer reads may still be read.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_OVERRUNS_H
#define ASC_LOWERING_CPU_FUSION_OVERRUNS_H

#include "lowering/CPU/Fusion/Chain.h"
#include "lowering/CPU/Fusion/Owners.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::asc::cpu {

/// Builds a condition, ahead of all `chains`, that is false only if each read
/// of `kernel` and each store of a chain stays within its owner. That of an
/// unknown owner does not count.
Value buildMayOverrun(func::FuncOp kernel, const Owners &owners,
                      ArrayRef<Chain> chains);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_OVERRUNS_H
