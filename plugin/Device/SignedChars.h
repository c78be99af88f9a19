//===- SignedChars.h - The device's plain char ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_SIGNEDCHARS_H
#define ASC_PLUGIN_DEVICE_SIGNEDCHARS_H

#include "plugin/AST/References.h"

#include "clang/AST/Expr.h"

#include <functional>
#include <vector>

namespace asc_plugin {

/// While it lives, the plain `char` of device code is signed, also on AArch64
/// and under -funsigned-char. The host's generator shares the AST, so the types
/// are put back afterwards.
class SignedChars {
public:
  explicit SignedChars(clang::ASTContext &context) : context(context) {}
  SignedChars(const SignedChars &) = delete;
  SignedChars &operator=(const SignedChars &) = delete;
  ~SignedChars();

  void retype(const Definitions &deviceCode);

private:
  template <class Node>
  void retypeIfChar(Node *node);
  void retypeEnum(clang::EnumDecl *enumeration);
  void retypeLabels(clang::CaseStmt *statement);
  clang::Expr *signExtend(clang::Expr *label) const;

  clang::ASTContext &context;
  /// Each puts one change back.
  std::vector<std::function<void()>> undo;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_SIGNEDCHARS_H
