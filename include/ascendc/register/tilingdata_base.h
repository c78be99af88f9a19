//===- tilingdata_base.h - BEGIN_TILING_DATA_DEF and its kin --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_REGISTER_TILINGDATA_BASE_H
#define ASC_ASCENDC_REGISTER_TILINGDATA_BASE_H

#include "../layer/tiling_struct.h"

#endif // ASC_ASCENDC_REGISTER_TILINGDATA_BASE_H
