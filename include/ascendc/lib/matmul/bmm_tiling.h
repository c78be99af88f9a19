//===- bmm_tiling.h - Forwards to Matmul's tilings ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LIB_MATMUL_BMM_TILING_H
#define ASC_ASCENDC_LIB_MATMUL_BMM_TILING_H

#include "../../layer/host/matmul_tiling.h"

#endif // ASC_ASCENDC_LIB_MATMUL_BMM_TILING_H
