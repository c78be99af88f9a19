//===- HiddenMacros.cpp - Keeps users' macros out of our headers ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Syntax/HiddenMacros.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

using namespace asc_plugin;
using namespace clang;

/// The real path of the `include/` beside the plugin's `lib/`, or nothing.
static std::string findOwnHeaders() {
  Dl_info plugin;
  SmallString<128> file, headers;
  if (!dladdr(reinterpret_cast<void *>(findOwnHeaders), &plugin) ||
      llvm::sys::fs::real_path(plugin.dli_fname, file) ||
      llvm::sys::fs::real_path(
          llvm::sys::path::parent_path(file) + "/../include", headers))
    return {};
  return (headers + "/").str();
}

namespace {

class MacroHider : public PPCallbacks {
public:
  explicit MacroHider(Preprocessor &preprocessor)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()) {}

  void LexedFileChanged(FileID file, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (!isLibrary(file))
      return show();
    if (!isHiding)
      hide();
    if (!hidden.empty() && scanned.insert(file).second)
      showWhatDirectivesName(file);
  }

private:
  bool isOurs(FileID file);
  bool isLibrary(FileID file);
  bool isUsers(const IdentifierInfo &name);
  void hide();
  void show();
  void keepAsSetting(IdentifierInfo *macro);
  void showWhatDirectivesName(FileID file);

  Preprocessor &preprocessor;
  SourceManager &sources;
  const std::string ownHeaders = findOwnHeaders();
  bool isHiding = false;
  llvm::SmallPtrSet<IdentifierInfo *, 8> hidden;
  /// The macros that are meant for our headers.
  llvm::SmallPtrSet<const IdentifierInfo *, 8> settings;
  llvm::DenseSet<FileID> scanned;
  llvm::DenseMap<FileID, bool> ownFiles;
};

} // namespace

bool MacroHider::isOurs(FileID file) {
  const auto [known, isNew] = ownFiles.try_emplace(file);
  const OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  if (!isNew || !entry || ownHeaders.empty())
    return known->second;
  const std::string real =
      (sources.getFileManager().getCanonicalName(entry->getDir()) + "/" +
       llvm::sys::path::filename(entry->getName()))
          .str();
  StringRef path = real;
  // The directory may be /usr/include.
  return known->second =
             path.consume_front(ownHeaders) &&
             (path.starts_with("asc/") || path.starts_with("ascendc/") ||
              path == "asc_builtins.h");
}

/// Whether `file` is ours, or a system header that one of ours has led to.
bool MacroHider::isLibrary(FileID file) {
  for (; file.isValid();
       file = sources.getFileID(sources.getIncludeLoc(file))) {
    if (isOurs(file))
      return true;
    if (!sources.isInSystemHeader(sources.getLocForStartOfFile(file)))
      break;
  }
  return false;
}

bool MacroHider::isUsers(const IdentifierInfo &name) {
  // Reserved names set the implementation up, and tests define keywords so that
  // a library's members become public.
  if (name.getName().starts_with("_") ||
      name.isKeyword(preprocessor.getLangOpts()))
    return false;
  const MacroInfo *macro = preprocessor.getMacroInfo(&name);
  const SourceLocation place =
      macro ? macro->getDefinitionLoc() : SourceLocation();
  return place.isValid() && !sources.isInSystemHeader(place) &&
         !isOurs(sources.getFileID(place));
}

void MacroHider::hide() {
  isHiding = true;
  // Asking for a precompiled macro may add to the table.
  for (const IdentifierInfo *name :
       llvm::to_vector(llvm::make_first_range(preprocessor.macros()))) {
    if (settings.contains(name) || !isUsers(*name))
      continue;
    IdentifierInfo *macro = preprocessor.getIdentifierInfo(name->getName());
    macro->setHasMacroDefinition(false);
    hidden.insert(macro);
  }
}

void MacroHider::show() {
  isHiding = false;
  for (IdentifierInfo *macro : hidden)
    macro->setHasMacroDefinition(true);
  hidden.clear();
}

/// Stops hiding `macro`, and the macros that its value names.
void MacroHider::keepAsSetting(IdentifierInfo *macro) {
  if (!hidden.erase(macro))
    return;
  macro->setHasMacroDefinition(true);
  settings.insert(macro);
  const MacroInfo &definition = *preprocessor.getMacroInfo(macro);
  for (const Token &token : definition.tokens())
    if (token.is(tok::identifier) &&
        definition.getParameterNum(token.getIdentifierInfo()) < 0)
      keepAsSetting(token.getIdentifierInfo());
}

void MacroHider::showWhatDirectivesName(FileID file) {
  Lexer lexer(file, sources.getBufferOrFake(file), sources,
              preprocessor.getLangOpts());
  // How many more of the line's names count.
  size_t names = 0;
  bool followsHash = false;
  Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(tok::eof);
       lexer.LexFromRawLexer(token)) {
    if (token.isAtStartOfLine()) {
      names = 0;
      followsHash = token.is(tok::hash);
    } else if (token.isNot(tok::raw_identifier)) {
      continue;
    } else if (std::exchange(followsHash, false)) {
      const StringRef directive = token.getRawIdentifier();
      if (directive.starts_with("if") || directive.starts_with("elif"))
        names = SIZE_MAX;
      else if (directive == "define")
        names = 1;
    } else if (names != 0) {
      --names;
      keepAsSetting(preprocessor.getIdentifierInfo(token.getRawIdentifier()));
    }
  }
}

void asc_plugin::hideUserMacros(Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<MacroHider>(preprocessor));
}
