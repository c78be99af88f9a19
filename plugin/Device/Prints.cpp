//===- Prints.cpp - Calls of printf into builtins -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/DeviceUtils.h"
#include "plugin/Device/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace asc_plugin;
using namespace llvm;

/// How `asc::detail::printFormatted` mangles; asc/print.h explains it.
static constexpr StringLiteral kPrintSymbol =
    "_ZN3asc6detail14printFormattedEPKcS2_S2_z";

namespace {

/// A call of `asc::printf`, of `ASC_ASSERT`, or of C's `printf` or `puts`.
struct Print {
  CallInst *call;
  /// The text of the condition that has failed, or null.
  Value *condition = nullptr;
  Value *format = nullptr;
  SmallVector<Value *> values;
  /// The `asc::detail::printKind` of each value. C's functions have none.
  std::optional<StringRef> kinds;
};

} // namespace

void asc_plugin::hidePrintBody(Module &module) {
  if (Function *function = module.getFunction(kPrintSymbol)) {
    function->deleteBody();
    function->setComdat(nullptr);
  }
}

static std::optional<Print> matchPrint(Instruction &instruction) {
  auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isDeclaration() || call->arg_empty() ||
      !call->getType()->isIntegerTy())
    return std::nullopt;

  Print print;
  print.call = call;
  Value *first = call->getArgOperand(0);
  if (callee->getName() == kPrintSymbol) {
    print.condition = isa<ConstantPointerNull>(first) ? nullptr : first;
    getConstantStringInfo(call->getArgOperand(1), print.kinds.emplace());
    print.format = call->getArgOperand(2);
    append_range(print.values, drop_begin(call->args(), 3));
  } else if (callee->getName() == "printf") {
    print.format = first;
    append_range(print.values, drop_begin(call->args()));
  } else if (callee->getName() == "puts") {
    print.format = IRBuilder<>(call).CreateGlobalString("%s\n");
    print.values.push_back(first);
  } else {
    return std::nullopt;
  }
  return print;
}

/// Whether a `double` was a `float` before it was passed, or could have been.
static bool isPromotedFloat(const Value *value) {
  const auto *constant = dyn_cast<ConstantFP>(value);
  return isa<FPExtInst>(value) ||
         (constant &&
          ConstantFP::isValueValidForType(Type::getFloatTy(value->getContext()),
                                          constant->getValueAPF()));
}

/// The kinds of the values of C's `printf`. Only the format tells which of its
/// integers are signed.
static std::string guessKinds(ArrayRef<Value *> values, StringRef format) {
  std::string kinds;
  for (const Value *value : values) {
    do
      format = format.split('%').second;
    while (format.consume_front("%"));
    const StringRef letter = format.ltrim('l').take_front();
    const Type *type = value->getType();
    if (type->isPointerTy())
      kinds += 's';
    else if (type->isIntegerTy() && type->getIntegerBitWidth() <= 64)
      kinds += letter == "d" || letter == "i" ? 'i' : 'u';
    else
      kinds += type->is16bitFPTy() || isPromotedFloat(value) ? 'f' : '?';
  }
  return kinds;
}

/// `value` as `asc.printf` takes it: an i64, a float or a string.
static Value *widen(IRBuilder<> &builder, Value *value, char kind) {
  if (kind == 's')
    return value;
  if (kind == 'f')
    return builder.CreateFPCast(value, builder.getFloatTy());
  if (value->getType()->isPointerTy())
    return builder.CreatePtrToInt(value, builder.getInt64Ty());
  return builder.CreateIntCast(value, builder.getInt64Ty(), kind == 'i');
}

/// Returns false if the device cannot print one of the values.
static bool emitPrint(IRBuilder<> &builder, const Print &print,
                      StringRef format) {
  const std::string kinds =
      print.kinds ? print.kinds->str() : guessKinds(print.values, format);
  if (is_contained(kinds, '?') || kinds.size() != print.values.size())
    return false;
  SmallVector<Value *> arguments;
  for (const auto [value, kind] : zip_equal(print.values, kinds))
    arguments.push_back(widen(builder, value, kind));
  const auto addAttribute = [&](StringRef name, Value *text) {
    arguments.push_back(callBuiltin(builder, builder.getPtrTy(), "attr",
                                    {builder.CreateGlobalString(name), text}));
  };
  addAttribute("format", builder.CreateGlobalString(format));
  if (print.condition)
    addAttribute("condition", print.condition);
  callBuiltin(builder, builder.getVoidTy(),
              print.condition ? "fail_assertion" : "printf", arguments);
  return true;
}

/// What `format` may be, through `?:` and branches.
static SmallVector<Value *> getAlternatives(Value *format) {
  SmallSetVector<Value *, 4> values;
  values.insert(format);
  SmallVector<Value *> leaves;
  for (size_t next = 0; next < values.size(); ++next) {
    if (auto *select = dyn_cast<SelectInst>(values[next]))
      values.insert_range(drop_begin(select->operand_values()));
    else if (auto *phi = dyn_cast<PHINode>(values[next]))
      values.insert_range(phi->operand_values());
    else
      leaves.push_back(values[next]);
  }
  return leaves;
}

/// Puts a builtin before the call for each format that it may have. Returns why
/// that cannot be done, or nothing.
static StringRef expand(const Print &print) {
  const SmallVector<Value *> formats = getAlternatives(print.format);
  IRBuilder<> builder(print.call);
  Instruction *otherwise = print.call;
  for (Value *format : formats) {
    StringRef text;
    if (!getConstantStringInfo(format, text))
      return "the format of 'printf' must be a string literal; print other "
             "strings with '%s'";
    Instruction *place = otherwise;
    builder.SetInsertPoint(place);
    if (format != formats.back())
      SplitBlockAndInsertIfThenElse(builder.CreateICmpEQ(print.format, format),
                                    otherwise, &place, &otherwise);
    builder.SetInsertPoint(place);
    builder.SetCurrentDebugLocation(print.call->getDebugLoc());
    if (!emitPrint(builder, print, text))
      return "a kernel can print only integers, pointers, 'float', 'half' and "
             "'bfloat16'; cast a 'double' to 'float'";
  }
  return "";
}

bool asc_plugin::replacePrints(Function &entry, bool isOutputOn,
                               const Kernel &kernel, Reporter &reporter) {
  SmallVector<Print, 0> prints;
  for (Instruction &instruction : instructions(entry))
    if (std::optional<Print> print = matchPrint(instruction))
      prints.push_back(std::move(*print));

  bool isValid = true;
  for (const Print &print : prints) {
    const StringRef problem = isOutputOn ? expand(print) : "";
    if (!problem.empty())
      reporter.report(Severity::Error, getFrames(*print.call, kernel), problem);
    isValid &= problem.empty();
  }
  // Only now, as one call may print the result of another.
  for (const Print &print : prints) {
    print.call->replaceAllUsesWith(
        Constant::getNullValue(print.call->getType()));
    print.call->eraseFromParent();
  }
  return isValid;
}
