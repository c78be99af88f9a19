//===- asc_printf.h - Printing in kernels ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_UTILS_DEBUG_ASC_PRINTF_H
#define ASC_ASCENDC_UTILS_DEBUG_ASC_PRINTF_H

#include "../../layer/debug_functions.h"

#endif // ASC_ASCENDC_UTILS_DEBUG_ASC_PRINTF_H
