//===- Scratch.cpp - Finds the free part of UB ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "asc/abi/ops.h"

int64_t asc_abi::asc_rt_pipe_top(Core *core, Site) {
  return asc_runtime::CoreState::from(core).pipe.getTop();
}
