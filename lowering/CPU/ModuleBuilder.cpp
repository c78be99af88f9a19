//===- ModuleBuilder.cpp - What lowered ops share in a module -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/ModuleBuilder.h"

#include "dialect/Utils/Locations.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::asc::cpu;

static constexpr StringLiteral kStringPrefix = "asc.string.";

ModuleBuilder::ModuleBuilder(ModuleOp module) : module(module) {
  for (LLVM::LLVMFuncOp function : module.getOps<LLVM::LLVMFuncOp>())
    if (function.isExternal())
      runtimeFunctions[function.getName()] = function;
  for (LLVM::GlobalOp global : module.getOps<LLVM::GlobalOp>())
    if (global.getName().starts_with(kStringPrefix))
      strings[cast<StringAttr>(global.getValueAttr()).getValue().drop_back()] =
          global;
}

LLVM::LLVMFuncOp ModuleBuilder::declare(StringRef name, Type result,
                                        ArrayRef<Type> parameters) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  if (!result)
    result = builder.getType<LLVM::LLVMVoidType>();
  return LLVM::LLVMFuncOp::create(
      builder, builder.getUnknownLoc(), name,
      LLVM::LLVMFunctionType::get(result, parameters));
}

LLVM::LLVMFuncOp ModuleBuilder::addFunction(StringRef name, Type result,
                                            ArrayRef<Type> parameters) {
  const unsigned uses = nameUses[name]++;
  LLVM::LLVMFuncOp function =
      declare(uses == 0 ? name.str() : (name + "." + Twine(uses)).str(), result,
              parameters);
  function.setLinkage(LLVM::Linkage::Internal);
  return function;
}

Value ModuleBuilder::callRuntime(ImplicitLocOpBuilder &builder, StringRef name,
                                 Type result, ValueRange arguments) {
  LLVM::LLVMFuncOp &function = runtimeFunctions[name];
  if (!function) {
    function = declare(name, result, llvm::to_vector(arguments.getTypes()));
    if (name.starts_with("asc_rt_fault"))
      function.setPassthroughAttr(
          builder.getStrArrayAttr({"cold", "noreturn"}));
  }
  return LLVM::CallOp::create(builder, function, arguments).getResult();
}

Value ModuleBuilder::getString(ImplicitLocOpBuilder &builder, StringRef text) {
  LLVM::GlobalOp &global = strings[text];
  if (!global) {
    auto atTop = OpBuilder::atBlockBegin(module.getBody());
    const std::string terminated = text.str() + '\0';
    global = LLVM::GlobalOp::create(
        atTop, atTop.getUnknownLoc(),
        LLVM::LLVMArrayType::get(atTop.getI8Type(), terminated.size()),
        /*isConstant=*/true, LLVM::Linkage::Private,
        kStringPrefix.str() + std::to_string(strings.size()),
        atTop.getStringAttr(terminated), /*alignment=*/1);
  }
  return LLVM::AddressOfOp::create(builder, global);
}

Value ModuleBuilder::getSite(ImplicitLocOpBuilder &builder) {
  const SmallVector<FileLineColLoc> frames = getFrames(builder.getLoc());
  if (frames.empty())
    return getString(builder, "<unknown>");
  const FileLineColLoc line = frames.front();
  return getString(builder,
                   llvm::formatv("{0}:{1}:{2}", line.getFilename().getValue(),
                                 line.getLine(), line.getColumn())
                       .str());
}
