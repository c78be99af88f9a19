//===- CheckAttrs.h - How a kernel asks to be checked ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_CHECKATTRS_H
#define ASC_DIALECT_IR_CHECKATTRS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::asc {

/// On a kernel: it tells the checker all that it does.
inline constexpr llvm::StringLiteral kCheckedAttr = "asc.checked";
/// On a kernel: a set of `asc_abi::getExcuseBit`.
inline constexpr llvm::StringLiteral kExcusedAttr = "asc.excused";
/// On a kernel: `asc_abi::kLenient`.
inline constexpr llvm::StringLiteral kLenientAttr = "asc.lenient";
/// On a parameter of a checked kernel: its name in the source.
inline constexpr llvm::StringLiteral kParameterNameAttr = "asc.name";
/// On an op: its global reads may be waiting for another core.
inline constexpr llvm::StringLiteral kPollingAttr = "asc.polling";
/// On an `asc.get_value` or `asc.set_value`: it passes the data cache by.
inline constexpr llvm::StringLiteral kUncachedAttr = "asc.uncached";
/// On an op: the source has a pointer into local memory where it has a tensor.
inline constexpr llvm::StringLiteral kRawPointerAttr = "asc.raw_pointer";
/// On an `asc.require`: it is only for checked kernels, and only at run time.
inline constexpr llvm::StringLiteral kCheckOnlyAttr = "asc.check_only";
/// On an `asc.require`: it matters only if the kernel goes on to use memory.
inline constexpr llvm::StringLiteral kReportKindAttr = "asc.report_kind";
inline constexpr llvm::StringLiteral kWarningAttr = "asc.warning";
inline constexpr llvm::StringLiteral kForLaterOpsAttr = "asc.for_later_ops";

} // namespace mlir::asc

#endif // ASC_DIALECT_IR_CHECKATTRS_H
