//===- KernelConsumer.cpp - Compiles a translation unit's kernels ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/KernelConsumer.h"

#include "lowering/CPU/CodeGen.h"
#include "plugin/AST/Attributes.h"
#include "plugin/AST/Diagnose.h"
#include "plugin/AST/HostCheck.h"
#include "plugin/AST/Instantiate.h"
#include "plugin/AST/Signature.h"
#include "plugin/AST/SourceIndex.h"
#include "plugin/Device/DeviceIR.h"
#include "plugin/Device/Passes.h"
#include "plugin/Host/HostModule.h"
#include "plugin/Raise/DeviceCompiler.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/thread.h"

using namespace asc_plugin;
using namespace clang;

/// MLIR recurses into regions, and each early return nests them one deeper.
static constexpr unsigned kCompilerStackBytes = 1U << 30;

namespace {

class KernelConsumer : public ASTConsumer {
public:
  KernelConsumer(CompilerInstance &compiler, StringRef file, Options options)
      : compiler(compiler), file(file), options(std::move(options)) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    llvm::append_range(topLevel, group);
    for (Decl *decl : group)
      instantiateForTilingKey(compiler.getSema(), decl);
    return true;
  }
  void HandleTranslationUnit(ASTContext &context) override;

private:
  void collect(const Decl *decl);
  void addKernel(const FunctionDecl *function);
  Definitions separateHostFromDevice();
  DeviceJob getJob() const;
  void compile(const Definitions &deviceCode);

  CompilerInstance &compiler;
  std::string file;
  Options options;
  std::vector<const Decl *> topLevel;

  ReferenceGraph graph;
  /// What the object holds, whether or not anything here refers to it.
  Definitions emitted;
  Definitions kernels;
  llvm::SmallPtrSet<const Decl *, 8> checked;
};

} // namespace

/// Device code has no type information, and Clang would quietly use null.
static void checkNoTypeid(const Definitions &deviceCode) {
  for (const ValueDecl *definition : deviceCode)
    if (!isLibraryDecl(definition))
      forEachStatement(definition, [&](const Stmt *statement) {
        if (isa<CXXTypeidExpr>(statement))
          diagnose(definition->getASTContext().getDiagnostics(),
                   Severity::Error, statement->getBeginLoc(),
                   "a kernel cannot use 'typeid'");
      });
}

/// False under `ASCENDC_DUMP=0`, when asc/print.h declares this name.
static bool isOutputOn(ASTContext &context) {
  return context.getTranslationUnitDecl()
      ->lookup(&context.Idents.get("AscDumpIsOff"))
      .empty();
}

void KernelConsumer::addKernel(const FunctionDecl *function) {
  function = cast<FunctionDecl>(getDefinition(function));
  if (checked.insert(function).second && checkAttributes(function) &&
      isKernel(function) && checkSignature(function) &&
      function->doesThisDeclarationHaveABody())
    kernels.insert(function);
}

void KernelConsumer::collect(const Decl *decl) {
  if (const auto *friendship = dyn_cast<FriendDecl>(decl))
    decl = friendship->getFriendDecl();
  if (!decl || decl->isTemplated())
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(decl)) {
    if (!isa<NamespaceDecl>(decl) || !cast<DeclContext>(decl)->isStdNamespace())
      for (const Decl *member : cast<DeclContext>(decl)->decls())
        collect(member);
    return;
  }
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (function && function->hasAttr<AnnotateAttr>())
    addKernel(function);
  if (isa<FunctionDecl, VarDecl>(decl) && !isKernel(decl) &&
      decl->getASTContext().DeclMustBeEmitted(decl))
    emitted.insert(getDefinition(cast<ValueDecl>(decl)));
}

/// Reports what either side may not do, and returns what the kernels reach.
Definitions KernelConsumer::separateHostFromDevice() {
  // An inline kernel in a precompiled header shows only where it is used.
  Definitions all = graph.getReachable(emitted.getArrayRef());
  for (const ValueDecl *definition : all)
    for (const Reference &reference : graph.getReferences(definition))
      if (isKernel(reference.target))
        addKernel(cast<FunctionDecl>(reference.target));

  Definitions deviceCode = graph.getReachable(kernels.getArrayRef());
  all.set_union(deviceCode);
  checkKernelCalls(graph, all);
  checkNoTypeid(deviceCode);
  emitted.remove_if(
      [&](const ValueDecl *decl) { return deviceCode.contains(decl); });
  checkHostUsesNoBuiltin(graph, emitted.getArrayRef());
  return deviceCode;
}

