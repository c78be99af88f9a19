//===- CubeParse.cpp - The file as a cube core sees it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Syntax/CubeParse.h"

#include "plugin/AST/Diagnose.h"
#include "plugin/Syntax/CoreTests.h"

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace asc_plugin;
using namespace clang;

// ascendc/layer/kernel_kind.h has the other half of this.
static constexpr int kCubeCoreType = 1;

static std::shared_ptr<CompilerInvocation>
getInvocation(CompilerInstance &first) {
  auto invocation = std::make_shared<CompilerInvocation>(first.getInvocation());
  invocation->getPreprocessorOpts().addMacroDef(CubeParse::kMacro);
  invocation->getFrontendOpts().ProgramAction = frontend::ParseSyntaxOnly;
  // The first parse writes the files and shows the diagnostics.
  invocation->getDependencyOutputOpts() = {};
  DiagnosticOptions &diagnostics = invocation->getDiagnosticOpts();
  diagnostics.VerifyDiagnostics = false;
  diagnostics.DiagnosticLogFile.clear();
  diagnostics.DiagnosticSerializationFile.clear();
  return invocation;
}

CubeParse::CubeParse(CompilerInstance &first, ConsumerFactory createConsumer)
    : first(first), compiler(getInvocation(first)),
      createConsumer(std::move(createConsumer)) {
  compiler.setVirtualFileSystem(first.getVirtualFileSystemPtr());
  compiler.createDiagnostics(
      new ForwardingDiagnosticConsumer(first.getDiagnosticClient()));
  compiler.createTarget();
}

CubeParse::~CubeParse() {
  if (hasBegun)
    EndSourceFile();
}

/// The first parse writes the dependency file, and has not seen the headers
/// that only a cube core includes.
void CubeParse::addDependencies() {
  const SourceManager &sources = compiler.getSourceManager();
  for (unsigned index = 0; index < sources.local_sloc_entry_size(); ++index) {
    const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(index);
    if (!entry.isFile())
      continue;
    if (const auto file = entry.getFile().getContentCache().OrigEntry)
      first.getPreprocessor().getPPCallbacks()->HasInclude(
          {}, file->getName(), /*IsAngled=*/false, file,
          entry.getFile().getFileCharacteristic());
  }
}

bool CubeParse::run() {
  DiagnosticsEngine &engine = compiler.getDiagnostics();
  // Most would repeat those of the first parse.
  const bool ignoresWarnings = engine.getIgnoreAllWarnings();
  engine.setIgnoreAllWarnings(true);
  hasBegun = BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs[0]);
  if (!hasBegun || llvm::errorToBool(Execute()) || engine.hasErrorOccurred())
    return false;
  engine.setIgnoreAllWarnings(ignoresWarnings);
  addDependencies();

  const VarDecl *coreType = findCoreType(compiler.getASTContext());
  if (coreType && coreType->evaluateValue()->getInt() == kCubeCoreType)
    return true;
  diagnose(engine, Severity::Error, {},
           "a file that tests the kind of core is parsed twice, so it cannot "
           "be piped in, preprocessed (as by -save-temps) or use precompiled "
           "Ascend C headers");
  return false;
}

bool CubeParse::isRunBy(const CompilerInstance &compiler) {
  return llvm::is_contained(
      llvm::make_first_range(compiler.getPreprocessorOpts().Macros),
      CubeParse::kMacro);
}
