//===- VendorMatmulOps.cpp - The calls of the vendor's Matmul -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/VendorMatmulOps.h"

using namespace mlir;
using namespace mlir::asc;

#include "dialect/IR/VendorMatmulOpsInterfaces.cpp.inc"

#define GET_OP_CLASSES
#include "dialect/IR/VendorMatmulOps.cpp.inc"

void asc::registerVendorMatmulOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/VendorMatmulOps.cpp.inc"
      >();
}