DeviceJob KernelConsumer::getJob() const {
  using namespace frontend;
  const TargetInfo &target = compiler.getTarget();
  DeviceJob job;
  job.triple = target.getTriple();
  job.isa = options.cpuIsa.value_or(mlir::asc::cpu::getDefaultIsa(
      job.triple, [&](StringRef name) { return target.hasFeature(name); }));
  job.generateCode = llvm::is_contained(
      {EmitAssembly, EmitBC, EmitCodeGenOnly, EmitLLVM, EmitLLVMOnly, EmitObj},
      compiler.getFrontendOpts().ProgramAction);
  job.keepLineTables = compiler.getCodeGenOpts().getDebugInfo() >
                       llvm::codegenoptions::LocTrackingOnly;
  job.fuse = options.fuse && !options.check;
  job.check = options.check;
  job.remarkPassed =
      compiler.getCodeGenOpts().OptimizationRemark.patternMatches("asc");
  job.remarkMissed =
      compiler.getCodeGenOpts().OptimizationRemarkMissed.patternMatches("asc");
  if (!options.saveDirectory.empty())
    job.savePrefix =
        (options.saveDirectory + "/" + llvm::sys::path::stem(file)).str();
  return job;
}

void KernelConsumer::compile(const Definitions &deviceCode) {
  ASTContext &context = compiler.getASTContext();
  // Clang has put the conversions into the AST, where they look like the
  // user's.
  if (llvm::is_contained({LangOptions::FEM_Double, LangOptions::FEM_Extended},
                         context.getLangOpts().getFPEvalMethod())) {
    diagnose(context.getDiagnostics(), Severity::Error,
             kernels.front()->getLocation(),
             "a kernel has no excess precision; compile this file with "
             "'-ffp-eval-method=source'");
    return;
  }
  SourceIndex reporter(context, deviceCode);
  const auto definitions =
      llvm::map_to_vector(kernels, llvm::CastTo<FunctionDecl>);
  const DeviceJob job = getJob();
  CompiledKernels compiled;
  compiled.isa = job.isa;
  compiled.checked = job.check.has_value();
  for (const FunctionDecl *definition : definitions)
    compiled.kernels.push_back(describeKernel(definition));

  llvm::LLVMContext llvmContext;
  std::unique_ptr<llvm::Module> module = emitDeviceIR(
      compiler, llvmContext, graph, deviceCode, definitions, compiled.kernels);
  if (!module ||
      !flattenKernels(*module, compiled.kernels, isOutputOn(context), reporter))
    return;
  std::optional<SmallString<0>> object;
  llvm::thread(std::optional(kCompilerStackBytes), [&] {
    object = compileKernels(std::move(module), compiled.kernels, job, reporter);
  }).join();
  if (!object || !job.generateCode)
    return;
  if (llvm::Error error = transcribeObject(*object).moveInto(compiled.code))
    return reporter.report(Severity::Error, compiled.kernels.front().line,
                           llvm::toString(std::move(error)));

  // Clang reads annotations last, from whichever declaration it saw.
  for (auto [index, definition] : llvm::enumerate(definitions))
    for (FunctionDecl *decl : definition->redecls())
      decl->addAttr(AnnotateAttr::CreateImplicit(
          context, (kKernelAnnotation + "." + Twine(index)).str(), nullptr, 0));
  linkIntoHostModule(compiler.getCodeGenOpts(), std::move(compiled));
}

void KernelConsumer::HandleTranslationUnit(ASTContext &context) {
  // Every kernel and builtin is named with `asc`, so most files end here.
  const bool mentionsAsc = context.Idents.find("asc") != context.Idents.end() ||
                           context.getExternalSource();
  const DiagnosticsEngine &diagnostics = context.getDiagnostics();
  if (!mentionsAsc || diagnostics.hasUncompilableErrorOccurred())
    return;

  for (size_t index = 0; index < topLevel.size(); ++index)
    collect(topLevel[index]);
  const Definitions deviceCode = separateHostFromDevice();
  if (!kernels.empty() && !diagnostics.hasErrorOccurred())
    compile(deviceCode);
}

std::unique_ptr<ASTConsumer>
asc_plugin::createKernelConsumer(CompilerInstance &compiler, StringRef file,
                                 Options options) {
  return std::make_unique<KernelConsumer>(compiler, file, std::move(options));
}
