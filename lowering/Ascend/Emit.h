//===- Emit.h - From prepared kernels to Ascend C -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_EMIT_H
#define ASC_LOWERING_ASCEND_EMIT_H

#include "container/Container.h"

#include "mlir/IR/BuiltinOps.h"

#include <string>
#include <vector>

namespace mlir::asc::ascend {

/// A kernel in Ascend C, and how to launch it.
struct Entry : asc_container::Kernel {
  /// The `func.func` that it comes from.
  std::string function;
  /// As `asc.kind` has it.
  std::string kind;
  bool prints = false, usesMatmul = false;
  /// Its definition, after the types that only it needs.
  std::string text;
};

/// Plans the memory of raised kernels, and inserts the sync that is missing.
LogicalResult prepare(ModuleOp module);

/// Takes prepared kernels, and leaves them unusable. Reports all that the
/// device compiler cannot take.
FailureOr<std::vector<Entry>> translate(ModuleOp module);

/// A source file that defines `entries`.
std::string printFile(ArrayRef<Entry> entries);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_EMIT_H
