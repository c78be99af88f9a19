//===- cooperate.h - The runtime's side of waiting ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only an image that has `cooperates` set may call these.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_COOPERATE_H
#define ASC_ABI_COOPERATE_H

#include "../abi.h"

namespace asc_abi {
extern "C" {

void asc_rt_sync_all(Core *core, Site site, int64_t isAivOnly);
void asc_rt_cross_core_set_flag(Core *core, Site site, int64_t flag,
                                int64_t mode, int64_t pipe);
void asc_rt_cross_core_wait_flag(Core *core, Site site, int64_t flag);

// `slots` has a block of 32 bytes for each core or signal.

void asc_rt_soft_sync_all(Core *core, Site site, ElementType type,
                          int32_t *slots, int32_t *scratch, int64_t cores,
                          int64_t byBlock);
void asc_rt_ib_set(Core *core, Site site, ElementType type, int32_t *slots,
                   int32_t *scratch, int64_t slot);
void asc_rt_ib_wait(Core *core, Site site, ElementType type, int32_t *slots,
                    int32_t *scratch, int64_t slot);
void asc_rt_init_determine_compute_workspace(Core *core, Site site,
                                             ElementType type, int32_t *slots,
                                             int32_t *scratch, int64_t cores);
void asc_rt_wait_pre_block(Core *core, Site site, ElementType type,
                           int32_t *slots, int32_t *scratch, int64_t cores);
void asc_rt_notify_next_block(Core *core, Site site, ElementType type,
                              int32_t *slots, int32_t *scratch, int64_t cores);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_COOPERATE_H
