//===- template_argument.h - ASCENDC_TPL_ARGS_DECL and its kin ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_ASCENDC_HOST_API_TILING_TEMPLATE_ARGUMENT_H
#define ASC_ASCENDC_ASCENDC_HOST_API_TILING_TEMPLATE_ARGUMENT_H

#include "../../../layer/template_key.h"

#endif // ASC_ASCENDC_ASCENDC_HOST_API_TILING_TEMPLATE_ARGUMENT_H
