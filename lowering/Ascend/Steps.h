//===- Steps.h - The steps from a core's function to its source -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_STEPS_H
#define ASC_LOWERING_ASCEND_STEPS_H

#include "lowering/Ascend/Tensors.h"

namespace mlir::asc::ascend {

/// What the steps of `asc-ascend-write-calls` share. They run in the order in
/// which they are declared.
struct Function {
  Function(func::FuncOp op, Names &names) : op(op), names(names) {}

  /// Writes before all that the kernel does, and after what it wrote earlier.
  void addToPrologue(const Code &code);

  func::FuncOp op;
  Names &names;
  /// Whether the source has a `TPipe` called `pipe`.
  bool hasPipe = false;
  /// Whether tensors are the pipe's. If not, it only hands out event ids.
  bool pipeOwnsMemory = false;
  /// Definitions that go before the kernel.
  std::string globals;
  /// The first op after the prologue.
  Operation *start = nullptr;
};

/// Decides whether there is a `TPipe`, and declares it.
LogicalResult startPipe(Function &function);
/// Has the flags that the compiler has inserted take their ids from the pipe.
void allocateEventIds(Function &function);

/// Writes the calls of the pipe, its pools and its queues. The ops that give a
/// buffer stay until `finish`, since views refer to them.
class Buffers {
public:
  Buffers(Function &function, Tensors &tensors);
  ~Buffers();
  LogicalResult write();
  void finish();

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};

LogicalResult writeMatmuls(Function &function, Tensors &tensors,
                           Names &globals);

/// Has a kernel wait for its pipes before it ends, unless its `TPipe` does.
void finishPipes(Function &function);

/// Whether nothing that has an effect can run after `op`.
bool isLast(Operation *op);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_STEPS_H
