//===- matmul_tilingdata.h - Forwards to TCubeTiling ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LIB_MATMUL_MATMUL_TILINGDATA_H
#define ASC_ASCENDC_LIB_MATMUL_MATMUL_TILINGDATA_H

#include "../../layer/host/cube_tiling.h"

#endif // ASC_ASCENDC_LIB_MATMUL_MATMUL_TILINGDATA_H
