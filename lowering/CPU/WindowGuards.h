//===- WindowGuards.h - Keeps accesses within their allocations -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every write to global memory, and every read but a scalar's, is compared with
// the `asc_abi::Window` of its pointer. Windows.h follows the pointer further
// back, through control flow and variables.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_WINDOWGUARDS_H
#define ASC_LOWERING_CPU_WINDOWGUARDS_H

#include "lowering/CPU/OpEmitter.h"

namespace mlir::asc::cpu {

/// Works on a kernel's entry.
class WindowGuards {
public:
  /// Notes the kernel's own writes through pointers, so it comes before any
  /// instrumentation.
  WindowGuards(ModuleBuilder &module, LLVM::LLVMFuncOp entry);

  /// Guards those writes, after whatever the checker has put before them.
  void guardPointerWrites();

  /// What the function of `op` takes last: a window for each global tensor.
  SmallVector<Value> getWindowInputs(Operation *op);

private:
  Value getWindow(Value pointer);

  ModuleBuilder &module;
  Value core;
  SmallVector<AccessOpInterface> pointerWrites;
  DenseMap<Value, Value> windows;
};

/// Whether an access through `tensor`, an operand of the emitter's op, is
/// within its window.
Expr isInWindow(OpEmitter &emitter, OpOperand &tensor, bool writes,
                Value address, Expr bytes);

/// Guards the accesses of the emitter's op to global memory.
void emitWindowGuards(OpEmitter &emitter);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_WINDOWGUARDS_H
