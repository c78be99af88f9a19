//===- PointedStructs.cpp - The structs behind a pointer ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/AST/PointedStructs.h"

#include "asc/abi.h"
#include "plugin/AST/References.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace asc_plugin;
using namespace clang;

/// Adds `type` if it is a struct that could also be an argument.
static void add(Structs &structs, QualType type) {
  const CXXRecordDecl *record =
      type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  if (!record || !record->isCompleteDefinition() ||
      !record->isTriviallyCopyable())
    return;
  if (record->getASTContext().getTypeSizeInChars(type).getQuantity() <=
      asc_abi::kMaxArgumentBytes)
    structs.insert(record);
}

static bool refersTo(const Expr *expression, const ParmVarDecl *parameter) {
  const auto *reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenCasts());
  return reference && reference->getDecl() == parameter;
}

/// `AscendC::detail::copyTiling(copy, bytes)`.
static bool isCopyOfTiling(const FunctionDecl *function) {
  return function->getIdentifier() && function->getName() == "copyTiling" &&
         function->getNumParams() == 2 && isLibraryDecl(function);
}

Structs asc_plugin::findPointedStructs(const ParmVarDecl *parameter) {
  Structs structs;
  add(structs, parameter->getType()->getPointeeType());
  if (!structs.empty())
    return structs;

  llvm::SmallSetVector<const ParmVarDecl *, 4> copies;
  copies.insert(parameter);
  for (size_t next = 0; next < copies.size(); ++next) {
    const ParmVarDecl *copy = copies[next];
    const auto *owner = cast<FunctionDecl>(copy->getDeclContext());
    forEachStatement(owner, [&](const Stmt *statement) {
      if (const auto *conversion = dyn_cast<ExplicitCastExpr>(statement);
          conversion && refersTo(conversion, copy))
        add(structs, conversion->getType()->getPointeeType());

      const auto *call = dyn_cast<CallExpr>(statement);
      const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
      if (!callee || !callee->hasBody(callee))
        return;
      // The first argument of a member operator is its object.
      const bool hasObject = isa<CXXOperatorCallExpr>(call) &&
                             isa<CXXMethodDecl>(callee) &&
                             !callee->hasCXXExplicitFunctionObjectParameter();
      for (const auto [argument, target] :
           llvm::zip(llvm::drop_begin(call->arguments(), hasObject ? 1 : 0),
                     callee->parameters())) {
        if (!refersTo(argument, copy))
          continue;
        if (isCopyOfTiling(callee))
          add(structs, call->getArg(0)->getType());
        else if (!isLibraryDecl(callee))
          copies.insert(target);
      }
    });
  }
  return structs;
}
