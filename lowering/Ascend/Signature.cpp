//===- Signature.cpp - A kernel's parameters on the device ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Signature.h"

#include "dialect/IR/Dialect.h"
#include "dialect/IR/TargetAttrs.h"
#include "lowering/Ascend/Code.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;
using llvm::json::Object;

/// The device packs arguments at their own alignment, but at least at this.
static constexpr uint64_t kLeastAlignment = 4;
static constexpr uint64_t kPointerBytes = 8;

static int64_t getNumber(const Object &value, StringRef key) {
  return value.getInteger(key).value_or(0);
}

static StringRef getText(const Object &value, StringRef key) {
  return value.getString(key).value_or("");
}

/// The device's name for the host's scalar type `name`, and its size.
static std::pair<StringRef, int64_t> findScalar(StringRef name) {
  using Scalar = std::pair<StringRef, int64_t>;
  return llvm::StringSwitch<Scalar>(name)
      .Case("bool", {"bool", 1})
      .Case("char", {"char", 1})
      .Case("signed char", {"int8_t", 1})
      .Case("unsigned char", {"uint8_t", 1})
      .Case("short", {"int16_t", 2})
      .Case("unsigned short", {"uint16_t", 2})
      .Case("int", {"int32_t", 4})
      .Case("unsigned int", {"uint32_t", 4})
      .Cases({"long", "long long"}, {"int64_t", 8})
      .Cases({"unsigned long", "unsigned long long"}, {"uint64_t", 8})
      .Case("_Float16", {"half", 2})
      .Case("__bf16", {"bfloat16_t", 2})
      .Case("float", {"float", 4})
      .Default({"", 0});
}

/// The type of a value or of its elements, and their size. What has no name on
/// the device, such as an enum, is bytes.
static std::pair<std::string, int64_t> describe(const Object &value) {
  if (value.get("pointee")) {
    const StringRef pointee = findScalar(getText(value, "pointee")).first;
    return {(Twine("__gm__ ") +
             (value.getBoolean("const").value_or(false) ? "const " : "") +
             (pointee.empty() ? "void" : pointee) + " *")
                .str(),
            kPointerBytes};
  }
  const auto [type, bytes] =
      findScalar(getText(value, "type").split('[').first);
  if (bytes != 0)
    return {type.str(), bytes};
  const int64_t size = getNumber(value, "size");
  if (size > 8 || !llvm::isPowerOf2_64(size))
    return {"uint8_t", 1};
  return {"uint" + std::to_string(8 * size) + "_t", size};
}

static std::string declare(const Variable &variable) {
  return variable.type + (variable.type.back() == '*' ? "" : " ") +
         variable.name;
}

namespace {

/// Writes a flat struct that has the bytes of the user's.
struct StructWriter {
  void pad(int64_t offset) {
    if (offset > end)
      text += "  uint8_t " + names.takeLocal("padding") + "[" +
              std::to_string(offset - end) + "];\n";
  }
  void addFields(const Object &value, const std::string &prefix);

  Parameter &parameter;
  int64_t start, alignment;
  int64_t end = 0;
  Names names = {};
  std::string text = {};
};

} // namespace

void StructWriter::addFields(const Object &value, const std::string &prefix) {
  for (const llvm::json::Value &item : *value.getArray("fields")) {
    const Object &field = *item.getAsObject();
    const std::string name = prefix + getText(field, "name").str();
    if (field.get("fields") && !getText(field, "type").ends_with("]")) {
      addFields(field, name + "_");
      continue;
    }
    const auto [type, bytes] = describe(field);
    const int64_t offset = getNumber(field, "offset") - start;
    const int64_t size = getNumber(field, "size");
    // The others of a union, and what is packed, are left as padding.
    if (offset < end || size == 0 || offset % bytes != 0 || bytes > alignment)
      continue;
    if (offset != static_cast<int64_t>(llvm::alignTo(end, bytes)))
      pad(offset);
    const Variable variable = {names.takeLocal(name, "field"), type};
    text += "  " + declare(variable) +
            (size == bytes ? "" : "[" + std::to_string(size / bytes) + "]") +
            ";\n";
    if (size == bytes)
      parameter.fields[offset] = {parameter.name + "." + variable.name, type};
    end = offset + size;
  }
}

static std::string defineStruct(const Object &value, int64_t alignment,
                                Parameter &parameter) {
  StructWriter writer{parameter, getNumber(value, "offset"), alignment};
  writer.addFields(value, "");
  const int64_t size = getNumber(value, "size");
  if (static_cast<int64_t>(llvm::alignTo(writer.end, alignment)) != size)
    writer.pad(size);
  return "\nstruct alignas(" + std::to_string(alignment) + ") " +
         parameter.type + " {\n" + writer.text + "};\n";
}

/// For IR that was written by hand.
static Object describeArgument(Type type) {
  if (!type.isIntOrFloat())
    return Object{{"pointee", "unsigned char"}, {"size", kPointerBytes}};
  const StringRef name = type.isF32()        ? "float"
                         : type.isF16()      ? "_Float16"
                         : type.isBF16()     ? "__bf16"
                         : type.isInteger(1) ? "bool"
                                             : "";
  return Object{{"type", name},
                {"size", llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)}};
}

static SmallVector<Object> describeArguments(func::FuncOp kernel) {
  auto values =
      llvm::map_to_vector(kernel.getArgumentTypes(), describeArgument);
  auto text = kernel->getAttrOfType<StringAttr>(kSignatureAttr);
  const auto parsed = llvm::expectedToOptional(
      llvm::json::parse(text ? text.getValue() : "[]"));
  if (parsed && parsed->getAsArray())
    for (auto [value, item] : llvm::zip(values, *parsed->getAsArray()))
      if (item.getAsObject())
        value = *item.getAsObject();
  return values;
}

Signature ascend::makeSignature(func::FuncOp kernel, Entry &entry,
                                Names &globals, Names &locals) {
  Signature signature;
  SmallVector<std::string> declarations;
  uint64_t end = 0;
  if (entry.takesSyncAddress) {
    declarations.push_back(("GM_ADDR " + kSyncAddress).str());
    end = kPointerBytes;
  }
  for (const auto [index, value] : llvm::enumerate(describeArguments(kernel))) {
    Parameter &parameter = signature.parameters.emplace_back();
    parameter.name = locals.takeLocal(getText(value, "name"), "argument");
    int64_t alignment = 0;
    if (auto given =
            kernel.getArgAttrOfType<IntegerAttr>(index, kAlignmentAttr);
        given && value.get("fields")) {
      alignment = given.getInt();
      parameter.type = globals.takeGlobal(
          entry.symbol + "_" + getBaseName(getText(value, "type")).str());
      signature.types += defineStruct(value, alignment, parameter);
    } else {
      std::tie(parameter.type, alignment) = describe(value);
    }
    declarations.push_back(declare(parameter));
    end = llvm::alignTo(end, std::max<uint64_t>(alignment, kLeastAlignment));
    entry.offsets.push_back(end);
    end += getNumber(value, "size");
  }
  end = llvm::alignTo(end, kPointerBytes);
  if (entry.takesWorkspace) {
    declarations.push_back(("GM_ADDR " + kWorkspace).str());
    end += kPointerBytes;
  }
  entry.argumentBytes = end;
  signature.declaration = llvm::join(declarations, ", ");
  return signature;
}
