//===- reduce_pattern.h - Which axis of two is reduced --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_REDUCE_PATTERN_H
#define ASC_ASCENDC_LAYER_ADV_REDUCE_PATTERN_H

#include <stdint.h>

namespace AscendC {

/// `R` stands for the axis that is reduced, and `A` for the other.
enum class ReducePattern : uint32_t { AR, RA };

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_REDUCE_PATTERN_H
