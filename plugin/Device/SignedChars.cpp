//===- SignedChars.cpp - The device's plain char --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/SignedChars.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace asc_plugin;
using namespace clang;

SignedChars::~SignedChars() {
  for (const auto &[expression, type] : originals)
    expression->setType(type);
}

void SignedChars::retype(const Definitions &deviceCode) {
  if (context.getLangOpts().CharIsSigned)
    return;
  // The generator takes the signs of a conversion from the expressions on its
  // two sides.
  for (const ValueDecl *definition : deviceCode)
    forEachStatement(definition, [&](const Stmt *statement) {
      auto *expression = dyn_cast<Expr>(const_cast<Stmt *>(statement));
      const QualType type = expression ? expression->getType() : QualType();
      if (type.isNull() || !type->isSpecificBuiltinType(BuiltinType::Char_U))
        return;
      originals.emplace_back(expression, type);
      expression->setType(
          context.getQualifiedType(context.SignedCharTy, type.getQualifiers()));
    });
}
