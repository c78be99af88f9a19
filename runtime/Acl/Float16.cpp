//===- Float16.cpp - Half precision for host code -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ascendc/acl/acl_base.h"

float aclFloat16ToFloat(aclFloat16 value) {
  return __builtin_bit_cast(_Float16, value);
}

aclFloat16 aclFloatToFloat16(float value) {
  return __builtin_bit_cast(aclFloat16, static_cast<_Float16>(value));
}
