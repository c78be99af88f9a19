//===- RejectedCode.cpp - What the vendor's compiler would reject ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Its front end rejects these in every instance of a function, even in a branch
// that can never run, so they are found in the AST. docs/ascend-c.md has the
// evidence for each.
//
//===----------------------------------------------------------------------===//

#include "plugin/AST/RejectedCode.h"

#include "plugin/AST/Attributes.h"
#include "plugin/AST/Diagnose.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <set>

using namespace asc_plugin;
using namespace clang;

namespace {

class Checker {
public:
  Checker(const ASTContext &context, bool checksCalls)
      : context(context), checksCalls(checksCalls) {}

  /// Takes a statement before its parts.
  void visit(const Stmt *statement);

private:
  std::string check(const Expr *expr);
  std::string checkConversion(const Expr *source, QualType to) const;
  std::string checkCast(const CastExpr *cast) const;
  std::string checkCall(const CallExpr *call);
  std::string checkCallee(const FunctionDecl *callee) const;
  void excuseConversion(const Expr *operand);
  void warn(const Expr *expr, const Twine &problem);

  const ASTContext &context;
  bool checksCalls;
  /// Implicit conversions that the vendor takes, or does not have.
  llvm::SmallPtrSet<const Stmt *, 16> excused;
  /// One mistake is several expressions, in each instance of a template.
  std::set<std::pair<StringRef, unsigned>> reportedLines;
};

} // namespace

static bool isDouble(QualType type) {
  return type->isSpecificBuiltinType(BuiltinType::Double);
}

static bool isMarkedForDevice(const FunctionDecl *function) {
  return hasAnnotation(function, "asc.aicore") || isKernel(function);
}

static std::string checkArithmetic(ArrayRef<const Expr *> operands) {
  for (const Expr *operand : operands) {
    const QualType written = operand->IgnoreParenImpCasts()->getType();
    if (isDouble(written))
      return "computing in 'double'; use 'float', and 'f' after constants";
    if (written->isFloat16Type())
      return "computing on a scalar 'half'; cast it to 'float' first";
    if (written->isBFloat16Type())
      return "computing on a scalar 'bfloat16_t'; convert it with 'ToFloat' "
             "first";
  }
  return "";
}

void Checker::excuseConversion(const Expr *operand) {
  if (isa<ImplicitCastExpr>(operand))
    excused.insert(operand);
}

std::string Checker::checkConversion(const Expr *source, QualType to) const {
  const QualType from = source->getType();
  if (!from->isRealType() || !to->isRealType() ||
      (from->isIntegerType() && to->isIntegerType()) ||
      context.hasSameUnqualifiedType(from, to))
    return "";
  std::string problem;
  if (isDouble(from) || isDouble(to))
    problem = "a conversion from or to 'double'; use 'float'";
  else if (from->isUnsignedIntegerType() || to->isUnsignedIntegerType())
    problem = "a conversion between floating-point and unsigned types; go "
              "through a signed type, such as 'int32_t' or 'int64_t'";
  // The conversion itself is no constant if it overflows.
  return problem.empty() || source->isEvaluatable(context) ? "" : problem;
}

std::string Checker::checkCast(const CastExpr *cast) const {
  if (cast->getCastKind() == CK_FloatingToBoolean)
    return checkArithmetic(cast->getSubExpr());
  if (!llvm::is_contained(
          {CK_FloatingCast, CK_IntegralToFloating, CK_FloatingToIntegral},
          cast->getCastKind()) ||
      excused.contains(cast))
    return "";
  return checkConversion(cast->getSubExpr(), cast->getType());
}

/// The type of a tensor's elements, if `callee` is its `SetValue`. Ours takes
/// any type, and converts it out of the user's sight.
static const TypedefNameDecl *findStoredType(const FunctionDecl *callee) {
  if (!callee->getIdentifier() || callee->getName() != "SetValue" ||
      callee->getNumParams() != 2 || !isLibraryDecl(callee))
    return nullptr;
  return callee->getParent()
      ->lookup(&callee->getASTContext().Idents.get("PrimType"))
      .find_first<TypedefNameDecl>();
}

/// Whether `AscendC::Std` has `callee`, or its class. Ours takes those from the
/// standard library, where the vendor has versions for the device.
static bool isInVendorsStd(const FunctionDecl *callee) {
  const ASTContext &context = callee->getASTContext();
  const DeclContext *scope = context.getTranslationUnitDecl();
  for (const StringRef name : {"AscendC", "Std"}) {
    scope =
        scope->lookup(&context.Idents.get(name)).find_first<NamespaceDecl>();
    if (!scope)
      return false;
  }
  const NamedDecl *entity = callee;
  if (const auto *method = dyn_cast<CXXMethodDecl>(callee))
    entity = method->getParent();
  return scope->lookup(entity->getDeclName()).find_first<UsingShadowDecl>();
}

