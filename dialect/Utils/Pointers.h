//===- Pointers.h - Where an address comes from ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_UTILS_POINTERS_H
#define ASC_DIALECT_UTILS_POINTERS_H

#include "dialect/IR/Dialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::asc {

/// `offset` as a value, which may be null, plus a constant.
inline std::pair<Value, int64_t> splitOffset(Value offset) {
  if (const std::optional<int64_t> constant = getConstantIntValue(offset))
    return {nullptr, *constant};
  if (auto sum = offset.getDefiningOp<arith::AddIOp>())
    if (const std::optional<int64_t> constant =
            getConstantIntValue(sum.getRhs()))
      return {sum.getLhs(), *constant};
  return {offset, 0};
}

/// `pointer` without the offsets that were added to it.
inline Value getRootPointer(Value pointer) {
  while (auto element = pointer.getDefiningOp<LLVM::GEPOp>())
    pointer = element.getBase();
  return pointer;
}

/// Whether `pointer` surely points to a variable, a constant or a parameter of
/// the kernel, and so not to global memory.
inline bool isPrivate(Value pointer) {
  const Value root = getRootPointer(pointer);
  auto argument = dyn_cast<BlockArgument>(root);
  if (!argument)
    return isa<LLVM::AllocaOp, LLVM::AddressOfOp>(root.getDefiningOp());
  auto kernel = dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp());
  return kernel &&
         kernel.getArgAttr(argument.getArgNumber(), AscDialect::kByValueAttr);
}

} // namespace mlir::asc

#endif // ASC_DIALECT_UTILS_POINTERS_H
