//===- Constants.cpp - The bytes of types and of constant tables ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Constants.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::asc;

int64_t ascend::getStride(const DataLayout &layout, Type type) {
  return static_cast<int64_t>(llvm::alignTo(layout.getTypeSize(type),
                                            layout.getTypeABIAlignment(type)));
}

int64_t ascend::getFieldOffset(const DataLayout &layout,
                               LLVM::LLVMStructType type, int64_t index) {
  uint64_t offset = 0;
  for (const auto [position, field] : llvm::enumerate(type.getBody())) {
    if (!type.isPacked())
      offset = llvm::alignTo(offset, layout.getTypeABIAlignment(field));
    if (static_cast<int64_t>(position) == index)
      break;
    offset += getStride(layout, field);
  }
  return static_cast<int64_t>(offset);
}

std::optional<StringRef> ascend::findLiteral(LLVM::GlobalOp global) {
  if (global.getType() ==
      LLVM::LLVMArrayType::get(IntegerType::get(global.getContext(), 8), 1))
    if (const auto table = readTable(global); table && table->bytes[0] == 0)
      return "";
  auto text = dyn_cast_if_present<StringAttr>(global.getValueOrNull());
  if (!text || global.getAlignment().value_or(1) != 1 ||
      !text.getValue().ends_with(StringRef("\0", 1)))
    return std::nullopt;
  return text.getValue().drop_back();
}

namespace {

/// Writes constants over bytes that start as zeros.
struct Filler : ascend::Table {
  /// Where the element `index` of an aggregate lies, and its type.
  std::pair<int64_t, Type> locate(Type type, int64_t index) const;
  void fill(int64_t offset, const APInt &bits);
  bool fill(int64_t offset, Type type, Attribute value);
  bool fill(int64_t offset, Value value);

  DataLayout layout;
};

} // namespace

std::pair<int64_t, Type> Filler::locate(Type type, int64_t index) const {
  if (auto fields = dyn_cast<LLVM::LLVMStructType>(type))
    return {ascend::getFieldOffset(layout, fields, index),
            fields.getBody()[index]};
  const Type element = cast<LLVM::LLVMArrayType>(type).getElementType();
  return {index * ascend::getStride(layout, element), element};
}

void Filler::fill(int64_t offset, const APInt &bits) {
  for (unsigned bit = 0; bit < bits.getBitWidth(); bit += 8)
    bytes[offset++] = bits.extractBitsAsZExtValue(
        std::min(8U, bits.getBitWidth() - bit), bit);
}

bool Filler::fill(int64_t offset, Type type, Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    fill(offset, integer.getValue());
  } else if (auto real = dyn_cast<FloatAttr>(value)) {
    fill(offset, real.getValue().bitcastToAPInt());
  } else if (auto text = dyn_cast<StringAttr>(value)) {
    llvm::copy(text.getValue(), bytes.begin() + offset);
  } else if (auto dense = dyn_cast<DenseElementsAttr>(value)) {
    const Type element = dense.getElementType();
    for (const auto [index, item] :
         llvm::enumerate(dense.getValues<Attribute>()))
      fill(offset + (static_cast<int64_t>(index) *
                     ascend::getStride(layout, element)),
           element, item);
  } else if (auto array = dyn_cast<ArrayAttr>(value)) {
    for (const auto [index, item] : llvm::enumerate(array)) {
      const auto [at, element] = locate(type, static_cast<int64_t>(index));
      if (!fill(offset + at, element, item))
        return false;
    }
  } else {
    return isa<LLVM::ZeroAttr, LLVM::UndefAttr, LLVM::PoisonAttr>(value);
  }
  return true;
}

bool Filler::fill(int64_t offset, Value value) {
  // Each element is inserted once, so their order is of no account.
  while (auto insert = value.getDefiningOp<LLVM::InsertValueOp>()) {
    int64_t at = offset;
    Type type = insert.getType();
    for (const int64_t index : insert.getPosition()) {
      const auto [step, element] = locate(type, index);
      at += step;
      type = element;
    }
    if (!fill(at, insert.getValue()))
      return false;
    value = insert.getContainer();
  }
  if (auto address = value.getDefiningOp<LLVM::AddressOfOp>()) {
    auto global = SymbolTable::lookupNearestSymbolFrom<LLVM::GlobalOp>(
        address, address.getGlobalNameAttr());
    const auto text = global ? ascend::findLiteral(global) : std::nullopt;
    if (text)
      literals.emplace_back(offset, *text);
    return text.has_value();
  }
  if (auto number = value.getDefiningOp<LLVM::IntToPtrOp>())
    value = number.getArg();
  if (auto constant = value.getDefiningOp<LLVM::ConstantOp>())
    return fill(offset, value.getType(), constant.getValue());
  return isa<LLVM::ZeroOp, LLVM::UndefOp, LLVM::PoisonOp>(
      value.getDefiningOp());
}

std::optional<ascend::Table> ascend::readTable(LLVM::GlobalOp global) {
  Filler filler{{}, DataLayout::closest(global)};
  filler.bytes.resize(getStride(filler.layout, global.getType()));
  Block *body = global.getInitializerBlock();
  const Attribute value = global.getValueOrNull();
  if (body ? filler.fill(0, body->getTerminator()->getOperand(0))
           : value && filler.fill(0, global.getType(), value))
    return std::move(filler);
  return std::nullopt;
}
