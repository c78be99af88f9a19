//===- StringFunctions.cpp - What kernels get of <cstring> ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {
/// One turn of a search: whether it is the last, and what to return if so.
struct Turn {
  Value *isLast;
  Value *result;
};
} // namespace

/// Gives `function` a loop over the indices below `count`. If no turn is the
/// last, it returns zero.
static void defineSearch(Function &function, Value *count,
                         function_ref<Turn(IRBuilder<> &, Value *index)> turn) {
  const auto addBlock = [&] {
    return BasicBlock::Create(function.getContext(), "", &function);
  };
  BasicBlock *entry = addBlock(), *head = addBlock(), *body = addBlock();
  BasicBlock *found = addBlock(), *end = addBlock();
  IRBuilder<> builder(entry);
  builder.CreateBr(head);

  builder.SetInsertPoint(head);
  PHINode *index = builder.CreatePHI(builder.getInt64Ty(), 2);
  index->addIncoming(builder.getInt64(0), entry);
  builder.CreateCondBr(builder.CreateICmpULT(index, count), body, end);

  builder.SetInsertPoint(body);
  const auto [isLast, result] = turn(builder, index);
  index->addIncoming(builder.CreateAdd(index, builder.getInt64(1)), body);
  builder.CreateCondBr(isLast, found, head);

  ReturnInst::Create(function.getContext(), result, found);
  ReturnInst::Create(function.getContext(),
                     Constant::getNullValue(result->getType()), end);
}

static Value *loadByte(IRBuilder<> &builder, Value *bytes, Value *index) {
  return builder.CreateZExt(
      builder.CreateLoad(builder.getInt8Ty(),
                         builder.CreatePtrAdd(bytes, index)),
      builder.getInt32Ty());
}

void asc_plugin::defineStringFunctions(Module &module) {
  Type *pointer = PointerType::getUnqual(module.getContext());
  Type *integer = Type::getInt32Ty(module.getContext());
  Type *size = Type::getInt64Ty(module.getContext());
  const auto find = [&](StringRef name, Type *result,
                        ArrayRef<Type *> parameters) {
    Function *function = module.getFunction(name);
    return function && function->isDeclaration() &&
                   function->getFunctionType() ==
                       FunctionType::get(result, parameters, false)
               ? function
               : nullptr;
  };

  if (Function *compare = find("memcmp", integer, {pointer, pointer, size}))
    defineSearch(*compare, compare->getArg(2),
                 [&](IRBuilder<> &builder, Value *index) {
                   Value *left = loadByte(builder, compare->getArg(0), index);
                   Value *right = loadByte(builder, compare->getArg(1), index);
                   return Turn{builder.CreateICmpNE(left, right),
                               builder.CreateSub(left, right)};
                 });
  if (Function *search = find("memchr", pointer, {pointer, integer, size}))
    defineSearch(
        *search, search->getArg(2), [&](IRBuilder<> &builder, Value *index) {
          Value *byte = loadByte(builder, search->getArg(0), index);
          Value *wanted = builder.CreateAnd(search->getArg(1), UINT8_MAX);
          return Turn{builder.CreateICmpEQ(byte, wanted),
                      builder.CreatePtrAdd(search->getArg(0), index)};
        });
  if (Function *length = find("strlen", size, pointer))
    defineSearch(*length, Constant::getAllOnesValue(size),
                 [&](IRBuilder<> &builder, Value *index) {
                   return Turn{builder.CreateIsNull(
                                   loadByte(builder, length->getArg(0), index)),
                               index};
                 });
}
