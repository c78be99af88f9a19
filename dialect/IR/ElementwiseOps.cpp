//===- ElementwiseOps.cpp - Vector arithmetic and fills -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ElementwiseOps.h"

#include "asc/abi/ops.h"

using namespace mlir;
using namespace mlir::asc;

#define GET_OP_CLASSES
#include "dialect/IR/ElementwiseOps.cpp.inc"

void asc::registerElementwiseOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/ElementwiseOps.cpp.inc"
      >();
}
