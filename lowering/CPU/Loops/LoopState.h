//===- LoopState.h - What a loop's course depends on ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_LOOPS_LOOPSTATE_H
#define ASC_LOWERING_CPU_LOOPS_LOOPSTATE_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace mlir::asc::cpu {

/// Whether `instruction` is a call that does an op's work. The guards of a
/// scalar access are not, and nor is a fault.
bool isWorkingCall(const llvm::Instruction &instruction);

/// Whether `loop` counts its way through memory and calls nothing. The size of
/// that memory bounds its turns, and LLVM may vectorise it.
bool onlyWalksMemory(const llvm::Loop &loop);

/// The variable on the stack that `pointer` is known to point into, or null.
llvm::AllocaInst *findVariable(llvm::Value *pointer);

/// What a loop carries from turn to turn, as far as its branches and effects
/// depend on it. If that and all memory repeat, so does the loop, for ever. A
/// count of turns that is used only afterwards is no part of it.
class LoopState {
public:
  struct Scalar {
    llvm::PHINode *phi;
    /// If not null, only the remainder by this matters.
    llvm::Value *modulus;
  };

  explicit LoopState(const llvm::Loop &loop);

  /// False if a part of it counts, or is of a type that cannot be hashed.
  bool mayRepeat() const { return repeatable; }
  llvm::ArrayRef<Scalar> getScalars() const { return scalars; }
  /// The variables on the stack that it may write.
  llvm::ArrayRef<llvm::AllocaInst *> getVariables() const {
    return variables.getArrayRef();
  }

private:
  void addVariables(llvm::Instruction &effect);

  bool repeatable = true;
  llvm::SmallVector<Scalar> scalars;
  llvm::SetVector<llvm::AllocaInst *> variables;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_LOOPS_LOOPSTATE_H
