//===- Origins.h - Which argument a pointer comes from --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_CHECK_ORIGINS_H
#define ASC_LOWERING_CPU_CHECK_ORIGINS_H

#include "mlir/IR/Value.h"

namespace mlir::asc::cpu {

/// Follows pointers back through arithmetic, branches and loops. It works on an
/// entry in which the ops that stand for parameters have `kParameterNameAttr`.
class Origins {
public:
  struct Argument {
    /// Null if it is not known.
    Value pointer;
    StringRef name;
  };

  /// The argument, or field of one, that `pointer` was computed from.
  Argument findArgument(Value pointer);
  /// Whether it surely points to a variable, a constant or the arguments.
  bool isPrivate(Value pointer);

private:
  /// The one value that `pointer` can be derived from, or null.
  Value findRoot(Value pointer);

  DenseMap<Value, Value> roots;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_CHECK_ORIGINS_H
