//===- CFunctions.cpp - What kernels get of the C library -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang turns most of these into intrinsics by itself, but not under
// -fno-builtin, -ffreestanding or _FORTIFY_SOURCE, which have acted before the
// plugin does.
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Passes.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace {
/// One turn of a search: whether it is the last, and what to return if so.
struct Turn {
  Value *isLast;
  Value *result;
};
} // namespace

/// The function `name`, if `module` only declares it, and with this type.
static Function *findUndefined(Module &module, const Twine &name, Type *result,
                               ArrayRef<Type *> parameters) {
  Function *function = module.getFunction(name.str());
  return function && function->isDeclaration() &&
                 function->getFunctionType() ==
                     FunctionType::get(result, parameters, /*isVarArg=*/false)
             ? function
             : nullptr;
}

/// Gives `function` a block that returns `getResult`.
static void define(Function &function,
                   function_ref<Value *(IRBuilder<> &)> getResult) {
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  builder.CreateRet(getResult(builder));
}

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

static void defineSearches(Module &module) {
  Type *pointer = PointerType::getUnqual(module.getContext());
  Type *integer = Type::getInt32Ty(module.getContext());
  Type *size = Type::getInt64Ty(module.getContext());
  if (Function *compare =
          findUndefined(module, "memcmp", integer, {pointer, pointer, size}))
    defineSearch(*compare, compare->getArg(2),
                 [&](IRBuilder<> &builder, Value *index) {
                   Value *left = loadByte(builder, compare->getArg(0), index);
                   Value *right = loadByte(builder, compare->getArg(1), index);
                   return Turn{builder.CreateICmpNE(left, right),
                               builder.CreateSub(left, right)};
                 });
  if (Function *search =
          findUndefined(module, "memchr", pointer, {pointer, integer, size}))
    defineSearch(
        *search, search->getArg(2), [&](IRBuilder<> &builder, Value *index) {
          Value *byte = loadByte(builder, search->getArg(0), index);
          Value *wanted = builder.CreateAnd(search->getArg(1), UINT8_MAX);
          return Turn{builder.CreateICmpEQ(byte, wanted),
                      builder.CreatePtrAdd(search->getArg(0), index)};
        });
  if (Function *length = findUndefined(module, "strlen", size, pointer))
    defineSearch(*length, Constant::getAllOnesValue(size),
                 [&](IRBuilder<> &builder, Value *index) {
                   return Turn{builder.CreateIsNull(
                                   loadByte(builder, length->getArg(0), index)),
                               index};
                 });
}

/// A fourth parameter is the size of the destination, for _FORTIFY_SOURCE.
static void defineWrite(Function &function, StringRef name) {
  Value *target = function.getArg(0), *source = function.getArg(1);
  Value *bytes = function.getArg(2);
  define(function, [&](IRBuilder<> &builder) {
    if (name == "memset")
      builder.CreateMemSet(target,
                           builder.CreateTrunc(source, builder.getInt8Ty()),
                           bytes, Align());
    else if (name == "memmove")
      builder.CreateMemMove(target, Align(), source, Align(), bytes);
    else
      builder.CreateMemCpy(target, Align(), source, Align(), bytes);
    return name == "mempcpy" ? builder.CreatePtrAdd(target, bytes) : target;
  });
  if (function.arg_size() == 3)
    return;
  IRBuilder<> builder(&function.front().front());
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      builder.CreateICmpUGT(bytes, function.getArg(3)),
      builder.GetInsertPoint(), /*Unreachable=*/true));
  asc_plugin::createFailedAssertion(
      *builder.GetInsertPoint(),
      builder.CreateGlobalString(
          ("'" + name + "' stays within its destination").str()));
}

static void defineWrites(Module &module) {
  Type *pointer = PointerType::getUnqual(module.getContext());
  Type *size = Type::getInt64Ty(module.getContext());
  for (const StringRef name : {"memcpy", "memmove", "mempcpy", "memset"}) {
    Type *source =
        name == "memset" ? Type::getInt32Ty(module.getContext()) : pointer;
    for (Function *function :
         {findUndefined(module, name, pointer, {pointer, source, size}),
          findUndefined(module, "__" + name + "_chk", pointer,
                        {pointer, source, size, size})})
      if (function)
        defineWrite(*function, name);
  }
}

static void defineMath(Module &module) {
  static constexpr struct {
    StringLiteral name;
    Intrinsic::ID intrinsic;
    unsigned operands = 1;
  } kFunctions[] = {
      {"ceil", Intrinsic::ceil},           {"copysign", Intrinsic::copysign, 2},
      {"fabs", Intrinsic::fabs},           {"floor", Intrinsic::floor},
      {"fma", Intrinsic::fma, 3},          {"fmax", Intrinsic::maxnum, 2},
      {"fmin", Intrinsic::minnum, 2},      {"nearbyint", Intrinsic::nearbyint},
      {"rint", Intrinsic::rint},           {"round", Intrinsic::round},
      {"roundeven", Intrinsic::roundeven}, {"sqrt", Intrinsic::sqrt},
      {"trunc", Intrinsic::trunc}};
  LLVMContext &context = module.getContext();
  for (const auto &math : kFunctions)
    for (Type *type : {Type::getFloatTy(context), Type::getDoubleTy(context)})
      if (Function *function =
              findUndefined(module, math.name + (type->isFloatTy() ? "f" : ""),
                            type, SmallVector<Type *>(math.operands, type)))
        define(*function, [&](IRBuilder<> &builder) {
          return builder.CreateIntrinsic(
              type, math.intrinsic,
              SmallVector<Value *>(make_pointer_range(function->args())));
        });

  for (const StringRef name : {"abs", "labs", "llabs"}) {
    Type *type = Type::getIntNTy(context, name == "abs" ? 32 : 64);
    if (Function *function = findUndefined(module, name, type, type))
      define(*function, [&](IRBuilder<> &builder) {
        return builder.CreateBinaryIntrinsic(
            Intrinsic::abs, function->getArg(0), builder.getFalse());
      });
  }
}

void asc_plugin::defineCFunctions(Module &module) {
  defineSearches(module);
  defineWrites(module);
  defineMath(module);
}

bool asc_plugin::resolveObjectSizes(Function &entry) {
  SmallVector<IntrinsicInst *> calls;
  for (Instruction &instruction : instructions(entry))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
      if (call->getIntrinsicID() == Intrinsic::objectsize)
        calls.push_back(call);
  for (IntrinsicInst *call : calls) {
    call->replaceAllUsesWith(lowerObjectSizeCall(
        call, entry.getDataLayout(), /*TLI=*/nullptr, /*MustSucceed=*/true));
    call->eraseFromParent();
  }
  return !calls.empty();
}
