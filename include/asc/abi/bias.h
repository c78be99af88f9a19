//===- bias.h - The copy that fills the bias table ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_BIAS_H
#define ASC_ABI_BIAS_H

#include "../abi.h"

namespace asc_abi {
extern "C" {

/// Rows of half become float. The gaps count blocks.
void asc_rt_data_copy_widen(Core *core, Site site, ElementType type,
                            uint8_t *dst, const uint8_t *src, int64_t rows,
                            int64_t rowBytes, int64_t srcGap, int64_t dstGap);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_BIAS_H
