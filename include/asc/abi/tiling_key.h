//===- tiling_key.h - Which branch of an operator a launch takes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_TILING_KEY_H
#define ASC_ABI_TILING_KEY_H

#include "../abi.h"

namespace asc_abi {
extern "C" {

/// The key that was set when this kernel was launched.
int64_t asc_rt_get_tiling_key(Core *core, Site site);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_TILING_KEY_H
