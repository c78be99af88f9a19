//===- CubeParse.cpp - The file as a cube core sees it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Syntax/CubeParse.h"

#include "plugin/AST/Diagnose.h"

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace asc_plugin;
using namespace clang;

// ascendc/layer/kernel_kind.h has the other half of these.
static constexpr llvm::StringLiteral kCubeParseMacro = "ASC_DETAIL_CUBE_PARSE";
static constexpr int kCubeCoreType = 1;

static const VarDecl *findCoreType(ASTContext &context) {
  return context.getTranslationUnitDecl()
      ->lookup(&context.Idents.get("g_coreType"))
      .find_first<VarDecl>();
}

namespace {

class MacroWatcher : public PPCallbacks {
public:
  explicit MacroWatcher(std::shared_ptr<bool> seen) : seen(std::move(seen)) {}

  void MacroExpands(const Token &name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    note(name);
  }
  void Defined(const Token &name, const MacroDefinition &,
               SourceRange) override {
    note(name);
  }
  void Ifdef(SourceLocation, const Token &name,
             const MacroDefinition &) override {
    note(name);
  }
  void Ifndef(SourceLocation, const Token &name,
              const MacroDefinition &) override {
    note(name);
  }

private:
  void note(const Token &token) {
    StringRef name = token.getIdentifierInfo()->getName();
    if (name.consume_front("__DAV_")) {
      name.consume_front("C220_");
      *seen |= name == "VEC__" || name == "CUBE__";
    }
  }

  std::shared_ptr<bool> seen;
};

} // namespace

CoreTestWatcher::CoreTestWatcher(Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<MacroWatcher>(testsMacro));
}

bool CoreTestWatcher::hasSeenTest(ASTContext &context) const {
  const VarDecl *coreType = findCoreType(context);
  return coreType && (*testsMacro || coreType->isReferenced());
}

static std::shared_ptr<CompilerInvocation>
getInvocation(CompilerInstance &first) {
  auto invocation = std::make_shared<CompilerInvocation>(first.getInvocation());
  invocation->getPreprocessorOpts().addMacroDef(kCubeParseMacro);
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
    : compiler(getInvocation(first)),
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

bool CubeParse::run() {
  DiagnosticsEngine &engine = compiler.getDiagnostics();
  // Most would repeat those of the first parse.
  const bool ignoresWarnings = engine.getIgnoreAllWarnings();
  engine.setIgnoreAllWarnings(true);
  hasBegun = BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs[0]);
  if (!hasBegun || llvm::errorToBool(Execute()) || engine.hasErrorOccurred())
    return false;
  engine.setIgnoreAllWarnings(ignoresWarnings);

  const VarDecl *coreType = findCoreType(compiler.getASTContext());
  if (coreType && coreType->evaluateValue()->getInt() == kCubeCoreType)
    return true;
  diagnose(engine, Severity::Error, {},
           "a file that tests the kind of core is parsed twice, so it cannot "
           "be piped in, preprocessed or use precompiled Ascend C headers");
  return false;
}

bool CubeParse::isRunBy(const CompilerInstance &compiler) {
  return llvm::is_contained(
      llvm::make_first_range(compiler.getPreprocessorOpts().Macros),
      kCubeParseMacro);
}
