//===- ValueOps.cpp - Views and extents -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ValueOps.h"

using namespace mlir;
using namespace mlir::asc;

#define GET_OP_CLASSES
#include "dialect/IR/ValueOps.cpp.inc"

void asc::registerValueOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/ValueOps.cpp.inc"
      >();
}
