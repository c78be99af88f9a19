//===- Helpers.h - What emitted files define for themselves ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_HELPERS_H
#define ASC_LOWERING_ASCEND_HELPERS_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::asc::ascend {

/// The namespace `asc_emit`, with just what `source` uses of it.
std::string printHelpers(StringRef source);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_HELPERS_H
