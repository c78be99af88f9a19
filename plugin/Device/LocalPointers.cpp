//===- LocalPointers.cpp - Loads and stores of local memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/memories.h"
#include "dialect/IR/CheckAttrs.h"
#include "plugin/Device/DeviceUtils.h"
#include "plugin/Device/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace asc_plugin;
using namespace llvm;

/// Of `__ubuf__`. Those of the other local memories follow it.
static constexpr unsigned kUbAddressSpace = 1;

static std::optional<asc_abi::ElementType> getUnsigned(uint64_t bits) {
  switch (bits) {
  case 8:
    return asc_abi::ElementType::UInt8;
  case 16:
    return asc_abi::ElementType::UInt16;
  case 32:
    return asc_abi::ElementType::UInt32;
  case 64:
    return asc_abi::ElementType::UInt64;
  default:
    return std::nullopt;
  }
}

/// Makes `access` a `get_value` or `set_value` of a tensor of one element.
static void lowerAccess(Instruction &access) {
  Type *type = getLoadStoreType(&access);
  const uint64_t bits = access.getDataLayout().getTypeSizeInBits(type);
  const std::optional<asc_abi::ElementType> element = getUnsigned(bits);
  if (!element || access.isAtomic() || !type->isSingleValueType())
    return;
  IRBuilder<> builder(&access);
  const auto number = [&](auto value) {
    return builder.getInt64(static_cast<uint64_t>(value));
  };
  Value *offset = builder.CreatePtrToInt(getLoadStorePointerOperand(&access),
                                         builder.getInt64Ty());
  Value *tensor = callBuiltin(builder, builder.getPtrTy(), "local",
                              {number(*element), number(asc_abi::Memory::Ub),
                               offset, number(bits / 8), number(0)});
  Value *raw = callBuiltin(
      builder, builder.getPtrTy(), "attr",
      {builder.CreateGlobalString(mlir::asc::kRawPointerAttr), number(1)});
  Type *integer = builder.getIntNTy(bits);
  if (auto *store = dyn_cast<StoreInst>(&access))
    callBuiltin(
        builder, builder.getVoidTy(), "set_value",
        {tensor, number(0),
         builder.CreateBitOrPointerCast(store->getValueOperand(), integer),
         raw});
  else
    access.replaceAllUsesWith(builder.CreateBitOrPointerCast(
        callBuiltin(builder, integer, "get_value", {tensor, number(0), raw}),
        type));
  access.eraseFromParent();
}

void asc_plugin::lowerUbAccesses(Module &module) {
  SmallVector<Instruction *> accesses;
  for (Function &function : module)
    for (Instruction &access : instructions(function))
      if (isa<LoadInst, StoreInst>(access) &&
          getLoadStoreAddressSpace(&access) == kUbAddressSpace)
        accesses.push_back(&access);
  for (Instruction *access : accesses)
    lowerAccess(*access);
}

static bool changesMemory(const User *user) {
  return isa<AddrSpaceCastOperator>(user) ||
         any_of(user->operands(), [](const Value *operand) {
           return isa<ConstantExpr>(operand) &&
                  changesMemory(cast<User>(operand));
         });
}

std::string asc_plugin::checkLocalPointers(const Instruction &instruction) {
  if (changesMemory(&instruction))
    return "a kernel cannot convert a pointer into one memory to a pointer "
           "into another";
  unsigned space = 0;
  if (isa<LoadInst, StoreInst>(instruction))
    space = getLoadStoreAddressSpace(&instruction);
  if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    space = fill->getDestAddressSpace();
  if (const auto *copy = dyn_cast<MemTransferInst>(&instruction))
    space = std::max(space, copy->getSourceAddressSpace());
  if (space == 0)
    return "";
  if (space == kUbAddressSpace)
    return "a kernel can load and store only scalars of up to 8 bytes through "
           "a '__ubuf__' pointer";
  const unsigned memory = space - kUbAddressSpace;
  return std::string("a kernel cannot load or store through a pointer into ") +
         (memory < asc_abi::kMemoryCount ? asc_abi::kMemories[memory].name
                                         : "an unknown memory") +
         ", which the scalar unit does not reach";
}
