//===- Diagnose.h - Clang diagnostics with any text -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_AST_DIAGNOSE_H
#define ASC_PLUGIN_AST_DIAGNOSE_H

#include "plugin/Reporter.h"

#include "clang/AST/ASTContext.h"

namespace asc_plugin {

inline void diagnose(clang::DiagnosticsEngine &engine, Severity severity,
                     clang::SourceLocation location,
                     const llvm::Twine &message) {
  using Engine = clang::DiagnosticsEngine;
  static constexpr Engine::Level kLevels[] = {Engine::Note, Engine::Remark,
                                              Engine::Warning, Engine::Error};
  // Clang applies -w only to its own diagnostics.
  if (severity == Severity::Warning && engine.getIgnoreAllWarnings())
    return;
  // The message holds users' text, so it must not be the format.
  engine.Report(location, engine.getCustomDiagID(
                              kLevels[llvm::to_underlying(severity)], "%0"))
      << message.str();
}

inline void error(const clang::Decl *decl, const llvm::Twine &message) {
  diagnose(decl->getASTContext().getDiagnostics(), Severity::Error,
           decl->getLocation(), message);
}

/// Such as `ops::scale<float>`.
inline std::string getDisplayName(const clang::NamedDecl *decl) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  clang::PrintingPolicy policy = decl->getASTContext().getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  policy.AnonymousTagLocations = false;
  decl->getNameForDiagnostic(stream, policy, /*Qualified=*/true);
  return name;
}

} // namespace asc_plugin

#endif // ASC_PLUGIN_AST_DIAGNOSE_H
