//===- ElementTypes.cpp - The types of tensors' elements ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/ElementTypes.h"

using namespace mlir;
using namespace mlir::asc;
using asc_abi::ElementType;

namespace {
struct ElementInfo {
  StringLiteral spelling;
  Type (*get)(MLIRContext *);
};
} // namespace

template <unsigned Width, IntegerType::SignednessSemantics Sign>
static Type getInteger(MLIRContext *context) {
  return IntegerType::get(context, Width, Sign);
}

template <class T>
static Type getFloat(MLIRContext *context) {
  return T::get(context);
}

/// In the order of asc_abi::ElementType.
static constexpr ElementInfo kElements[] = {
    {"bool", getInteger<8, IntegerType::Signless>},
    {"int4b_t", getInteger<4, IntegerType::Signed>},
    {"int8_t", getInteger<8, IntegerType::Signed>},
    {"uint8_t", getInteger<8, IntegerType::Unsigned>},
    {"int16_t", getInteger<16, IntegerType::Signed>},
    {"uint16_t", getInteger<16, IntegerType::Unsigned>},
    {"int32_t", getInteger<32, IntegerType::Signed>},
    {"uint32_t", getInteger<32, IntegerType::Unsigned>},
    {"int64_t", getInteger<64, IntegerType::Signed>},
    {"uint64_t", getInteger<64, IntegerType::Unsigned>},
    {"half", getFloat<Float16Type>},
    {"bfloat16", getFloat<BFloat16Type>},
    {"float", getFloat<Float32Type>},
    {"double", getFloat<Float64Type>},
};
static_assert(std::size(kElements) ==
              llvm::to_underlying(ElementType::Double) + 1);

std::optional<ElementType> asc::toAbiType(Type element) {
  for (auto [index, info] : llvm::enumerate(kElements))
    if (info.get(element.getContext()) == element)
      return static_cast<ElementType>(index);
  return std::nullopt;
}

Type asc::fromAbiType(MLIRContext *context, ElementType type) {
  return kElements[llvm::to_underlying(type)].get(context);
}

Type asc::getElementType(Value tensor) {
  if (auto local = dyn_cast<LocalType>(tensor.getType()))
    return local.getElementType();
  return cast<GlobalType>(tensor.getType()).getElementType();
}

int64_t asc::getElementBits(Value tensor) {
  return getElementType(tensor).getIntOrFloatBitWidth();
}

int64_t asc::getElementBytes(Value tensor) {
  return llvm::divideCeilSigned(getElementBits(tensor), 8);
}

StringRef asc::getElementSpelling(Value tensor) {
  return kElements[llvm::to_underlying(*toAbiType(getElementType(tensor)))]
      .spelling;
}

Type asc::getScalarType(Type element) {
  if (auto integer = dyn_cast<IntegerType>(element))
    return IntegerType::get(element.getContext(), integer.getWidth());
  return element;
}
