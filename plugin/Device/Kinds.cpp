//===- Kinds.cpp - Kinds of kernel and of core in Ascend C ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/DeviceUtils.h"
#include "plugin/Device/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace asc_plugin;
using namespace llvm;

namespace {

/// A call of `AscendC::detail::declareKind`.
struct KindDeclaration {
  explicit KindDeclaration(Instruction &call)
      : call(&call),
        isDefault(cast<Constant>(call.getOperand(2))->isOneValue()),
        applies(dyn_cast<ConstantInt>(call.getOperand(3))) {
    StringRef text;
    getConstantStringInfo(call.getOperand(1), text);
    // The kernel outlives the module's copy.
    kind = *find(kKernelKinds, text);
  }

  Instruction *call;
  bool isDefault;
  /// Null if the tiling key is known only at run time.
  const ConstantInt *applies;
  StringRef kind;
};

} // namespace

bool asc_plugin::takeDeclaredKind(Function &entry, Kernel &kernel,
                                  Reporter &reporter) {
  SmallVector<KindDeclaration> declarations;
  for (Instruction &instruction : instructions(entry))
    if (getBuiltinName(instruction) == "declare_kind")
      declarations.emplace_back(instruction);
  const bool hasOwn = any_of(declarations, [](const KindDeclaration &each) {
    return !each.isDefault && each.applies && each.applies->isOne();
  });
  const bool needsKey = !all_of(
      declarations, [](const KindDeclaration &each) { return each.applies; });

  for (const KindDeclaration &each : declarations) {
    const bool isIdle =
        each.isDefault ? hasOwn : each.applies && each.applies->isZero();
    if (!isIdle && !kernel.kind.empty() && kernel.kind != each.kind) {
      reporter.report(Severity::Error, getFrames(*each.call, kernel),
                      "kernel '" + kernel.name + "' is declared both '" +
                          kernel.kind + "' and '" + each.kind + "'" +
                          (needsKey
                               ? "; choose a tiling key with -DTILING_KEY_VAR=N"
                               : ""));
      return false;
    }
    if (!isIdle)
      kernel.kind = each.kind;
    each.call->eraseFromParent();
  }
  return true;
}

/// Starts `entry` with `if (ascend_is_aic()) return cube(...);`.
static void branchToCubeBody(Function &entry, Function &cube) {
  BasicBlock &head = entry.getEntryBlock();
  BasicBlock *vector = head.splitBasicBlock(head.begin());
  head.getTerminator()->eraseFromParent();
  for (Instruction &local : make_early_inc_range(*vector))
    if (isa<AllocaInst>(local))
      local.moveBefore(head, head.end());

  LLVMContext &context = entry.getContext();
  BasicBlock *taken = BasicBlock::Create(context, "", &entry);
  IRBuilder<> builder(&head);
  // Reports skip a frame that has no line.
  builder.SetCurrentDebugLocation(
      DILocation::get(context, 0, 0, entry.getSubprogram()));
  builder.CreateCondBr(
      callBuiltin(builder, builder.getInt1Ty(), "ascend_is_aic", {}), taken,
      vector);
  builder.SetInsertPoint(taken);
  CallInst *call = builder.CreateCall(
      &cube, SmallVector<Value *>(make_pointer_range(entry.args())));
  builder.CreateRetVoid();

  InlineFunctionInfo info;
  InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr,
                 /*InsertLifetime=*/false);
  cube.eraseFromParent();
  removeUnreachableBlocks(entry);
}

void asc_plugin::addCubeBodies(Module &module, ArrayRef<Kernel> kernels,
                               std::unique_ptr<Module> cubeModule,
                               ArrayRef<Kernel> cubeKernels) {
  const auto getName = [](const Kernel &cube) { return cube.entry + ".aic"; };
  for (const Kernel &cube : cubeKernels)
    cubeModule->getFunction(cube.entry)->setName(getName(cube));
  Linker::linkModules(module, std::move(cubeModule));
  for (const Kernel &cube : cubeKernels) {
    const Kernel &kernel = *find_if(
        kernels, [&](const Kernel &each) { return each.isSameAs(cube); });
    branchToCubeBody(*module.getFunction(kernel.entry),
                     *module.getFunction(getName(cube)));
  }
}
