//===- Passes.h - Passes that serve every target --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_PASSES_H
#define ASC_DIALECT_TRANSFORMS_PASSES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::asc {

#define GEN_PASS_DECL
#include "dialect/Transforms/Passes.h.inc"

/// On a copy: it fills the buffer that the next turn of its loop will have.
inline constexpr StringLiteral kPrefetchAttr = "asc.prefetch";

/// Takes a module of kernels as they are raised, and leaves it verified,
/// planned and ready for a target. Code that runs in program order unchecked
/// needs no sync.
void buildPreparePipeline(OpPassManager &passes, bool insertSync,
                          bool chooseVendorCalls = false);

} // namespace mlir::asc

#endif // ASC_DIALECT_TRANSFORMS_PASSES_H
