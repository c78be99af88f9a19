//===- scratch.h - The runtime's part in finding free UB ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_SCRATCH_H
#define ASC_ABI_SCRATCH_H

#include "../abi.h"

namespace asc_abi {
extern "C" {

/// The UB offset at which the TPipe's buffers end, or 0 without a TPipe.
int64_t asc_rt_pipe_top(Core *core, Site site);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_SCRATCH_H
