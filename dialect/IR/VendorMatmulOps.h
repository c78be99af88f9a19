//===- VendorMatmulOps.h - The calls of the vendor's Matmul ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_VENDORMATMULOPS_H
#define ASC_DIALECT_IR_VENDORMATMULOPS_H

#include "dialect/IR/Interfaces.h"

#include "dialect/IR/VendorMatmulOpsInterfaces.h.inc"

#define GET_OP_CLASSES
#include "dialect/IR/VendorMatmulOps.h.inc"

namespace mlir::asc {

inline bool isVendorMatmulOp(Operation *op) {
  return isa<VendorMatmulOpInterface, VendorRegisterMatmulsOp>(op);
}

void registerVendorMatmulOps(AscDialect &dialect);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_VENDORMATMULOPS_H
