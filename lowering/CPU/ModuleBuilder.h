//===- ModuleBuilder.h - What lowered ops share in a module ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_MODULEBUILDER_H
#define ASC_LOWERING_CPU_MODULEBUILDER_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::asc::cpu {

/// Adds functions and strings to a module, each only once.
class ModuleBuilder {
public:
  /// Goes on with the strings and declarations of earlier passes.
  explicit ModuleBuilder(ModuleOp module);

  /// A new internal function without a body, named much like `name`.
  LLVM::LLVMFuncOp addFunction(StringRef name, Type result,
                               ArrayRef<Type> parameters);

  /// Calls a function of asc/abi.h. `result` is null for void.
  Value callRuntime(ImplicitLocOpBuilder &builder, StringRef name, Type result,
                    ValueRange arguments);

  /// The address of a constant C string.
  Value getString(ImplicitLocOpBuilder &builder, StringRef text);

  /// The `asc_abi::Site` of the builder's location.
  Value getSite(ImplicitLocOpBuilder &builder);

private:
  LLVM::LLVMFuncOp declare(StringRef name, Type result,
                           ArrayRef<Type> parameters);

  ModuleOp module;
  llvm::StringMap<unsigned> nameUses;
  llvm::StringMap<LLVM::LLVMFuncOp> runtimeFunctions;
  llvm::StringMap<LLVM::GlobalOp> strings;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_MODULEBUILDER_H
