//===- KindOps.cpp - The kind of core that runs ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/KindOps.h"

using namespace mlir;
using namespace mlir::asc;

#define GET_OP_CLASSES
#include "dialect/IR/KindOps.cpp.inc"

void asc::registerKindOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/KindOps.cpp.inc"
      >();
}
