//===- Dialect.h - The asc dialect and its types --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_DIALECT_H
#define ASC_DIALECT_IR_DIALECT_H

#include "asc/abi.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialect/IR/BaseDialect.h.inc"
#include "dialect/IR/Enums.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialect/IR/BaseTypes.h.inc"

namespace mlir::asc {

/// Makes `llvm.load`, `llvm.store` and their like tell their accesses too.
void attachPointerAccesses(MLIRContext &context);

} // namespace mlir::asc

#endif // ASC_DIALECT_IR_DIALECT_H
