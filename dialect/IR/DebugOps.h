//===- DebugOps.h - Printing, watchpoints and metrics ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_DEBUGOPS_H
#define ASC_DIALECT_IR_DEBUGOPS_H

#include "dialect/IR/Interfaces.h"

#define GET_OP_CLASSES
#include "dialect/IR/DebugOps.h.inc"

namespace mlir::asc {
void registerDebugOps(AscDialect &dialect);

/// The first conversion of `format` that the device lacks, such as `%e`, if
/// any.
StringRef findCpuOnlyConversion(StringRef format);
} // namespace mlir::asc

#endif // ASC_DIALECT_IR_DEBUGOPS_H
