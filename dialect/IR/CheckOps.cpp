//===- CheckOps.cpp - What the checker is told ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CheckOps.h"

using namespace mlir;
using namespace mlir::asc;

#define GET_OP_CLASSES
#include "dialect/IR/CheckOps.cpp.inc"

void asc::registerCheckOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/CheckOps.cpp.inc"
      >();
}
