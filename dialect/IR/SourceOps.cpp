//===- SourceOps.cpp - Pieces of emitted source ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/SourceOps.h"

using namespace mlir;
using namespace mlir::asc;

#define GET_OP_CLASSES
#include "dialect/IR/SourceOps.cpp.inc"

void asc::registerSourceOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/SourceOps.cpp.inc"
      >();
}
