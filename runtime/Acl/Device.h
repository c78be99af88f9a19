//===- Device.h - The device of the calling thread ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_ACL_DEVICE_H
#define ASC_RUNTIME_ACL_DEVICE_H

namespace asc_runtime::acl {

/// Fails unless this thread has set a device or a context, which still exists.
void requireDevice();
bool hasDevice();

} // namespace asc_runtime::acl

#endif // ASC_RUNTIME_ACL_DEVICE_H
