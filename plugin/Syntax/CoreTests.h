//===- CoreTests.h - Sources that ask for their core ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_SYNTAX_CORETESTS_H
#define ASC_PLUGIN_SYNTAX_CORETESTS_H

#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"

namespace asc_plugin {

/// Ascend C's `g_coreType`, or null in a file without its headers.
const clang::VarDecl *findCoreType(clang::ASTContext &context);

/// Notes whether the user's code tests a macro such as `__DAV_C220_VEC__`, or
/// uses `g_coreType`.
class CoreTestWatcher {
public:
  explicit CoreTestWatcher(clang::Preprocessor &preprocessor);
  bool hasSeenTest(clang::ASTContext &context) const;

private:
  /// Shared with the preprocessor, which outlives this.
  std::shared_ptr<bool> testsMacro = std::make_shared<bool>();
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_SYNTAX_CORETESTS_H
