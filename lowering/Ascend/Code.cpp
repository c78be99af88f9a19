//===- Code.cpp - Source text with values in it ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Code.h"

#include "dialect/IR/SourceOps.h"
#include "dialect/Transforms/Sync/ScalarCode.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

Code &Code::operator+=(const Code &other) {
  text += other.text;
  inputs.append(other.inputs);
  return *this;
}

Code ascend::substitute(StringRef pattern, ArrayRef<Code> arguments) {
  Code code;
  for (const Code &argument : arguments) {
    assert(pattern.contains("{}") && "too many arguments");
    const auto [before, after] = pattern.split("{}");
    (code += before) += argument;
    pattern = after;
  }
  return code += pattern;
}

Code ascend::join(ArrayRef<Code> items) {
  Code code;
  llvm::interleave(
      items, [&](const Code &item) { code += item; }, [&] { code += ", "; });
  return code;
}

Code ascend::advance(const Code &view, Value index) {
  return isZeroInteger(index) ? view : format("{}[{}]", view, index);
}

Code ascend::asGlobal(Value pointer) {
  Code code = pointer;
  code.text = "{g}";
  return code;
}

std::string ascend::quote(StringRef text) {
  std::string literal = "\"";
  llvm::raw_string_ostream stream(literal);
  for (const unsigned char byte : text) {
    // A question mark could begin a trigraph, and a brace a placeholder.
    if (byte == '"' || byte == '\\' || byte == '?')
      stream << '\\' << byte;
    else if (byte == '\n')
      stream << "\\n";
    else if (byte == '{' || !llvm::isPrint(byte))
      stream << llvm::format("\\%03o", byte);
    else
      stream << byte;
  }
  return literal + '"';
}

std::string ascend::spell(Type type, bool isSigned) {
  if (type.isF16())
    return "half";
  if (type.isBF16())
    return "bfloat16_t";
  if (type.isF32())
    return "float";
  if (type.isInteger(1))
    return "bool";
  const unsigned width = type.isInteger() ? type.getIntOrFloatBitWidth() : 64;
  return (isSigned ? "int" : "uint") +
         std::to_string(std::max(llvm::bit_ceil(width), 8U)) + "_t";
}

Value Writer::declare(Type type, const Code &code, StringRef name) {
  return StatementOp::create(*this, type, getStringAttr(code.text), code.inputs,
                             name.empty() ? nullptr : getStringAttr(name))
      .getResult();
}

Value Writer::evaluate(Type type, const Code &call) {
  return declare(type, format("const {t} {r} = {};", call));
}

Value Writer::express(Type type, const Code &call, bool isSigned) {
  return ExpressionOp::create(*this, type, call.text, call.inputs, isSigned);
}

Value Writer::makeVariable(Operation *function, int64_t initial) {
  return sync::makeVariable(*this, cast<func::FuncOp>(function), initial);
}

Expr Writer::load(Value variable) { return sync::load(*this, variable); }

void Writer::store(Value value, Value variable) {
  LLVM::StoreOp::create(*this, value, variable);
}

void Writer::writeIf(Value condition, function_ref<void()> body) {
  if (const std::optional<int64_t> known = getConstantIntValue(condition))
    return *known ? body() : void();
  auto branch = scf::IfOp::create(*this, condition, /*withElseRegion=*/false);
  const InsertionGuard guard(*this);
  setInsertionPoint(branch.thenYield());
  body();
}

void Writer::writePieces(Value total, int64_t limit,
                         function_ref<void(Expr, Expr)> body) {
  constexpr int64_t kMostUnrolled = 4;
  if (const std::optional<int64_t> known = getConstantIntValue(total);
      known && *known <= kMostUnrolled * limit) {
    for (int64_t start = 0; start < *known; start += limit)
      body(number(start), number(std::min(limit, *known - start)));
    return;
  }
  const Value first = number(0), step = number(limit);
  auto loop = scf::ForOp::create(*this, first, total, step);
  const InsertionGuard guard(*this);
  setInsertionPointToStart(loop.getBody());
  const Expr start = of(loop.getInductionVar());
  body(start,
       limit == 1 ? of(step) : (of(total) - start).apply<arith::MinSIOp>(step));
}

namespace {

/// A constant, and multiples of values. Its arithmetic wraps.
struct Sum {
  void add(Value value, uint64_t factor, int depth = 6);

  uint64_t constant = 0;
  llvm::SmallMapVector<Value, uint64_t, 4> terms;
};

} // namespace

void Sum::add(Value value, uint64_t factor, int depth) {
  if (const std::optional<int64_t> number = getConstantIntValue(value)) {
    constant += factor * *number;
    return;
  }
  Operation *op = depth == 0 ? nullptr : value.getDefiningOp();
  if (isa_and_present<arith::AddIOp, arith::SubIOp>(op)) {
    add(op->getOperand(0), factor, depth - 1);
    return add(op->getOperand(1), isa<arith::AddIOp>(op) ? factor : -factor,
               depth - 1);
  }
  if (isa_and_present<arith::MulIOp, arith::ShLIOp>(op))
    if (const auto number = getConstantIntValue(op->getOperand(1)))
      return add(op->getOperand(0),
                 isa<arith::MulIOp>(op) ? factor * *number
                                        : factor << (*number & 63),
                 depth - 1);
  if ((terms[value] += factor) == 0)
    terms.erase(value);
}

Value ascend::divideExactly(Writer &writer, Value value, int64_t divisor,
                            Value subtrahend) {
  if (divisor == 1 && !subtrahend)
    return value;
  Sum sum;
  sum.add(value, 1);
  if (subtrahend)
    sum.add(subtrahend, -1);
  const auto divides = [&](int64_t number) { return number % divisor == 0; };
  if (!divides(static_cast<int64_t>(sum.constant)) ||
      !llvm::all_of(llvm::make_second_range(sum.terms), divides))
    return {};
  Expr quotient = writer.number(0);
  for (const auto &[term, factor] : sum.terms)
    quotient =
        quotient + writer.of(term) * (static_cast<int64_t>(factor) / divisor);
  return quotient + (static_cast<int64_t>(sum.constant) / divisor);
}

Value ascend::divide(Writer &writer, Value value, int64_t divisor) {
  const Value exact = divideExactly(writer, value, divisor);
  return exact ? exact : Value(writer.of(value) / divisor);
}

std::optional<int64_t> ascend::findConstantSum(Value a, Value b) {
  Sum sum;
  sum.add(a, 1);
  sum.add(b, 1);
  return sum.terms.empty() ? std::optional(static_cast<int64_t>(sum.constant))
                           : std::nullopt;
}
