//===- SignedChars.cpp - The device's plain char --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/SignedChars.h"

#include "clang/AST/ASTContext.h"

using namespace asc_plugin;
using namespace clang;

SignedChars::~SignedChars() {
  for (const std::function<void()> &step : llvm::reverse(undo))
    step();
}

static bool isPlainChar(QualType type) {
  return !type.isNull() && type->isSpecificBuiltinType(BuiltinType::Char_U);
}

template <class Node>
void SignedChars::retypeIfChar(Node *node) {
  const QualType type = node->getType();
  if (!isPlainChar(type))
    return;
  undo.emplace_back([=] { node->setType(type); });
  node->setType(
      context.getQualifiedType(context.SignedCharTy, type.getQualifiers()));
}

void SignedChars::retypeEnum(EnumDecl *enumeration) {
  if (!enumeration || !isPlainChar(enumeration->getIntegerType()))
    return;
  const QualType type = enumeration->getIntegerType();
  undo.emplace_back([=] { enumeration->setIntegerType(type); });
  enumeration->setIntegerType(context.SignedCharTy);
}

Expr *SignedChars::signExtend(Expr *label) const {
  if (!label || label->isValueDependent() || label->getType()->isEnumeralType())
    return label;
  QualType type = label->IgnoreParenImpCasts()->getType();
  if (const EnumDecl *enumeration = type->getAsEnumDecl())
    type = enumeration->getIntegerType();
  if (!isPlainChar(type) && !type->isSpecificBuiltinType(BuiltinType::SChar))
    return label;
  const llvm::APSInt value = label->EvaluateKnownConstInt(context);
  return IntegerLiteral::Create(context,
                                value.trunc(8).sext(value.getBitWidth()),
                                label->getType(), label->getExprLoc());
}

/// Their values were worked out while `char` was unsigned.
void SignedChars::retypeLabels(CaseStmt *statement) {
  Expr *low = statement->getLHS(), *high = statement->getRHS();
  const auto set = [statement](Expr *low, Expr *high) {
    statement->setLHS(low);
    if (high)
      statement->setRHS(high);
  };
  undo.emplace_back([=] { set(low, high); });
  set(signExtend(low), signExtend(high));
}

void SignedChars::retype(const Definitions &deviceCode) {
  if (context.getLangOpts().CharIsSigned)
    return;
  // The generator takes the signs of a conversion from the expressions on its
  // two sides, and that of a bit-field from its declaration.
  for (const ValueDecl *definition : deviceCode)
    forEachStatement(definition, [&](const Stmt *constant) {
      auto *statement = const_cast<Stmt *>(constant);
      if (auto *label = dyn_cast<CaseStmt>(statement))
        retypeLabels(label);
      auto *expression = dyn_cast<Expr>(statement);
      if (!expression || expression->getType().isNull())
        return;
      retypeIfChar(expression);
      retypeEnum(expression->getType()->getAsEnumDecl());
      if (FieldDecl *field = expression->getSourceBitField())
        retypeIfChar(field);
    });
}