std::string Checker::checkCallee(const FunctionDecl *callee) const {
  if (!checksCalls || isMarkedForDevice(callee) || callee->isDefaulted() ||
      callee->isImplicit() || isLambdaCallOperator(callee) ||
      isInVendorsStd(callee))
    return "";
  // Of the functions that Clang knows, the device has such as `std::move`.
  const unsigned id = callee->getBuiltinID();
  const char *header = id ? context.BuiltinInfo.getHeaderName(id) : nullptr;
  if (id && (!header || StringRef(header) != "math.h"))
    return "";
  const std::string name = callee->getQualifiedNameAsString();
  if (id || StringRef(name).starts_with("std::"))
    return "'" + name +
           "', as the device has no standard library; write an '__aicore__' "
           "function, or use a vector op";
  // Our macros define functions among the user's.
  if (isLibraryDecl(callee) || !callee->isDefined() ||
      callee->getLocation().isMacroID())
    return "";
  return "a call of the host function '" + name + "'; mark it '__aicore__'";
}

std::string Checker::checkCall(const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  if (!callee)
    return "";
  if (const TypedefNameDecl *stored = findStoredType(callee))
    return checkConversion(call->getArg(1)->IgnoreParenImpCasts(),
                           stored->getUnderlyingType());
  // The device has its own of these, which take a float as it is.
  const auto *name = dyn_cast<DeclRefExpr>(call->getCallee()->IgnoreImpCasts());
  const bool isOnDevice =
      name &&
      name->getQualifier().getKind() != NestedNameSpecifier::Kind::Namespace &&
      callee->getIdentifier() &&
      llvm::is_contained({"abs", "max", "min", "sqrt"}, callee->getName()) &&
      context.getSourceManager().isInSystemHeader(callee->getLocation());
  if (isOnDevice || callee->isVariadic())
    for (const Expr *argument : call->arguments())
      excuseConversion(argument);
  return isOnDevice ? "" : checkCallee(callee);
}

/// What is wrong with `expr` itself, and the remedy.
std::string Checker::check(const Expr *expr) {
  if (const auto *cast = dyn_cast<CastExpr>(expr))
    return checkCast(cast);
  if (const auto *call = dyn_cast<CallExpr>(expr))
    return checkCall(call);
  if (const auto *construction = dyn_cast<CXXConstructExpr>(expr)) {
    const CXXConstructorDecl *constructor = construction->getConstructor();
    // Even if the object is a constant.
    if (constructor->getParent()->isDynamicClass() &&
        !isLibraryDecl(constructor))
      warn(expr, "virtual functions and virtual bases; use a template");
    return checkCallee(constructor);
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(expr))
    if (unary->isIncrementDecrementOp() || unary->getOpcode() == UO_Minus)
      return checkArithmetic(unary->getSubExpr());
  if (const auto *choice = dyn_cast<ConditionalOperator>(expr)) {
    excuseConversion(choice->getLHS());
    excuseConversion(choice->getRHS());
  }
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  if (!binary ||
      !(binary->isAdditiveOp() || binary->isMultiplicativeOp() ||
        binary->isComparisonOp() || binary->isCompoundAssignmentOp()))
    return "";
  // The vendor's own kernels divide floats by unsigned counts.
  excuseConversion(binary->getLHS());
  excuseConversion(binary->getRHS());
  std::string problem = checkArithmetic({binary->getLHS(), binary->getRHS()});
  if (problem.empty() && binary->isCompoundAssignmentOp() &&
      binary->getType()->isIntegerType())
    return checkConversion(binary->getRHS(), binary->getType());
  return problem;
}

void Checker::warn(const Expr *expr, const Twine &problem) {
  const PresumedLoc place =
      context.getSourceManager().getPresumedLoc(expr->getExprLoc());
  if (place.isValid() &&
      reportedLines.emplace(place.getFilename(), place.getLine()).second)
    diagnose(context.getDiagnostics(), Severity::Warning, expr->getExprLoc(),
             kRejectedByVendor + problem);
}

void Checker::visit(const Stmt *statement) {
  const auto *expr = dyn_cast<Expr>(statement);
  const std::string problem = expr ? check(expr) : "";
  if (!problem.empty() && !expr->isEvaluatable(context))
    warn(expr, problem);
}

void asc_plugin::warnOfRejectedCode(ReferenceGraph &graph,
                                    const Definitions &kernels,
                                    bool checksCalls) {
  const auto globals = llvm::filter_to_vector(kernels, [](const Decl *kernel) {
    return hasAnnotation(kernel, "asc.global");
  });
  if (globals.empty())
    return;
  Checker checker(globals.front()->getASTContext(), checksCalls);
  for (const ValueDecl *definition : graph.getReachable(globals)) {
    const auto *function = dyn_cast<FunctionDecl>(definition);
    // What is `constexpr` may run only in the compiler.
    if (function && !isLibraryDecl(function) &&
        (isLambdaCallOperator(function) ||
         (isMarkedForDevice(function) && !function->isConstexpr())))
      forEachStatement(
          function, [&](const Stmt *statement) { checker.visit(statement); });
  }
}
