//===- OfferOps.h - The vendor's high-level calls -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_OFFEROPS_H
#define ASC_DIALECT_IR_OFFEROPS_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {
LogicalResult verifyOffer(Operation *op);
/// The last is that of the scratch.
Accesses getOfferAccesses(Operation *op);
} // namespace mlir::asc

#include "dialect/IR/OfferOpsInterfaces.h.inc"

#define GET_OP_CLASSES
#include "dialect/IR/OfferOps.h.inc"

namespace mlir::asc {
void registerOfferOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_OFFEROPS_H
