//===- CacheHints.cpp - Shows caches what else an object needs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Syntax/CacheHints.h"

#include "plugin/Ascend/Toolkit.h"
#include "plugin/Syntax/CubeParse.h"
#include "plugin/Syntax/HiddenMacros.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Pragma.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace asc_plugin;
using namespace clang;

/// Writes the line markers of an `#include` of `file` at `place`, and no text.
static void mention(Preprocessor &preprocessor, FileID file,
                    SourceLocation place) {
  const SourceManager &sources = preprocessor.getSourceManager();
  PPCallbacks &output = *preprocessor.getPPCallbacks();
  output.FileChanged(sources.getLocForStartOfFile(file), PPCallbacks::EnterFile,
                     SrcMgr::C_User, sources.getFileID(place));
  output.FileChanged(place, PPCallbacks::ExitFile,
                     sources.getFileCharacteristic(place), file);
}

static void addDependency(Preprocessor &preprocessor, FileEntryRef file) {
  if (PPCallbacks *callbacks = preprocessor.getPPCallbacks())
    callbacks->HasInclude({}, file.getName(), /*IsAngled=*/false, file,
                          SrcMgr::C_User);
}

uint64_t asc_plugin::mentionCubeHeaders(Preprocessor &preprocessor,
                                        SourceLocation place) {
  SourceManager &firstSources = preprocessor.getSourceManager();
  const OptionalFileEntryRef main =
      firstSources.getFileEntryRefForID(firstSources.getMainFileID());
  // Only a file can be parsed twice.
  if (!main || main->isNamedPipe())
    return 0;

  DiagnosticOptions options;
  DiagnosticsEngine diagnostics(DiagnosticIDs::create(), options,
                                new IgnoringDiagConsumer);
  SourceManager sources(diagnostics, preprocessor.getFileManager());
  sources.setMainFileID(sources.createFileID(*main, {}, SrcMgr::C_User));
  const LangOptions &language = preprocessor.getLangOpts();
  const TargetInfo &target = preprocessor.getTargetInfo();
  const HeaderSearchOptions &paths =
      preprocessor.getHeaderSearchInfo().getHeaderSearchOpts();
  HeaderSearch headers(paths, sources, diagnostics, language, &target);
  ApplyHeaderSearchOptions(headers, paths, language, target.getTriple());
  Preprocessor cube(preprocessor.getPreprocessorOpts(), diagnostics, language,
                    sources, headers, preprocessor.getModuleLoader());
  cube.Initialize(target);
  cube.getBuiltinInfo().initializeBuiltins(cube.getIdentifierTable(), language);
  cube.setPredefines(
      ("#define " + CubeParse::kMacro + " 1\n" + preprocessor.getPredefines())
          .str());
  cube.EnterMainSourceFile();

  // The tokens tell what `__has_include` has chosen.
  std::string digest;
  Token token;
  for (cube.Lex(token); token.isNot(tok::eof); cube.Lex(token))
    digest += static_cast<char>(token.getKind());
  for (unsigned index = 0; index < sources.local_sloc_entry_size(); ++index) {
    const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(index);
    if (!entry.isFile())
      continue;
    const SrcMgr::ContentCache &content = entry.getFile().getContentCache();
    if (!content.OrigEntry)
      continue;
    digest += llvm::utohexstr(
        llvm::xxh3_64bits(content.getBufferDataIfLoaded().value_or("")));
    if (firstSources.hasFileInfo(*content.OrigEntry))
      continue;
    addDependency(preprocessor, *content.OrigEntry);
    mention(
        preprocessor,
        firstSources.createFileID(*content.OrigEntry, place, SrcMgr::C_User),
        place);
  }
  return llvm::xxh3_64bits(digest);
}

void asc_plugin::addToolkitDependencies(Preprocessor &preprocessor) {
  // Whoever needs a missing toolkit reports it.
  if (const auto toolkit = llvm::expectedToOptional(Toolkit::find()))
    for (const std::string &path : toolkit->getPrograms())
      if (const auto file =
              preprocessor.getFileManager().getOptionalFileRef(path))
        addDependency(preprocessor, *file);
}

namespace {

/// Under -E no action of a plugin runs and its options are unknown, but its
/// pragmas do run.
class StartPragma : public PragmaHandler {
public:
  StartPragma() : PragmaHandler("asc_start_headers") {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer,
                    Token &) override {
    if (!preprocessor.isPreprocessedOutput())
      return;
    hideUserMacros(preprocessor);
    const auto toolkit = llvm::expectedToOptional(Toolkit::find());
    if (!toolkit)
      return;
    // There is no such file. So ccache cannot answer from its record of the
    // last compile's files, which would miss a change of ASCEND_HOME_PATH.
    const std::string name =
        "asc-toolkit-" + llvm::utohexstr(toolkit->getFingerprint());
    mention(preprocessor,
            preprocessor.getSourceManager().createFileID(
                llvm::MemoryBuffer::getMemBufferCopy("", name), SrcMgr::C_User,
                0, 0, introducer.Loc),
            introducer.Loc);
  }
};

} // namespace

static const PragmaHandlerRegistry::Add<StartPragma>
    registration("asc_start_headers", "Prepare preprocessed output");
