//===- Binary.h - What aclrtc makes and acl loads -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_BINARY_H
#define ASC_RUNTIME_ACL_BINARY_H

#include <string_view>

namespace asc_runtime::acl {

/// A symbol that starts so is a pointer to a kernel, not the kernel itself.
constexpr std::string_view kLoweredPrefix = "asc_lowered_";

/// A shared object is followed by this, so that a binary that is cut short, or
/// is for the device, never reaches the loader.
constexpr std::string_view kBinaryEnd = "asc-clang kernels for the CPU";

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_BINARY_H
