//===- Code.h - Source text with values in it -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_CODE_H
#define ASC_LOWERING_ASCEND_CODE_H

#include "dialect/Utils/Expr.h"

#include <string>

namespace mlir::asc::ascend {

/// The `text` and the `inputs` of an `asc.statement`.
struct Code {
  Code() = default;
  Code(const char *text) : text(text) {}
  Code(StringRef text) : text(text) {}
  Code(std::string text) : text(std::move(text)) {}
  Code(Value value) : text("{}"), inputs{value} {}
  Code(const Expr &value) : Code(Value(value)) {}
  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  Code(T number)
      : text(!std::is_same_v<T, bool> ? std::to_string(number)
             : number                 ? "true"
                                      : "false") {}

  Code &operator+=(const Code &other);
  bool empty() const { return text.empty(); }

  std::string text;
  SmallVector<Value, 4> inputs;
};

/// Puts the next of `arguments` in the place of each `{}`.
Code substitute(StringRef pattern, ArrayRef<Code> arguments);

template <class... Arguments>
Code format(StringRef pattern, const Arguments &...arguments) {
  return substitute(pattern, {Code(arguments)...});
}

/// With commas between them.
Code join(ArrayRef<Code> items);
/// The tensor `view` from its element `index` on.
Code advance(const Code &view, Value index);
/// `pointer` as one into global memory.
Code asGlobal(Value pointer);
/// A string literal with the bytes of `text`. It has no placeholder.
std::string quote(StringRef text);

/// The type of a scalar. Integers grow to the next width that C++ has.
std::string spell(Type type, bool isSigned = false);

/// Builds pieces of source.
class Writer : public ImplicitLocOpBuilder {
public:
  explicit Writer(Operation *before)
      : ImplicitLocOpBuilder(before->getLoc(), before) {}

  template <class... Arguments>
  void write(StringRef pattern, const Arguments &...arguments) {
    declare({}, format(pattern, arguments...));
  }
  /// A statement that declares `{r}`.
  Value declare(Type type, const Code &code, StringRef name = "");
  /// The scalar that `call` gives.
  Value evaluate(Type type, const Code &call);
  /// The same, if the call has no effect.
  Value express(Type type, const Code &call, bool isSigned = false);

  Expr of(Value value) { return {*this, value}; }
  Expr number(int64_t value) {
    return Expr::constant(*this, getI64Type(), value);
  }
  /// An integer variable of `function`, as its address.
  Value makeVariable(Operation *function, int64_t initial);
  Expr load(Value variable);
  void store(Value value, Value variable);

  /// Has `body` write what happens if `condition` holds.
  void writeIf(Value condition, function_ref<void()> body);
  /// Has `body` write a call for each piece of `total` items, where one call
  /// can take only `limit`.
  void writePieces(Value total, int64_t limit,
                   function_ref<void(Expr start, Expr count)> body);
};

/// `value / divisor` if its form shows that to be exact, else null.
Value divideExactly(Writer &writer, Value value, int64_t divisor,
                    Value subtrahend = {});
/// The same, or else a division.
Value divide(Writer &writer, Value value, int64_t divisor);
/// `a + b`, if it is the same on every run.
std::optional<int64_t> findConstantSum(Value a, Value b);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_CODE_H
