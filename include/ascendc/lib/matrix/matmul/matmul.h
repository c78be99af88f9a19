//===- matmul.h - Forwards to MatmulImpl ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LIB_MATRIX_MATMUL_MATMUL_H
#define ASC_ASCENDC_LIB_MATRIX_MATMUL_MATMUL_H

#include "../../../layer/adv/matmul.h"

#endif // ASC_ASCENDC_LIB_MATRIX_MATMUL_MATMUL_H
