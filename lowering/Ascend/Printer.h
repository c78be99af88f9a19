//===- Printer.h - A core's function as C++ statements --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_PRINTER_H
#define ASC_LOWERING_ASCEND_PRINTER_H

#include "lowering/Ascend/Signature.h"

namespace mlir::asc::ascend {

/// The statements of `function`, which has only `asc.statement`s and scalar
/// code, `depth` levels in.
FailureOr<std::string> printBody(func::FuncOp function,
                                 const Signature &signature, Names &names,
                                 int depth);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_PRINTER_H
