//===- GarbageReach.h - Which values and variables may hold garbage -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_CHECK_GARBAGEREACH_H
#define ASC_LOWERING_CPU_CHECK_GARBAGEREACH_H

#include "lowering/CPU/Check/Origins.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::asc::cpu {

/// Whether its results follow from its operands alone.
bool computes(Operation *op);

/// Whether garbage in `use` can spoil the results of an op that computes.
bool passesGarbage(OpOperand &use);

/// The arguments and results of regions that `use` is handed to.
SmallVector<Value, 2> getTargets(OpOperand &use);

/// Follows garbage from where it enters the scalar code of an entry, so that
/// the rest of that code needs no shadows.
class GarbageReach {
public:
  explicit GarbageReach(LLVM::LLVMFuncOp entry);

  bool contains(Value value) const { return values.contains(value); }
  /// Whether `pointer` may lead to a variable that has a shadow.
  bool hasShadow(Value pointer);
  /// Whether `pointer` may lead to global memory.
  bool mayBeGlobal(Value pointer) { return !origins.isPrivate(pointer); }

private:
  /// A variable whose address is only used to access it, or the entry, which
  /// stands for all the others. Null if `pointer` leads to no variable.
  Operation *getStorage(Value pointer);
  void findVariables();
  void findSources(Operation *op);
  void add(ValueRange found);
  void addStorage(Operation *storage);
  void follow(OpOperand &use);

  LLVM::LLVMFuncOp entry;
  Origins origins;
  /// The storage of each pointer that is computed from a variable's address.
  DenseMap<Value, Operation *> variables;
  bool anyEscapes = false;
  /// The loads and copies from each storage.
  DenseMap<Operation *, SmallVector<Operation *>> readers;
  SetVector<Value> values;
  SetVector<Operation *> storages;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_CHECK_GARBAGEREACH_H
