//===- Expressions.h - Values as C++ expressions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_EXPRESSIONS_H
#define ASC_LOWERING_ASCEND_EXPRESSIONS_H

#include "lowering/Ascend/Signature.h"
#include "lowering/Ascend/Spaces.h"

namespace mlir::asc::ascend {

/// Integers are unsigned, so that they wrap as in the IR, unless a value was
/// born signed. A pointer points to bytes, or is an integer if its space is
/// not known.
class Expressions {
public:
  /// As in C++, the lowest binds tightest.
  enum Precedence : uint8_t {
    kPrimary,
    kUnary,
    kProduct,
    kSum,
    kShift,
    kComparison,
    kBitwise,
    kLogical,
    kConditional,
  };

  struct Text {
    std::string code;
    Precedence precedence = kPrimary;
    bool isSigned = false;
  };

  Expressions(func::FuncOp function, const Signature &signature);

  /// Whether `op` is printed where its result is used.
  bool isInlined(Operation *op) const { return inlined.contains(op); }
  /// Whether the text of `value` mentions the variable `variable`.
  bool reads(Value value, Value variable) const;
  void setName(Value value, std::string name, bool isSigned = false) {
    names[value] = {std::move(name), kPrimary, isSigned};
  }
  void setAlias(Value value, Value other) { aliases[value] = other; }
  /// Says that `address` is that of the plain variable `name`.
  void setVariable(Value address, std::string name) {
    variables[address] = std::move(name);
  }
  /// The type of what an `llvm.alloca` holds, if it can be a plain variable.
  static Type findScalarType(Operation *alloca);

  /// The type of a variable for `value`, to be followed by its name.
  std::string getType(Value value, bool isSigned = false) const;
  Text get(Value value);
  /// The value of `op`, whether or not it has a name.
  Text compute(Operation *op);
  /// `value`, to be assigned to the variable `target`.
  std::string getFor(Value value, Value target);
  std::string getNegated(Value condition);
  Text getInteger(Value value, bool isSigned);
  /// `pointer` with the type of its space, as `user` accesses it.
  std::string getAddress(Value pointer, Operation *user);
  /// What the load or store `user` accesses.
  std::string getPlace(Value address, Type type, Operation *user);
  /// `value`, as memory holds it.
  std::string getStored(Value value);
  /// Puts `inputs` into the text of an `asc.statement` or `asc.expression`.
  std::string fill(StringRef text, ValueRange inputs, Operation *user);

  void fail(Operation *op, const Twine &message);
  bool hasFailed() const { return !reported.empty(); }

private:
  void planInlining(Block &block);
  Value resolve(Value value) const;
  Text getConstant(Value value, Attribute constant, bool isSigned) const;
  Text getPointer(Value pointer, Space space);
  Space getSpace(Value pointer) const;
  Text combine(Operation *op, StringRef symbol, Precedence precedence,
               bool isSigned);
  Text computeInteger(Operation *op);
  Text computeCast(Operation *op);
  Text computeComparison(Operation *op);
  Text computeFloat(Operation *op);
  Text computeSelect(Operation *op);
  Text computePointer(Operation *op);

  const Signature &signature;
  Spaces spaces;
  DenseSet<Operation *> inlined;
  DenseMap<Value, Text> names;
  DenseMap<Value, std::string> variables;
  DenseMap<Value, Value> aliases;
  DenseSet<Location> reported;
};

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_EXPRESSIONS_H
