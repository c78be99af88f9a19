//===- matmul_intf.h - Forwards to Matmul ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_ADV_API_MATMUL_MATMUL_INTF_H
#define ASC_ASCENDC_ADV_API_MATMUL_MATMUL_INTF_H

#include "../../lib/matmul_intf.h"

#endif // ASC_ASCENDC_ADV_API_MATMUL_MATMUL_INTF_H
