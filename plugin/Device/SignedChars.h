//===- SignedChars.h - The device's plain char ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_SIGNEDCHARS_H
#define ASC_PLUGIN_DEVICE_SIGNEDCHARS_H

#include "plugin/AST/References.h"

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
  clang::ASTContext &context;
  llvm::SmallVector<std::pair<clang::Expr *, clang::QualType>> originals;
};

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_SIGNEDCHARS_H
