//===- Passes.h - Lowering to Ascend C ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_PASSES_H
#define ASC_LOWERING_ASCEND_PASSES_H

#include "lowering/Ascend/Names.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::asc::ascend {

#define GEN_PASS_DECL
#include "lowering/Ascend/Passes.h.inc"

/// On a lowered function: the definitions that go before its kernel.
inline constexpr StringLiteral kGlobalsAttr = "asc.globals";

/// The identifiers of one function and of its file, which the printer goes on
/// to use.
struct Scopes {
  Names &locals, &globals;
};

/// Without `scopes`, each function has its names to itself.
std::unique_ptr<Pass> createWriteCallsPass(std::optional<Scopes> scopes);

/// Leaves statements, scalar code and control flow in a `func.func`.
void buildLowerPipeline(OpPassManager &passes,
                        std::optional<Scopes> scopes = std::nullopt);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_PASSES_H
