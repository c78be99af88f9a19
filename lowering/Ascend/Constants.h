//===- Constants.h - The bytes of types and of constant tables ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_CONSTANTS_H
#define ASC_LOWERING_ASCEND_CONSTANTS_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace mlir::asc::ascend {

/// From one element of an array of `type` to the next.
int64_t getStride(const DataLayout &layout, Type type);
int64_t getFieldOffset(const DataLayout &layout, LLVM::LLVMStructType type,
                       int64_t index);

/// The text of `global` if a string literal can stand for it.
std::optional<StringRef> findLiteral(LLVM::GlobalOp global);

struct Table {
  SmallVector<uint8_t> bytes;
  /// Where it points to a string literal, and its text.
  SmallVector<std::pair<int64_t, StringRef>> literals;
};

/// Nothing if `global` holds an address other than a string literal's.
std::optional<Table> readTable(LLVM::GlobalOp global);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_CONSTANTS_H
