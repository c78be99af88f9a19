//===- cooperate.h - Cores that wait for each other -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All blocks of a kernel that waits must run at once, so it can have no more
// than the chip has cores. A wait that can never end is a fault.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_COOPERATE_H
#define ASC_COOPERATE_H

#include "core.h"
#include "tensor.h"

namespace asc {

/// How much of the scalar unit's data cache to clean.
enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };

/// Which memory's cache lines to clean.
enum class DcciDst : uint64_t {
  CACHELINE_ALL,
  CACHELINE_UB,
  CACHELINE_OUT,
  CACHELINE_ATOMIC,
};

/// Which scalar accesses `data_sync_barrier` waits for.
enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

/// Writes back and drops the 64-byte line of the scalar unit's cache that holds
/// `dst`, or every line. Other cores see a scalar store only after this, and a
/// scalar load sees their writes only after it.
template <class T>
ASC_BUILTIN void data_cache_clean_and_invalid(CacheLine entire_type,
                                              DcciDst dcci_dst,
                                              const GlobalTensor<T> &dst) {
  detail::op("data_cache_clean_and_invalid", dst,
             detail::attr("entire_type", entire_type),
             detail::attr("dcci_dst", dcci_dst));
}

/// The same for the lines of global memory.
template <class T>
ASC_BUILTIN void data_cache_clean_and_invalid(CacheLine entire_type,
                                              const GlobalTensor<T> &dst) {
  data_cache_clean_and_invalid(entire_type, DcciDst::CACHELINE_OUT, dst);
}

/// Stops the scalar unit until its earlier memory accesses are complete.
ASC_BUILTIN void data_sync_barrier(MemDsbT arg0) {
  detail::op("data_sync_barrier", detail::attr("memory", arg0));
}

/// Finishes this core's work, then waits until every core of its kind has come
/// here. With `is_aiv_only` false, which needs a mixed kernel, it waits for the
/// cores of both kinds.
ASC_BUILTIN void sync_all(bool is_aiv_only = true) {
  detail::op("sync_all", detail::attr("is_aiv_only", is_aiv_only));
}

namespace detail {

inline int64_t countPeers() { return get_block_num() * get_task_ratio(); }

inline void meetInSlots(const GlobalTensor<int32_t> &slots,
                        const LocalTensor<int32_t> &scratch, int64_t used,
                        bool byBlock) {
  const int64_t all = byBlock ? get_block_num() : countPeers();
  op("soft_sync_all", slots, scratch, used == 0 ? all : used,
     attr("by_block", byBlock));
}

} // namespace detail

/// The same through memory, for the first `used_cores` vector cores, or all if
/// that is 0. Both workspaces need 32 bytes a core, and `gm_workspace` must
/// start out as zeros. It can be used again.
ASC_BUILTIN void sync_all(const GlobalTensor<int32_t> &gm_workspace,
                          const LocalTensor<int32_t> &ub_workspace,
                          int64_t used_cores = 0, bool is_aiv_only = true) {
  detail::expectConstant(is_aiv_only, "'is_aiv_only'");
  detail::meetInSlots(gm_workspace, ub_workspace, used_cores,
                      /*byBlock=*/false);
}

namespace detail {

inline void useSlot(const char *name, const GlobalTensor<int32_t> &slots,
                    const LocalTensor<int32_t> &scratch, int64_t block,
                    int64_t event, bool isAivOnly) {
  expectConstant(isAivOnly, "'is_aiv_only'");
  const int64_t cores = get_block_num() * (isAivOnly ? 1 : 2);
  require((block >= 0) & (event >= 0),
          "'block_idx' and 'event_id' must not be negative");
  op(name, slots, scratch, cores * event + block);
}

} // namespace detail

/// Waits until the signal `event_id` of the block `block_idx` is clear, then
/// raises it. `gm_workspace` must start out as zeros, with 32 bytes for each
/// block and event; `ub_workspace` needs 32 bytes. With two vector cores a
/// block, `is_aiv_only` must be false, and `block_idx` counts those cores.
ASC_BUILTIN void ib_set(const GlobalTensor<int32_t> &gm_workspace,
                        const LocalTensor<int32_t> &ub_workspace,
                        int64_t block_idx, int64_t event_id,
                        bool is_aiv_only = true) {
  detail::useSlot("ib_set", gm_workspace, ub_workspace, block_idx, event_id,
                  is_aiv_only);
}

/// Waits until `ib_set` has raised that signal, then clears it.
ASC_BUILTIN void ib_wait(const GlobalTensor<int32_t> &gm_workspace,
                         const LocalTensor<int32_t> &ub_workspace,
                         int64_t block_idx, int64_t event_id,
                         bool is_aiv_only = true) {
  detail::useSlot("ib_wait", gm_workspace, ub_workspace, block_idx, event_id,
                  is_aiv_only);
}

/// Reports once this core's earlier work on `pipe` is done. When all cores of
/// a group have reported, a counter `flag_id` (modulo 16) goes up by one. In
/// mode 0 the group is all cores of this kind, and in mode 1 the block's vector
/// cores; each of them counts. In mode 2 it is the block's cores of this kind,
/// and those of the other kind count. Modes 1 and 2 need a mixed kernel.
ASC_BUILTIN void cross_core_set_flag(int64_t flag_id, int64_t mode_id,
                                     PipeID pipe) {
  detail::op("cross_core_set_flag", flag_id, detail::attr("mode_id", mode_id),
             detail::attr("pipe", pipe));
}

/// Waits until the counter `flag_id` is positive, and takes one off. The mode
/// and the pipe have no effect.
ASC_BUILTIN void
cross_core_wait_flag(int64_t flag_id, [[maybe_unused]] int64_t mode_id = 0,
                     [[maybe_unused]] PipeID pipe = PipeID::PIPE_S) {
  detail::op("cross_core_wait_flag", flag_id);
}

/// Prepares the workspaces of `wait_pre_block`, which every block must do.
/// `gm_workspace` needs 32 bytes a block. `ub_workspace` needs 32 more, in
/// which the other two calls count the rounds, so nothing else may write those.
ASC_BUILTIN void
init_determine_compute_workspace(const GlobalTensor<int32_t> &gm_workspace,
                                 const LocalTensor<int32_t> &ub_workspace) {
  detail::op("init_determine_compute_workspace", gm_workspace, ub_workspace,
             detail::countPeers());
}

/// Waits for this block's turn: the block before it has called
/// `notify_next_block`, or for block 0 the last one has ended its last turn.
ASC_BUILTIN void wait_pre_block(const GlobalTensor<int32_t> &gm_workspace,
                                const LocalTensor<int32_t> &ub_workspace) {
  detail::op("wait_pre_block", gm_workspace, ub_workspace,
             detail::countPeers());
}

/// Ends this block's turn.
ASC_BUILTIN void notify_next_block(const GlobalTensor<int32_t> &gm_workspace,
                                   const LocalTensor<int32_t> &ub_workspace) {
  detail::op("notify_next_block", gm_workspace, ub_workspace,
             detail::countPeers());
}

} // namespace asc

#endif // ASC_COOPERATE_H
