//===- platform_ascendc.h - What the chip has -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_TILING_PLATFORM_PLATFORM_ASCENDC_H
#define ASC_ASCENDC_TILING_PLATFORM_PLATFORM_ASCENDC_H

#include "../../layer/host/platform.h"

#endif // ASC_ASCENDC_TILING_PLATFORM_PLATFORM_ASCENDC_H
