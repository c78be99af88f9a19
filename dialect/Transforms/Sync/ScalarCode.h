//===- ScalarCode.h - What the scalar unit keeps track of -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_TRANSFORMS_SYNC_SCALARCODE_H
#define ASC_DIALECT_TRANSFORMS_SYNC_SCALARCODE_H

#include "dialect/Analysis/Footprint.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::asc::sync {

/// A pointer to an `i64` that holds `initial` when the kernel starts.
Value makeVariable(ImplicitLocOpBuilder &builder, func::FuncOp kernel,
                   int64_t initial);
Expr load(ImplicitLocOpBuilder &builder, Value variable);

/// The address at which an access of global memory begins, and that at which it
/// ends. `lookup` also gives the view.
std::pair<Expr, Expr> getAddresses(ImplicitLocOpBuilder &builder,
                                   const Access &access,
                                   const Footprint::OperandLookup &lookup);

} // namespace mlir::asc::sync

#endif // ASC_DIALECT_TRANSFORMS_SYNC_SCALARCODE_H
