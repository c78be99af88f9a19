//===- TilingKey.cpp - Tells a kernel its launch's key --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "asc/abi/ops.h"

int64_t asc_abi::asc_rt_get_tiling_key(Core *core, Site) {
  return static_cast<int64_t>(
      asc_runtime::CoreState::from(core).getPlan().tilingKey);
}
