//===- Raise.cpp - From flattened LLVM IR to the asc dialect --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Raise/Raise.h"

#include "dialect/IR/Kinds.h"
#include "dialect/IR/SyncOps.h"
#include "dialect/IR/TargetAttrs.h"
#include "dialect/Registration.h"
#include "dialect/Transforms/Passes.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMIRToLLVMTranslation.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"

using namespace asc_plugin;
using namespace mlir;
using asc::AscDialect;

void asc_plugin::registerRaiseDialects(DialectRegistry &registry) {
  asc::registerKernelDialects(registry);
  registerLLVMDialectImport(registry);
}

/// Moves the body of `entry` into a `func.func` that describes `kernel`.
static func::FuncOp makeKernel(LLVM::LLVMFuncOp entry, const Kernel &kernel,
                               SymbolTable &symbols) {
  OpBuilder builder(entry.getContext());
  auto function = func::FuncOp::create(
      builder, entry.getLoc(), entry.getName(),
      builder.getFunctionType(entry.getArgumentTypes(), {}));
  function->setAttr(AscDialect::kKernelAttr,
                    builder.getStringAttr(kernel.name));
  function->setAttr(asc::kSignatureAttr,
                    builder.getStringAttr(kernel.signature));
  if (!kernel.kind.empty())
    function->setAttr(asc::kKindAttr, builder.getStringAttr(kernel.kind));
  if (kernel.isAscendC)
    function->setAttr(asc::kAscendCAttr, builder.getUnitAttr());
  if (kernel.hasManualSync)
    function->setAttr(asc::kManualSyncAttr, builder.getUnitAttr());
  for (auto [index, parameter] : llvm::enumerate(kernel.parameters)) {
    function.setArgAttr(index, AscDialect::kOffsetAttr,
                        builder.getI64IntegerAttr(parameter.offset));
    if (!parameter.isAggregate)
      continue;
    function.setArgAttr(index, AscDialect::kByValueAttr, builder.getUnitAttr());
    function.setArgAttr(index, asc::kAlignmentAttr,
                        builder.getI64IntegerAttr(parameter.alignment));
  }
  function.getBody().takeBody(entry.getBody());
  symbols.erase(entry);
  symbols.insert(function);
  return function;
}

/// MLIR's analysis of loops overlooks one that is entered in two places.
static void giveLoopsOneEntry(llvm::Module &module) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::CycleAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::LoopAnalysis(); });
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      llvm::FixIrreduciblePass().run(function, analyses);
}

OwningOpRef<ModuleOp> asc_plugin::raise(std::unique_ptr<llvm::Module> flattened,
                                        MLIRContext &context,
                                        ArrayRef<Kernel> kernels,
                                        const Reporter &reporter) {
  giveLoopsOneEntry(*flattened);
  OwningOpRef<ModuleOp> module = translateLLVMIRToModule(
      std::move(flattened), &context, /*emitExpensiveWarnings=*/false);
  if (!module)
    return nullptr;

  SymbolTable symbols(*module);
  bool isValid = true;
  for (const Kernel &kernel : kernels) {
    const func::FuncOp function = makeKernel(
        symbols.lookup<LLVM::LLVMFuncOp>(kernel.entry), kernel, symbols);
    raiseScalars(function);
    isValid &=
        succeeded(raiseBuiltins(function, symbols, reporter, kernel.isAscendC));
  }
  if (!isValid)
    return nullptr;

  // Only builtins are declared, and no call of them is left.
  for (auto declaration :
       llvm::make_early_inc_range(module->getOps<LLVM::LLVMFuncOp>()))
    declaration.erase();
  for (auto global : module->getOps<LLVM::GlobalOp>())
    global.setPrivate();

  PassManager passes(&context);
  // Each check of dominance costs the square of the depth of early returns.
  passes.enableVerifier(false);
  passes.addNestedPass<func::FuncOp>(asc::createMarkPollingPass());
  passes.addNestedPass<func::FuncOp>(createStructureInPiecesPass());
  passes.addNestedPass<func::FuncOp>(createLiftControlFlowToSCFPass());
  passes.addNestedPass<func::FuncOp>(createCanonicalizerPass());
  passes.addPass(createSymbolDCEPass());
  return succeeded(passes.run(*module)) ? std::move(module) : nullptr;
}
