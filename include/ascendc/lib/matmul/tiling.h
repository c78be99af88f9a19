//===- tiling.h - Forwards to MatmulConfig --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LIB_MATMUL_TILING_H
#define ASC_ASCENDC_LIB_MATMUL_TILING_H

#include "../../layer/adv/matmul_config.h"

#endif // ASC_ASCENDC_LIB_MATMUL_TILING_H
