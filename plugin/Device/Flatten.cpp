//===- Flatten.cpp - From a call tree to one function a kernel ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The passes here only remove C++'s abstractions. None copies a builtin into
// the arms of a branch or learns from its condition, since a value that is
// wrong on a path that never runs could then become a constant, and so an
// error.
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/Conditions.h"
#include "plugin/Device/DeviceUtils.h"
#include "plugin/Device/Passes.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace asc_plugin;
using namespace llvm;

/// The most instructions that a function may have once its calls are inlined.
static constexpr uint64_t kMaxInstructions = 400'000;
/// How often calls may come to light, as pointers to functions fold.
static constexpr int kMaxRounds = 64;
/// On a call that closes a cycle, and so on all its copies.
static constexpr StringLiteral kRecursive = "asc-recursive";

namespace {

class Flattener {
public:
  Flattener();

  /// Returns false if the result would be too large.
  bool flattenEntry(Function &entry);
  const LoopInfo &getLoops(Function &function) {
    return functions.getResult<LoopAnalysis>(function);
  }
  void removeDeadGlobals(Module &module);

private:
  FunctionPassManager parse(StringRef pipeline);
  void run(FunctionPassManager &passes, Function &function);
  bool flattenCallTree(Function &root);
  bool inlineCalls(Function &function);
  bool resolveIndirectCalls(Function &entry);

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder;
  FunctionPassManager simplify, forward, unroll, finish, learn;
  /// The size of each function that is flat.
  DenseMap<Function *, uint64_t> sizes;
};

} // namespace

Flattener::Flattener() {
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  builder.registerPipelineParsingCallback(
      [this](StringRef name, FunctionPassManager &passes,
             ArrayRef<PassBuilder::PipelineElement> inner) {
        if (name != "ignoring-conditions")
          return false;
        for (const PassBuilder::PipelineElement &pass : inner)
          passes.addPass(IgnoringConditionsPass(parse(pass.Name)));
        return true;
      });

  simplify = parse("lower-expect,sroa,early-cse,simplifycfg");
  forward = parse("ignoring-conditions(gvn<no-pre;no-load-pre>),simplifycfg");
  unroll.addPass(createFunctionToLoopPassAdaptor(
      LoopFullUnrollPass(/*OptLevel=*/2, /*OnlyWhenForced=*/true)));
  // Switches become branches, as `scf` has none for 64-bit cases.
  // memcpyopt drops the copies of structs' padding, which SROA leaves.
  finish = parse("sroa,early-cse<memssa>,ignoring-conditions(sccp),simplifycfg,"
                 "memcpyopt,lower-constant-intrinsics,sroa,"
                 "instsimplify,ignoring-conditions(sccp),"
                 "adce,simplifycfg,lower-switch");
  learn = parse("sccp,instsimplify,sccp,adce,simplifycfg,lower-switch");
}

FunctionPassManager Flattener::parse(StringRef pipeline) {
  FunctionPassManager passes;
  cantFail(builder.parsePassPipeline(passes, pipeline));
  return passes;
}

void Flattener::run(FunctionPassManager &passes, Function &function) {
  functions.invalidate(function, PreservedAnalyses::none());
  passes.run(function, functions);
}

static SmallVector<CallBase *> getInlinableCalls(Function &function) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallBase>(&instruction);
    Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && !callee->isDeclaration() && !call->hasFnAttr(kRecursive))
      calls.push_back(call);
  }
  return calls;
}

bool Flattener::inlineCalls(Function &function) {
  const SmallVector<CallBase *> calls = getInlinableCalls(function);
  uint64_t size = function.getInstructionCount();
  for (CallBase *call : calls)
    size += sizes.lookup(call->getCalledFunction());
  if (size > kMaxInstructions)
    return false;

  // Inlining splits a block at the call. From the back, little has to move.
  for (CallBase *call : reverse(calls)) {
    if (!sizes.contains(call->getCalledFunction())) {
      call->addFnAttr(Attribute::get(call->getContext(), kRecursive));
      continue;
    }
    InlineFunctionInfo info;
    InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr,
                   /*InsertLifetime=*/false);
  }
  run(simplify, function);
  sizes[&function] = function.getInstructionCount();
  return true;
}

/// Callees first, so that each is simplified once, before it is copied.
bool Flattener::flattenCallTree(Function &root) {
  SmallVector<std::pair<Function *, SmallVector<CallBase *>>> stack;
  SmallPtrSet<Function *, 16> entered = {&root};
  sizes.erase(&root);
  stack.emplace_back(&root, getInlinableCalls(root));
  while (!stack.empty()) {
    auto &[function, calls] = stack.back();
    if (calls.empty()) {
      if (!inlineCalls(*function))
        return false;
      stack.pop_back();
      continue;
    }
    Function *callee = calls.pop_back_val()->getCalledFunction();
    if (!sizes.contains(callee) && entered.insert(callee).second)
      stack.emplace_back(callee, getInlinableCalls(*callee));
  }
  return true;
}

