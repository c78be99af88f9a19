//===- data_type.h - The element types that tilings name ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_HOST_DATA_TYPE_H
#define ASC_HOST_DATA_TYPE_H

#include <stdint.h>

namespace asc::host {

/// The cube takes the floating-point types but double, and DT_INT4, DT_INT8 and
/// DT_INT32.
enum class DataType : int32_t {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_STRING,
  DT_DUAL_SUB_INT8,
  DT_DUAL_SUB_UINT8,
  DT_COMPLEX64,
  DT_COMPLEX128,
  DT_QINT8,
  DT_QINT16,
  DT_QINT32,
  DT_QUINT8,
  DT_QUINT16,
  DT_RESOURCE,
  DT_STRING_REF,
  DT_DUAL,
  DT_VARIANT,
  DT_BF16,
  DT_UNDEFINED,
  DT_INT4,
  DT_UINT1,
  DT_INT2,
  DT_UINT2,
  DT_BFLOAT16,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX,
};

} // namespace asc::host

#endif // ASC_HOST_DATA_TYPE_H
