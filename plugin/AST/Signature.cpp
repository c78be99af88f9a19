//===- Signature.cpp - What a kernel may take -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/AST/Signature.h"

#include "asc/abi.h"
#include "plugin/AST/Attributes.h"
#include "plugin/AST/Diagnose.h"
#include "plugin/AST/PointedStructs.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/JSON.h"

using namespace asc_plugin;
using namespace clang;

/// A lambda that captures by reference is such a struct.
static bool holdsReference(QualType type) {
  // Each type once, however often it occurs.
  llvm::SetVector<const Type *> parts;
  const auto add = [&](QualType part) {
    parts.insert(part.getCanonicalType()->getBaseElementTypeUnsafe());
  };
  add(type);
  for (size_t next = 0; next < parts.size(); ++next) {
    const CXXRecordDecl *record = parts[next]->getAsCXXRecordDecl();
    if (!record)
      continue;
    for (const CXXBaseSpecifier &base : record->bases())
      add(base.getType());
    for (const FieldDecl *field : record->fields())
      add(field->getType());
  }
  return llvm::any_of(parts, std::mem_fn(&Type::isReferenceType));
}

/// Why a kernel cannot take `type`, or nothing if it can.
static StringRef findObstacle(QualType type, const ASTContext &context) {
  if (type->isReferenceType())
    return "a reference";
  if (type->isFunctionPointerType() || type->isMemberPointerType())
    return "a pointer to a function or member";
  if (type->isPointerType() || type->isNullPtrType() ||
      type->isIncompleteType())
    return "";
  if (type->isIntegralOrEnumerationType() || type->isRealFloatingType())
    return context.getTypeSize(type) > 64 || type->isBitIntType()
               ? "a scalar that the device lacks"
               : "";

  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record)
    return "neither a scalar, a pointer nor a struct";
  if (!type.isTriviallyCopyableType(context))
    return "not trivially copyable";
  if (context.getTypeAlignInChars(type).getQuantity() >
      asc_abi::kArgumentAlignment)
    return "aligned to more than 64 bytes";
  return holdsReference(type) ? "a struct with a reference" : "";
}

/// Lays the arguments out in order, each at its natural alignment.
static void layOut(const FunctionDecl *function,
                   llvm::function_ref<void(const ParmVarDecl *, uint64_t offset,
                                           uint64_t size)>
                       place) {
  uint64_t offset = 0;
  for (const ParmVarDecl *parameter : function->parameters()) {
    if (parameter->getType()->isIncompleteType())
      continue;
    const TypeInfoChars info = function->getASTContext().getTypeInfoInChars(
        parameter->getType().getCanonicalType());
    offset = llvm::alignTo(offset, info.Align.getAsAlign());
    place(parameter, offset, info.Width.getQuantity());
    offset += info.Width.getQuantity();
  }
}

static StringRef findObstacle(const FunctionDecl *function) {
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  if (method && !method->isStatic())
    return "cannot be a non-static member function";
  if (!function->getReturnType()->isVoidType() &&
      !function->getReturnType()->isUndeducedType())
    return "must return 'void'";
  if (function->isVariadic())
    return "cannot be variadic";
  if (function->isConstexpr())
    return "cannot be 'constexpr'";
  if (function->isMultiVersion() || function->hasDefiningAttr())
    return "cannot have several versions or be an alias";
  return "";
}

bool asc_plugin::checkSignature(const FunctionDecl *function) {
  if (const StringRef obstacle = findObstacle(function); !obstacle.empty()) {
    error(function, "a kernel " + obstacle);
    return false;
  }

  bool isValid = true;
  const ASTContext &context = function->getASTContext();
  for (const ParmVarDecl *parameter : function->parameters()) {
    const StringRef obstacle = findObstacle(parameter->getType(), context);
    if (obstacle.empty())
      continue;
    error(parameter,
          "a kernel cannot take '" +
              parameter->getType().getAsString(context.getPrintingPolicy()) +
              "', which is " + obstacle);
    isValid = false;
  }
  if (!isValid)
    return false;

  uint64_t bytes = 0;
  layOut(function, [&](const ParmVarDecl *, uint64_t offset, uint64_t size) {
    bytes = offset + size;
  });
  if (bytes <= asc_abi::kMaxArgumentBytes)
    return true;
  error(function, "the arguments take " + Twine(bytes) + " bytes; a kernel " +
                      "may have " + Twine(asc_abi::kMaxArgumentBytes));
  return false;
}

