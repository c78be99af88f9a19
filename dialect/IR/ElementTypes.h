//===- ElementTypes.h - The types of tensors' elements --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An integer element is signed or unsigned, as in `!asc.local<ui8>`, and `bool`
// is `i8`. Scalars are signless, as `arith` wants them.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_ELEMENTTYPES_H
#define ASC_DIALECT_IR_ELEMENTTYPES_H

#include "asc/abi/memories.h"
#include "dialect/IR/Dialect.h"

namespace mlir::asc {

std::optional<asc_abi::ElementType> toAbiType(Type element);
Type fromAbiType(MLIRContext *context, asc_abi::ElementType type);

inline bool isTensor(Value value) {
  return isa<LocalType, GlobalType>(value.getType());
}

/// Nothing unless `value` is a local tensor.
inline std::optional<Memory> findMemory(Value value) {
  auto local = dyn_cast<LocalType>(value.getType());
  return local ? std::optional(local.getMemory()) : std::nullopt;
}

inline Memory getMemory(Position position) {
  return static_cast<Memory>(
      asc_abi::getMemory(static_cast<int64_t>(position)));
}

inline const asc_abi::MemoryInfo &getMemoryInfo(Memory memory) {
  return asc_abi::kMemories[llvm::to_underlying(memory)];
}

Type getElementType(Value tensor);
int64_t getElementBits(Value tensor);
/// The size of an element, but at least 1.
int64_t getElementBytes(Value tensor);
/// The element type as users write it, such as `uint8_t`.
StringRef getElementSpelling(Value tensor);

/// The type of a scalar that holds one `element`.
Type getScalarType(Type element);

} // namespace mlir::asc

#endif // ASC_DIALECT_IR_ELEMENTTYPES_H
