//===- ImageOps.h - Image preprocessing -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_IMAGEOPS_H
#define ASC_DIALECT_IR_IMAGEOPS_H

#include "dialect/IR/Interfaces.h"

namespace mlir::asc {
void registerImageOps(AscDialect &dialect);
} // namespace mlir::asc

#define GET_OP_CLASSES
#include "dialect/IR/ImageOps.h.inc"

#endif // ASC_DIALECT_IR_IMAGEOPS_H
