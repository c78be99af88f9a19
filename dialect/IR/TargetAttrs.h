//===- TargetAttrs.h - What only the Ascend target reads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_TARGETATTRS_H
#define ASC_DIALECT_IR_TARGETATTRS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::asc {

/// On a kernel: `asc_abi::Kernel::signature`.
inline constexpr llvm::StringLiteral kSignatureAttr = "asc.signature";
/// On a parameter that is a struct: its alignment.
inline constexpr llvm::StringLiteral kAlignmentAttr = "asc.alignment";
/// On a kernel: `asc_abi::Image::localBytes`, unless that is 0.
inline constexpr llvm::StringLiteral kLocalBytesAttr = "asc.local_bytes";
/// On an `asc.require`: the device checks it too.
inline constexpr llvm::StringLiteral kOnDeviceAttr = "asc.on_device";
/// On a flag or a barrier: the vendor's Matmul issues it by itself.
inline constexpr llvm::StringLiteral kModelledAttr = "asc.modelled";

} // namespace mlir::asc

#endif // ASC_DIALECT_IR_TARGETATTRS_H
