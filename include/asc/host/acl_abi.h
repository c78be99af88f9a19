//===- acl_abi.h - Where Ascend C's launches and the runtime meet ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rules of abi.h hold here too. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_ACL_ABI_H
#define ASC_HOST_ACL_ABI_H

#include "abi.h"

namespace asc_abi {
extern "C" {

/// What `kernel<<<blocks, ..., stream>>>(...)` does; a null `stream` is the
/// default one. A failure is printed, and returned by the next acl call that
/// waits for the stream.
void asc_rt_acl_launch(void *stream, Stub stub, int64_t blocks,
                       const Argument *arguments, size_t count) noexcept;

/// The tiling key of the launches from now on. It is 0 at first.
void asc_rt_set_tiling_key(uint64_t key) noexcept;

} // extern "C"
} // namespace asc_abi

#endif // ASC_HOST_ACL_ABI_H
