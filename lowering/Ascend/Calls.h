//===- Calls.h - Builtins as calls of Ascend C ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_CALLS_H
#define ASC_LOWERING_ASCEND_CALLS_H

#include "lowering/Ascend/Tensors.h"

#include <functional>

namespace mlir::asc::ascend {

/// The operand of the builtin `op` that its record calls `name`, or null.
Value findOperand(Operation *op, StringRef name);

/// Writes what stands for one op, before it.
class Call : public Writer {
public:
  Call(Operation *op, Tensors &tensors)
      : Writer(op), op(op), tensors(tensors) {}

  /// The operand that ODS calls `name`, or null.
  Value find(StringRef name) const;
  Expr get(StringRef name) { return of(find(name)); }
  int64_t getAttr(StringRef name) const;

  /// As `ascend::format`, but `$name` is that operand or integer attribute, and
  /// `$T` the element type of the first tensor. `${name:a|b}` is `a` if that
  /// attribute is 0, and `b` if it is 1.
  template <class... Arguments>
  Code format(StringRef pattern, const Arguments &...arguments) {
    return expand(pattern, {Code(arguments)...});
  }
  template <class... Arguments>
  void write(StringRef pattern, const Arguments &...arguments) {
    declare({}, format(pattern, arguments...));
  }
  /// Makes what `pattern` gives the op's result.
  template <class... Arguments>
  void yield(StringRef pattern, const Arguments &...arguments) {
    replace(evaluate(getType(), format(pattern, arguments...)));
  }
  void replace(Value result) { op->getResult(0).replaceAllUsesWith(result); }
  Type getType() const { return op->getResult(0).getType(); }

  Code getView(Value tensor, StringRef element = "") {
    return tensors.getView(*this, tensor, element);
  }
  /// The low bits of `bits`, as a scalar of the first tensor's type.
  Code fromBits(Value bits);
  void fail(const Twine &message);

  Operation *op;
  Tensors &tensors;
  /// What `$T` and every tensor's elements are, if not their own type.
  std::string element;
  /// Whether `$name` is a `Tensors::getSizedView`.
  bool passesSizes = false;
  bool hasFailed = false;

private:
  Code expand(StringRef pattern, ArrayRef<Code> arguments);
  Code resolve(StringRef name);
  Value getFirstTensor() const;
};

/// How to write each op whose record does not say so itself.
class CallTable {
public:
  using Handler = std::function<void(Call &)>;

  static const CallTable &get();
  const Handler *find(OperationName name) const;

  template <class... Ops>
  void add(const Handler &handler) {
    ((handlers[TypeID::get<Ops>()] = handler), ...);
  }
  /// For ops that the device has no need of.
  template <class... Ops>
  void drop() {
    add<Ops...>([](Call &) {});
  }

private:
  DenseMap<TypeID, Handler> handlers;
};

void addVectorCalls(CallTable &table);
void addReorderCalls(CallTable &table);
void addCopyCalls(CallTable &table);
void addCubeCalls(CallTable &table);
void addCoreCalls(CallTable &table);

/// For an op with the trait `PlainVectorCall`.
void writePlainVectorCall(Call &call);

/// Has `body` write copies to global memory under the op's `atomic_op`.
void writeAtomically(Call &call, function_ref<void()> body);

/// The lanes of a vector op.
struct Lanes {
  /// Null unless it has an `asc.count`.
  Value count;
  Code mask;
  Value times;
  /// For each operand.
  SmallVector<Code> blockStrides, repeatStrides;
};

/// Has `body` write a vector op in its mask mode. Between ops, the mode is
/// normal and MASK is of no account.
void writeWithLanes(Call &call, function_ref<void(Lanes &)> body);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_CALLS_H
