//===- Instrument.h - Makes a kernel tell the checker ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_CHECK_INSTRUMENT_H
#define ASC_LOWERING_CPU_CHECK_INSTRUMENT_H

#include "lowering/CPU/Check/Origins.h"
#include "lowering/CPU/OpEmitter.h"

namespace mlir::asc::cpu {

/// Whether `op` is in the entry of a checked kernel.
bool isChecked(Operation *op);

/// The `asc_abi::Site` of the builder's location, with its frames. In a checked
/// kernel every site that may get into a report must be one of these.
Value getCheckedSite(ModuleBuilder &module, ImplicitLocOpBuilder &builder);

/// Works on an entry that has its kernel's attributes.
class Instrumenter {
public:
  Instrumenter(ModuleBuilder &module, LLVM::LLVMFuncOp entry)
      : module(module), entry(entry) {}

  /// Adds the calls at the start, and for sync ops, lifetimes and pointers.
  void run();

  /// What the function of `op` takes after `getInputs(op)`: for each tensor its
  /// size and origin, and for a global one the argument's name.
  SmallVector<Value> getViewInputs(ImplicitLocOpBuilder &builder,
                                   Operation *op);

private:
  void call(ImplicitLocOpBuilder &builder, StringRef name,
            ArrayRef<Expr::Operand> arguments);
  std::array<Value, 2> getArgument(ImplicitLocOpBuilder &builder,
                                   Value pointer);
  void instrumentPointers(ImplicitLocOpBuilder &builder, AccessOpInterface op);
  void instrument(Operation *op);

  ModuleBuilder &module;
  LLVM::LLVMFuncOp entry;
  Origins origins;
};

/// Checks the arguments of the emitter's op, and describes its accesses to the
/// runtime. `inputs` are its function's parameters after the site.
void emitChecks(OpEmitter &emitter, ValueRange inputs);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_CHECK_INSTRUMENT_H
