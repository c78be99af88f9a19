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

/// Cuts a pool from `parent`, or lays it over `shared`. Returns its handle.
int64_t asc_rt_init_pool(Core *core, Site site, int64_t parent, int64_t shared,
                         int64_t bytes, int64_t buffers, const char *name,
                         int64_t position);
void asc_rt_reset_pool(Core *core, Site site, int64_t pool);
void asc_rt_destroy_pool(Core *core, Site site, int64_t pool);
/// As `asc_rt_init_buffer`, from a pool.
void asc_rt_init_pool_buffer(Core *core, Site site, int64_t pool, int64_t bytes,
                             const char *name, int64_t position,
                             int64_t *results);
/// As `asc_rt_init_queue`, from a pool.
int64_t asc_rt_init_pool_queue(Core *core, Site site, int64_t pool,
                               int64_t count, int64_t bytes, int64_t depth,
                               const char *name, int64_t source,
                               int64_t target);
/// Moves the buffer at `index` of a new queue to `bytes` from `offset`.
void asc_rt_place_buffer(Core *core, Site site, int64_t queue, int64_t index,
                         int64_t offset, int64_t bytes);

void asc_rt_deque_in_place(Core *core, Site site, int64_t queue,
                           int64_t allocation);
void asc_rt_enque_between(Core *core, Site site, int64_t queue,
                          int64_t allocation, int64_t source, int64_t target);
/// Results: UB offset, bytes, allocation id.
void asc_rt_deque_between(Core *core, Site site, int64_t queue, int64_t source,
                          int64_t target, int64_t *results);

void asc_rt_set_user_tag(Core *core, Site site, int64_t allocation,
                         int64_t offset, int64_t tag);
int64_t asc_rt_get_user_tag(Core *core, Site site, int64_t allocation,
                            int64_t offset);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_BUFFERS_H