namespace {

/// Writes the JSON of `asc_abi::Kernel::signature`.
class SignatureWriter {
public:
  SignatureWriter(const ASTContext &context, raw_ostream &stream)
      : context(context), json(stream) {}

  void write(const FunctionDecl *function) {
    json.array([&] {
      layOut(function, [&](const ParmVarDecl *parameter, uint64_t offset,
                           uint64_t) { writeValue(parameter, offset); });
    });
  }

private:
  std::string spell(QualType type) const {
    PrintingPolicy policy = context.getPrintingPolicy();
    policy.AnonymousTagLocations = false;
    return type.getCanonicalType().getUnqualifiedType().getAsString(policy);
  }

  void writeValue(const ValueDecl *value, uint64_t offset);
  void writeRecord(const CXXRecordDecl *record, uint64_t offset);
  bool writeFields(const CXXRecordDecl *record, uint64_t offset);
  void writeStructs(const Structs &structs);

  const ASTContext &context;
  llvm::json::OStream json;
};

} // namespace

void SignatureWriter::writeValue(const ValueDecl *value, uint64_t offset) {
  const QualType type = value->getType();
  const QualType element = context.getBaseElementType(type);
  json.object([&] {
    json.attribute("name", value->getName());
    json.attribute("type", spell(type));
    json.attribute("offset", offset);
    json.attribute("size", context.getTypeSizeInChars(type).getQuantity());
    if (element->isPointerType()) {
      json.attribute("pointee", spell(element->getPointeeType()));
      json.attribute("const", element->getPointeeType().isConstQualified());
    }
    const QualType scalar =
        element->isPointerType() ? element->getPointeeType() : element;
    if (const EnumDecl *enumeration = scalar->getAsEnumDecl())
      json.attribute("underlying", spell(enumeration->getIntegerType()));
    if (const CXXRecordDecl *record = element->getAsCXXRecordDecl())
      writeRecord(record, offset);
    if (isa<ParmVarDecl>(value) && type->isPointerType())
      writeStructs(findPointedStructs(cast<ParmVarDecl>(value)));
  });
}

void SignatureWriter::writeStructs(const Structs &structs) {
  if (structs.empty())
    return;
  json.attributeArray("structs", [&] {
    for (const CXXRecordDecl *record : structs)
      json.object([&] {
        const QualType type = context.getCanonicalTagType(record);
        json.attribute("type", spell(type));
        json.attribute("size", context.getTypeSizeInChars(type).getQuantity());
        writeRecord(record, 0);
      });
  });
}

void SignatureWriter::writeRecord(const CXXRecordDecl *record,
                                  uint64_t offset) {
  bool isWhole = true;
  json.attributeArray("fields", [&] { isWhole = writeFields(record, offset); });
  if (!isWhole)
    json.attribute("bitFields", true);
}

/// Returns false if it has left a bit-field out.
bool SignatureWriter::writeFields(const CXXRecordDecl *record,
                                  uint64_t offset) {
  bool isWhole = true;
  const ASTRecordLayout &layout = context.getASTRecordLayout(record);
  for (const CXXBaseSpecifier &specifier : record->bases()) {
    const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
    isWhole &= writeFields(
        base, offset + layout.getBaseClassOffset(base).getQuantity());
  }
  for (const FieldDecl *field : record->fields()) {
    if (field->isBitField())
      isWhole &= field->isUnnamedBitField();
    else
      writeValue(field, offset + context.getFieldOffset(field) / 8);
  }
  return isWhole;
}

Kernel asc_plugin::describeKernel(const FunctionDecl *definition) {
  const ASTContext &context = definition->getASTContext();
  Kernel kernel;
  kernel.hasManualSync = hasAnnotation(definition, "asc.manual_sync");
  kernel.isAscendC = hasAnnotation(definition, "asc.global");
  kernel.kind = getKernelKind(definition);
  kernel.name = getDisplayName(definition);
  const PresumedLoc place =
      context.getSourceManager().getPresumedLoc(definition->getLocation());
  kernel.line = {place.getFilename(), place.getLine(), place.getColumn()};
  layOut(definition, [&](const ParmVarDecl *parameter, uint64_t offset,
                         uint64_t size) {
    kernel.parameters.push_back(
        {static_cast<uint32_t>(offset), static_cast<uint32_t>(size),
         context.getTypeAlign(parameter->getType().getCanonicalType()) / 8,
         parameter->getType()->isRecordType(), parameter->getName().str()});
    kernel.argumentBytes = offset + size;
  });
  llvm::raw_string_ostream stream(kernel.signature);
  SignatureWriter(context, stream).write(definition);
  return kernel;
}
