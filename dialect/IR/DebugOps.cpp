//===- DebugOps.cpp - Printing, watchpoints and metrics -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/DebugOps.h"

#include "asc/abi/ops.h"

using namespace mlir;
using namespace mlir::asc;

/// Takes the conversion that `format` starts with, such as `%ld`, off it.
static StringRef takeConversion(StringRef &format) {
  const size_t letter = format.find_first_not_of("-+ #'.*0123456789hjlLtz", 1);
  const StringRef conversion =
      letter == StringRef::npos ? format : format.take_front(letter + 1);
  format = format.drop_front(conversion.size());
  return conversion;
}

static bool isOnlyForCpu(StringRef conversion) {
  return llvm::is_contained({"%e", "%E", "%g", "%G", "%a", "%A"}, conversion);
}

StringRef asc::findCpuOnlyConversion(StringRef format) {
  while (format.contains('%')) {
    format = format.drop_front(format.find('%'));
    if (const StringRef conversion = takeConversion(format);
        isOnlyForCpu(conversion))
      return conversion;
  }
  return {};
}

/// What `conversion` prints, and whether a value of `type` is that. The former
/// is empty if no target has the conversion.
static std::pair<StringRef, bool> match(StringRef conversion, Type type) {
  const StringRef body = conversion.drop_front();
  const StringRef length = body.drop_back(body.empty() ? 0 : 1);
  const bool isInteger = isa_and_present<IntegerType>(type);
  const bool isString = isa_and_present<LLVM::LLVMPointerType>(type);
  if (StringRef("diuxX").contains(conversion.back()) &&
      llvm::is_contained({"", "l", "ll"}, length))
    return {"an integer", isInteger};
  if (body == "f" || body == "F" || isOnlyForCpu(conversion))
    return {"a float, half or bfloat16", isa_and_present<FloatType>(type)};
  if (body == "s")
    return {"a string", isString};
  if (body == "p")
    return {"a pointer", isInteger || isString};
  return {};
}

static LogicalResult verifyFormat(Operation *op, StringRef format) {
  const unsigned given = op->getNumOperands();
  unsigned used = 0;
  while (format.contains('%')) {
    format = format.drop_front(format.find('%'));
    const StringRef conversion = takeConversion(format);
    if (conversion == "%%")
      continue;
    const auto [wanted, matches] = match(
        conversion, used < given ? op->getOperand(used).getType() : Type());
    if (wanted.empty())
      return emitBuiltinError(op)
             << "has no conversion '" << conversion.rtrim().str()
             << "'; the device has %d %i %u %x %X %f %F %s %p and %%, and the "
                "CPU also %e %E %g %G %a and %A, all without flags, widths or "
                "precisions";
    if (++used > given)
      return emitBuiltinError(op)
             << "has no value for '" << conversion.str() << "'";
    if (!matches)
      return emitBuiltinError(op)
             << "needs " << wanted << " for '" << conversion.str()
             << "', which value " << used << " is not";
  }
  if (used < given)
    return emitBuiltinError(op) << "has no conversion for value " << used + 1;
  return success();
}

LogicalResult PrintfOp::verify() { return verifyFormat(*this, getFormat()); }

LogicalResult FailAssertionOp::verify() {
  return verifyFormat(*this, getFormat());
}

Accesses DumpTensorOp::getAccesses() {
  return {Access::bytes(getTensorMutable(), Effect::Read,
                        operandSize(getDumpSizeMutable()) *
                            getElementBytes(getTensor()))};
}

Accesses SpoilOp::getAccesses() {
  return {Access::bytes(getTensorMutable(), Effect::Write,
                        operandSize(getBytesMutable()))};
}

#define GET_OP_CLASSES
#include "dialect/IR/DebugOps.cpp.inc"

void asc::registerDebugOps(AscDialect &dialect) {
  dialect.addOpGroup<
#define GET_OP_LIST
#include "dialect/IR/DebugOps.cpp.inc"
      >();
}
