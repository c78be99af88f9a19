//===- CodeGen.h - From the asc dialect to machine code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_CODEGEN_H
#define ASC_LOWERING_CPU_CODEGEN_H

#include "lowering/CPU/Isa.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>
#include <optional>

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir {
class DialectRegistry;
class ModuleOp;
} // namespace mlir

namespace mlir::asc::cpu {

/// Adds what a context needs for `CodeGen`.
void registerCodeGenDialects(DialectRegistry &registry);

/// Compiles kernels for one CPU, whatever flags the host code has.
class CodeGen {
public:
  static llvm::Expected<CodeGen> create(const llvm::Triple &triple,
                                        asc_abi::CpuIsa isa);
  CodeGen(CodeGen &&) noexcept;
  ~CodeGen();

  /// Lowers a prepared module, in place, and optimises the result. On failure
  /// it returns null, having reported through MLIR's diagnostics.
  std::unique_ptr<llvm::Module>
  lower(ModuleOp module, llvm::LLVMContext &context, bool keepLineTables) const;

  /// A position-independent ELF object.
  llvm::SmallString<0> emitObject(llvm::Module &module) const;

private:
  explicit CodeGen(std::unique_ptr<llvm::TargetMachine> machine);
  void optimize(llvm::Module &module, bool keepLineTables) const;

  std::unique_ptr<llvm::TargetMachine> machine;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_CODEGEN_H