/// Returns whether there are new calls to inline.
bool Flattener::resolveIndirectCalls(Function &entry) {
  if (any_of(instructions(entry), [](Instruction &instruction) {
        auto *call = dyn_cast<CallBase>(&instruction);
        return call && call->isIndirectCall();
      })) {
    run(forward, entry);
    if (devirtualize(entry, functions.getResult<DominatorTreeAnalysis>(entry)))
      run(forward, entry);
  }
  return !getInlinableCalls(entry).empty();
}

/// Drops hints, which would only be in the way of raising.
static void eraseHints(Function &function) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (call &&
        (call->isAssumeLikeIntrinsic() ||
         call->getIntrinsicID() == Intrinsic::prefetch) &&
        call->use_empty()) {
      call->eraseFromParent();
      continue;
    }
    instruction.dropUnknownNonDebugMetadata();
    // A pragma can turn on what the options have turned off.
    if (isa<FPMathOperator>(instruction))
      instruction.copyFastMathFlags(FastMathFlags());
  }
}

bool Flattener::flattenEntry(Function &entry) {
  // The entry takes the kernel's place in the line tables.
  Function *kernel = getInlinableCalls(entry).back()->getCalledFunction();
  DISubprogram *subprogram = kernel->getSubprogram();
  if (!flattenCallTree(entry))
    return false;
  kernel->setSubprogram(nullptr);
  entry.setSubprogram(subprogram);
  entry.setName(kernel->getName() + ".cpu");

  for (int round = 0; round < kMaxRounds && resolveIndirectCalls(entry);
       ++round)
    if (!flattenCallTree(entry))
      return false;

  localizeVariables(entry);
  run(simplify, entry);
  if (markTensorArrayLoops(getLoops(entry)))
    run(unroll, entry);
  numberAutomaticTensors(entry);
  run(finish, entry);
  // Under `if (mode == LT)`, `mode` is constant enough.
  if (lacksRequiredConstant(entry))
    run(learn, entry);
  eraseHints(entry);
  rejoinFailedAssertions(entry);
  functions.invalidate(entry, PreservedAnalyses::none());
  return true;
}

void Flattener::removeDeadGlobals(Module &module) {
  functions.clear();
  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(passes, "globaldce"));
  passes.run(module, modules);
}

/// Removes what Clang adds for the host's linker and processor.
static void prepare(Module &module) {
  for (GlobalVariable &global : make_early_inc_range(module.globals()))
    if (global.getName().starts_with("llvm."))
      global.eraseFromParent();
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalObject &global : module.global_objects()) {
    if (global.isDeclaration())
      continue;
    global.setLinkage(GlobalValue::PrivateLinkage);
    global.setComdat(nullptr);
    if (global.getSection() != kBlockLocalSection)
      global.setSection("");
  }
  module.getComdatSymbolTable().clear();
  module.setModuleInlineAsm("");
  // The annotation of a variable would keep it in memory.
  for (Function &function : module)
    if (function.getIntrinsicID() == Intrinsic::var_annotation)
      for (User *call : make_early_inc_range(function.users()))
        cast<Instruction>(call)->eraseFromParent();

  for (Function &function : module) {
    if (function.isIntrinsic())
      continue;
    dropStrictFloat(function);
    const bool returns = !function.doesNotReturn();
    function.setAttributes({});
    if (!returns)
      function.setDoesNotReturn();
    // This keeps passes from threading jumps through a builtin.
    if (isBuiltin(function))
      function.setConvergent();
  }
}

bool asc_plugin::flattenKernels(Module &module, MutableArrayRef<Kernel> kernels,
                                bool isOutputOn, Reporter &reporter) {
  defineStringFunctions(module);
  hidePrintBody(module);
  lowerUbAccesses(module);
  prepare(module);
  Flattener flattener;
  SmallPtrSet<Function *, 8> entries;
  bool isLegal = true;
  for (Kernel &kernel : kernels) {
    Function &entry = *module.getFunction(kernel.entry);
    entry.setLinkage(GlobalValue::ExternalLinkage);
    entries.insert(&entry);
    if (!flattener.flattenEntry(entry)) {
      reporter.report(Severity::Error, kernel.line,
                      "kernel '" + kernel.name + "' has more than " +
                          Twine(kMaxInstructions) +
                          " instructions once its calls are inlined");
      return false;
    }
    kernel.entry = entry.getName();
    isLegal &= takeDeclaredKind(entry, kernel, reporter);
    isLegal &= replacePrints(entry, isOutputOn, kernel, reporter);
    isLegal &=
        checkLegality(entry, flattener.getLoops(entry), kernel, reporter);
  }
  if (!isLegal)
    return false;

  // Nothing calls through the pointers to functions that are left, but they may
  // be compared. An odd one would read as a pointer to a virtual member.
  uint64_t address = 0;
  for (Function &function : module) {
    if (entries.contains(&function))
      continue;
    address += 2;
    Constant *number =
        ConstantInt::get(Type::getInt64Ty(module.getContext()), address);
    function.replaceUsesWithIf(
        ConstantExpr::getIntToPtr(number, function.getType()), [](Use &use) {
          auto *call = dyn_cast<CallBase>(use.getUser());
          return !call || !call->isCallee(&use);
        });
  }
  flattener.removeDeadGlobals(module);
  return true;
}
