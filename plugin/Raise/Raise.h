//===- Raise.h - From flattened LLVM IR to the asc dialect ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_RAISE_RAISE_H
#define ASC_PLUGIN_RAISE_RAISE_H

#include "plugin/Kernel.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace llvm {
class Module;
} // namespace llvm

namespace asc_plugin {

/// Adds the dialects and interfaces that raising needs.
void registerRaiseDialects(mlir::DialectRegistry &registry);

/// Returns a module with a function for each kernel, or null after an error.
mlir::OwningOpRef<mlir::ModuleOp> raise(std::unique_ptr<llvm::Module> flattened,
                                        mlir::MLIRContext &context,
                                        llvm::ArrayRef<Kernel> kernels,
                                        const Reporter &reporter);

/// Turns scalar arithmetic into `arith`, and branches into `cf`.
void raiseScalars(mlir::func::FuncOp kernel);

/// Turns calls of builtins into `asc` ops, and reports those that are invalid.
llvm::LogicalResult raiseBuiltins(mlir::func::FuncOp kernel,
                                  mlir::SymbolTable &symbols,
                                  const Reporter &reporter, bool isAscendC);

/// Turns most branches of a long kernel into `scf`, in linear time.
std::unique_ptr<mlir::Pass> createStructureInPiecesPass();

inline SourceLine toSourceLine(mlir::FileLineColLoc line) {
  return {line.getFilename(), line.getLine(), line.getColumn()};
}

} // namespace asc_plugin

#endif // ASC_PLUGIN_RAISE_RAISE_H
