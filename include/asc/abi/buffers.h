//===- buffers.h - Runtime calls for pools, queues and tags ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_BUFFERS_H
#define ASC_ABI_BUFFERS_H

#include "../abi.h"

namespace asc_abi {

/// In place of a pool's handle: the TPipe as a parent, or no pool to share.
inline constexpr int64_t kNoPool = 0;
/// The handle of a pool that has been given no memory.
inline constexpr int64_t kEmptyPool = -1;
/// The most buffers that a pool may have.
inline constexpr int64_t kMaxPoolBuffers = 16;

extern "C" {

/// Moves the buffer at `index` of a new queue to `bytes` from `offset`.
void asc_rt_place_buffer(Core *core, Site site, int64_t queue, int64_t index,
                         int64_t offset, int64_t bytes);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_BUFFERS_H
