//===- Emit.cpp - From prepared kernels to Ascend C -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Emit.h"

#include "dialect/IR/CheckAttrs.h"
#include "dialect/IR/CooperateOps.h"
#include "dialect/IR/DebugOps.h"
#include "dialect/IR/Kinds.h"
#include "dialect/IR/SourceOps.h"
#include "dialect/IR/VendorMatmulOps.h"
#include "dialect/Transforms/Passes.h"
#include "lowering/Ascend/Code.h"
#include "lowering/Ascend/Helpers.h"
#include "lowering/Ascend/Loader.h"
#include "lowering/Ascend/Passes.h"
#include "lowering/Ascend/Printer.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

void ascend::buildLowerPipeline(OpPassManager &passes,
                                std::optional<Scopes> scopes) {
  const auto simplify = [&] {
    passes.addPass(createCanonicalizerPass());
    passes.addPass(createCSEPass());
    passes.addPass(createCanonicalizerPass());
  };
  passes.addPass(createDropMatmulModelPass());
  passes.addPass(createWriteCallsPass(scopes));
  passes.addPass(createDropUnreadVariablesPass());
  // First, so that what is dead is no error.
  simplify();
  passes.addPass(createLegalizeScalarsPass());
  simplify();
}

/// Whether `op` is part of a meeting between blocks.
static bool spansBlocks(Operation *op) {
  if (auto set = dyn_cast<CrossCoreSetFlagOp>(op))
    return set.getModeId() == 0;
  return isa<SyncAllOp, SoftSyncAllOp, IbSetOp, IbWaitOp, WaitPreBlockOp>(op);
}

static void findNeeds(func::FuncOp function, Entry &entry) {
  function.walk([&](Operation *op) {
    entry.takesSyncAddress |=
        isa<SyncAllOp, CrossCoreSetFlagOp, CrossCoreWaitFlagOp>(op);
    entry.needsAllCores |= spansBlocks(op);
    entry.prints |=
        isa<PrintfOp, FailAssertionOp, DumpTensorOp, PrintTimeStampOp>(op);
    entry.usesMatmul |= isVendorMatmulOp(op);
    entry.takesWorkspace |=
        isa<VendorRegisterMatmulsOp>(op) && entry.kind != "cube";
    entry.needsAllCores |= entry.takesWorkspace;
  });
}

/// `cube` is null unless the kernel is mixed.
static LogicalResult translateKernel(func::FuncOp kernel, func::FuncOp cube,
                                     Entry &entry, Names &globals) {
  entry.function = kernel.getName();
  entry.kind = kernel->getAttrOfType<StringAttr>(kKindAttr).str();
  entry.takesSyncAddress = bool(cube);
  SmallVector<func::FuncOp> cores = {kernel};
  if (cube)
    cores.insert(cores.begin(), cube);
  for (const func::FuncOp core : cores)
    findNeeds(core, entry);

  Names parameters;
  const Signature signature = makeSignature(kernel, entry, globals, parameters);
  entry.text = signature.types;
  std::string body = format("  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_{});\n",
                            getTaskType(entry))
                         .text;
  if (entry.takesSyncAddress)
    body += format("  set_ffts_base_addr(reinterpret_cast<uint64_t>({}));\n",
                   StringRef(kSyncAddress))
                .text;
  for (const func::FuncOp core : cores) {
    Names names = parameters;
    PassManager passes(core->getContext(), func::FuncOp::getOperationName());
    buildLowerPipeline(passes, Scopes{names, globals});
    if (failed(passes.run(core)))
      return failure();
    const FailureOr<std::string> statements =
        printBody(core, signature, names, cube ? 2 : 1);
    if (failed(statements))
      return failure();
    entry.text += core->getAttrOfType<StringAttr>(kGlobalsAttr).getValue();
    body += !cube ? *statements
                  : std::string("  if ASCEND_IS_") +
                        (core == cube ? "AIC" : "AIV") + " {\n" + *statements +
                        "  }\n";
  }
  entry.text += printHead(entry, signature.declaration) +
                "#pragma clang fp contract(off)\n" + body + "}\n";
  return success();
}

LogicalResult ascend::prepare(ModuleOp module) {
  bool isPlanned = false;
  module.walk([&](Operation *op) {
    isPlanned |= op->hasAttr(kCoreAttr);
    if (op->hasAttr(kCheckOnlyAttr))
      op->erase();
  });
  PassManager passes(module.getContext());
  if (isPlanned) {
    passes.addNestedPass<func::FuncOp>(createChooseVendorCallsPass());
    passes.addNestedPass<func::FuncOp>(createInsertSyncPass());
  } else {
    buildPreparePipeline(passes, /*insertSync=*/true,
                         /*chooseVendorCalls=*/true);
  }
  return passes.run(module);
}

FailureOr<std::vector<Entry>> ascend::translate(ModuleOp module) {
  const SymbolTable symbols(module);
  SmallVector<func::FuncOp> kernels;
  llvm::StringMap<int> namesakes;
  const auto getName = [](func::FuncOp kernel) {
    return kernel->getAttrOfType<StringAttr>(AscDialect::kKernelAttr)
        .getValue();
  };
  for (func::FuncOp kernel : module.getOps<func::FuncOp>()) {
    if (!kernel->hasAttrOfType<StringAttr>(AscDialect::kKernelAttr) ||
        !kernel->hasAttr(kCoreAttr) || !kernel.getBody().hasOneBlock())
      return kernel.emitError("is no kernel with structured control flow");
    if (kernel.getName().ends_with(kCubeSuffix))
      continue;
    kernels.push_back(kernel);
    ++namesakes[getBaseName(getName(kernel))];
  }

  // Those that can keep their names come first.
  Names globals;
  std::vector<Entry> entries(kernels.size());
  for (const bool isUnique : {true, false})
    for (auto [kernel, entry] : llvm::zip(kernels, entries)) {
      const StringRef base = getBaseName(getName(kernel));
      if ((namesakes[base] == 1) == isUnique)
        entry.symbol = globals.takeGlobal(isUnique ? base : getName(kernel));
    }

  bool isValid = true;
  for (auto [kernel, entry] : llvm::zip(kernels, entries))
    isValid &= succeeded(translateKernel(
        kernel,
        symbols.lookup<func::FuncOp>((kernel.getName() + kCubeSuffix).str()),
        entry, globals));
  if (!isValid)
    return failure();
  return entries;
}

std::string ascend::printFile(ArrayRef<Entry> entries) {
  std::string kernels;
  for (const Entry &entry : entries)
    kernels += entry.text;
  const bool usesMatmul = llvm::any_of(
      entries, [](const Entry &entry) { return entry.usesMatmul; });
  const bool isCubeOnly = llvm::all_of(
      entries, [](const Entry &entry) { return entry.kind == "cube"; });
  return std::string("// Ascend C for the 910B, emitted by asc-clang.\n\n"
                     "#include \"kernel_operator.h\"\n") +
         (usesMatmul && isCubeOnly ? "#define ASCENDC_CUBE_ONLY\n" : "") +
         (usesMatmul ? "#include \"lib/matmul_intf.h\"\n" : "") +
         printHelpers(kernels) + kernels;
}
