//===- Spaces.h - Which memory each pointer points into -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_SPACES_H
#define ASC_LOWERING_ASCEND_SPACES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::asc::ascend {

/// A set. On the device, a pointer's type must say which of the two it is.
enum Space : uint8_t { kNoSpace, kGlobal, kPrivate, kEitherSpace };

/// Follows pointers through control flow, integers and the kernel's own
/// variables. A pointer of no known origin is taken to be into global memory.
class Spaces {
public:
  explicit Spaces(func::FuncOp function);

  /// `kNoSpace` for null, and for pointers into a core's local memories.
  Space get(Value value) const { return spaces.lookup(value); }

  /// The variable that `address` is in, and where if that is constant.
  static std::pair<Value, std::optional<int64_t>> findRoot(Value address);

private:
  /// A pointer that has been stored in a variable, or in any if that is null.
  struct Content {
    Value root;
    std::optional<int64_t> offset;
    Space space;

    bool operator==(const Content &other) const {
      return root == other.root && offset == other.offset &&
             space == other.space;
    }
  };

  void add(Value value, unsigned space);
  void add(ValueRange values, ValueRange sources);
  void store(Value address, unsigned space, bool isAnywhere);
  unsigned load(Value address, bool isAnywhere) const;
  void visit(Operation *op);
  void visitTerminator(Operation *op);

  DenseMap<Value, Space> spaces;
  SmallVector<Content> contents;
  bool hasChanged = false;
  /// Whether all that can be traced has been.
  bool guessesGlobal = false;
};

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_SPACES_H
