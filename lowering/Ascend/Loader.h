//===- Loader.h - What the vendor's loader needs to know ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_ASCEND_LOADER_H
#define ASC_LOWERING_ASCEND_LOADER_H

#include "lowering/Ascend/Emit.h"

namespace mlir::asc::ascend {

/// Defined where a kernel's function is itself the entry that the loader
/// starts. A build of the vendor's generates an entry around the function, with
/// symbols and records of its own.
inline constexpr StringLiteral kForLoaderMacro = "ASC_EMIT_FOR_LOADER";

/// The kernel's `KERNEL_TYPE_`, which only a build of the vendor's reads.
StringRef getTaskType(const Entry &entry);

/// The kernel's definition up to its opening brace, with the records that tell
/// the loader its kinds of core and their ratio.
std::string printHead(const Entry &entry, StringRef parameters);

} // namespace mlir::asc::ascend

#endif // ASC_LOWERING_ASCEND_LOADER_H
