//===- data_types.h - The numbers of element types and formats ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An operator's build defines ORIG_DTYPE_X and FORMAT_X as these names. Kernels
// compare them in `#if`, where a name that is no macro is silently 0, and host
// code qualifies them, as in `ge::DT_INT8`, where a number would be an error.
// So each is an enumerator, and a macro that serves in both places.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_DATA_TYPES_H
#define ASC_ASCENDC_LAYER_DATA_TYPES_H

// Its enumerators have the same names, so it must precede the macros.
#include "../../asc/host/data_type.h"

namespace ge {

enum DataType : uint8_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 6,
  DT_UINT16 = 7,
  DT_UINT32 = 8,
  DT_INT64 = 9,
  DT_UINT64 = 10,
  DT_DOUBLE = 11,
  DT_BOOL = 12,
  DT_STRING = 13,
  DT_DUAL_SUB_INT8 = 14,
  DT_DUAL_SUB_UINT8 = 15,
  DT_COMPLEX64 = 16,
  DT_COMPLEX128 = 17,
  DT_QINT8 = 18,
  DT_QINT16 = 19,
  DT_QINT32 = 20,
  DT_QUINT8 = 21,
  DT_QUINT16 = 22,
  DT_RESOURCE = 23,
  DT_STRING_REF = 24,
  DT_DUAL = 25,
  DT_VARIANT = 26,
  DT_BF16 = 27,
  DT_UNDEFINED = 28,
  DT_INT4 = 29,
  DT_UINT1 = 30,
  DT_INT2 = 31,
  DT_UINT2 = 32,
  DT_COMPLEX32 = 33,
  DT_HIFLOAT8 = 34,
  DT_FLOAT8_E5M2 = 35,
  DT_FLOAT8_E4M3FN = 36,
  DT_FLOAT8_E8M0 = 37,
  DT_FLOAT6_E3M2 = 38,
  DT_FLOAT6_E2M3 = 39,
  DT_FLOAT4_E2M1 = 40,
  DT_FLOAT4_E1M2 = 41,
  DT_MAX = 42,
};

enum Format : uint8_t {
  FORMAT_NCHW = 0,
  FORMAT_NHWC = 1,
  FORMAT_ND = 2,
  FORMAT_NC1HWC0 = 3,
  FORMAT_FRACTAL_Z = 4,
  FORMAT_NC1C0HWPAD = 5,
  FORMAT_NHWC1C0 = 6,
  FORMAT_FSR_NCHW = 7,
  FORMAT_FRACTAL_DECONV = 8,
  FORMAT_C1HWNC0 = 9,
  FORMAT_FRACTAL_DECONV_TRANSPOSE = 10,
  FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS = 11,
  FORMAT_NC1HWC0_C04 = 12,
  FORMAT_FRACTAL_Z_C04 = 13,
  FORMAT_CHWN = 14,
  FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS = 15,
  FORMAT_HWCN = 16,
  FORMAT_NC1KHKWHWC0 = 17,
  FORMAT_BN_WEIGHT = 18,
  FORMAT_FILTER_HWCK = 19,
  FORMAT_HASHTABLE_LOOKUP_LOOKUPS = 20,
  FORMAT_HASHTABLE_LOOKUP_KEYS = 21,
  FORMAT_HASHTABLE_LOOKUP_VALUE = 22,
  FORMAT_HASHTABLE_LOOKUP_OUTPUT = 23,
  FORMAT_HASHTABLE_LOOKUP_HITS = 24,
  FORMAT_C1HWNCoC0 = 25,
  FORMAT_MD = 26,
  FORMAT_NDHWC = 27,
  FORMAT_FRACTAL_ZZ = 28,
  FORMAT_FRACTAL_NZ = 29,
  FORMAT_NCDHW = 30,
  FORMAT_DHWCN = 31,
  FORMAT_NDC1HWC0 = 32,
  FORMAT_FRACTAL_Z_3D = 33,
  FORMAT_CN = 34,
  FORMAT_NC = 35,
  FORMAT_DHWNC = 36,
  FORMAT_FRACTAL_Z_3D_TRANSPOSE = 37,
  FORMAT_FRACTAL_ZN_LSTM = 38,
  FORMAT_FRACTAL_Z_G = 39,
  FORMAT_RESERVED = 40,
  FORMAT_ALL = 41,
  FORMAT_NULL = 42,
  FORMAT_ND_RNN_BIAS = 43,
  FORMAT_FRACTAL_ZN_RNN = 44,
  FORMAT_NYUV = 45,
  FORMAT_NYUV_A = 46,
  FORMAT_NCL = 47,
};

} // namespace ge

namespace asc_data_codes {

// Not the enums themselves, since programs have their own of those names.
using ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_INT8, ge::DT_INT32, ge::DT_UINT8,
    ge::DT_INT16, ge::DT_UINT16, ge::DT_UINT32, ge::DT_INT64, ge::DT_UINT64,
    ge::DT_DOUBLE, ge::DT_BOOL, ge::DT_STRING, ge::DT_DUAL_SUB_INT8,
    ge::DT_DUAL_SUB_UINT8, ge::DT_COMPLEX64, ge::DT_COMPLEX128, ge::DT_QINT8,
    ge::DT_QINT16, ge::DT_QINT32, ge::DT_QUINT8, ge::DT_QUINT16,
    ge::DT_RESOURCE, ge::DT_STRING_REF, ge::DT_DUAL, ge::DT_VARIANT,
    ge::DT_BF16, ge::DT_UNDEFINED, ge::DT_INT4, ge::DT_UINT1, ge::DT_INT2,
    ge::DT_UINT2, ge::DT_COMPLEX32, ge::DT_HIFLOAT8, ge::DT_FLOAT8_E5M2,
    ge::DT_FLOAT8_E4M3FN, ge::DT_FLOAT8_E8M0, ge::DT_FLOAT6_E3M2,
    ge::DT_FLOAT6_E2M3, ge::DT_FLOAT4_E2M1, ge::DT_FLOAT4_E1M2, ge::DT_MAX,
    ge::FORMAT_NCHW, ge::FORMAT_NHWC, ge::FORMAT_ND, ge::FORMAT_NC1HWC0,
    ge::FORMAT_FRACTAL_Z, ge::FORMAT_NC1C0HWPAD, ge::FORMAT_NHWC1C0,
    ge::FORMAT_FSR_NCHW, ge::FORMAT_FRACTAL_DECONV, ge::FORMAT_C1HWNC0,
    ge::FORMAT_FRACTAL_DECONV_TRANSPOSE,
    ge::FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS, ge::FORMAT_NC1HWC0_C04,
    ge::FORMAT_FRACTAL_Z_C04, ge::FORMAT_CHWN,
    ge::FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS, ge::FORMAT_HWCN,
    ge::FORMAT_NC1KHKWHWC0, ge::FORMAT_BN_WEIGHT, ge::FORMAT_FILTER_HWCK,
    ge::FORMAT_HASHTABLE_LOOKUP_LOOKUPS, ge::FORMAT_HASHTABLE_LOOKUP_KEYS,
    ge::FORMAT_HASHTABLE_LOOKUP_VALUE, ge::FORMAT_HASHTABLE_LOOKUP_OUTPUT,
    ge::FORMAT_HASHTABLE_LOOKUP_HITS, ge::FORMAT_C1HWNCoC0, ge::FORMAT_MD,
    ge::FORMAT_NDHWC, ge::FORMAT_FRACTAL_ZZ, ge::FORMAT_FRACTAL_NZ,
    ge::FORMAT_NCDHW, ge::FORMAT_DHWCN, ge::FORMAT_NDC1HWC0,
    ge::FORMAT_FRACTAL_Z_3D, ge::FORMAT_CN, ge::FORMAT_NC, ge::FORMAT_DHWNC,
    ge::FORMAT_FRACTAL_Z_3D_TRANSPOSE, ge::FORMAT_FRACTAL_ZN_LSTM,
    ge::FORMAT_FRACTAL_Z_G, ge::FORMAT_RESERVED, ge::FORMAT_ALL,
    ge::FORMAT_NULL, ge::FORMAT_ND_RNN_BIAS, ge::FORMAT_FRACTAL_ZN_RNN,
    ge::FORMAT_NYUV, ge::FORMAT_NYUV_A, ge::FORMAT_NCL;

/// `name + !ascInCode * n` is `name` in C++ and `0 + !0 * n` in `#if`.
inline constexpr struct AscInCode {
  constexpr AscInCode operator!() const { return {}; }
  constexpr AscInCode operator*(int) const { return {}; }

  template <class Code>
  friend constexpr Code operator+(Code code, AscInCode) {
    return code;
  }
} ascInCode;

} // namespace asc_data_codes

using namespace asc_data_codes;
namespace AscendC {
using namespace asc_data_codes;
} // namespace AscendC

// NOLINTBEGIN(bugprone-macro-parentheses): a scope may precede the name.
#define DT_FLOAT DT_FLOAT + !ascInCode * 0
#define DT_FLOAT16 DT_FLOAT16 + !ascInCode * 1
#define DT_INT8 DT_INT8 + !ascInCode * 2
#define DT_INT32 DT_INT32 + !ascInCode * 3
#define DT_UINT8 DT_UINT8 + !ascInCode * 4
#define DT_INT16 DT_INT16 + !ascInCode * 6
#define DT_UINT16 DT_UINT16 + !ascInCode * 7
#define DT_UINT32 DT_UINT32 + !ascInCode * 8
#define DT_INT64 DT_INT64 + !ascInCode * 9
#define DT_UINT64 DT_UINT64 + !ascInCode * 10
#define DT_DOUBLE DT_DOUBLE + !ascInCode * 11
#define DT_BOOL DT_BOOL + !ascInCode * 12
#define DT_STRING DT_STRING + !ascInCode * 13
#define DT_DUAL_SUB_INT8 DT_DUAL_SUB_INT8 + !ascInCode * 14
#define DT_DUAL_SUB_UINT8 DT_DUAL_SUB_UINT8 + !ascInCode * 15
#define DT_COMPLEX64 DT_COMPLEX64 + !ascInCode * 16
#define DT_COMPLEX128 DT_COMPLEX128 + !ascInCode * 17
#define DT_QINT8 DT_QINT8 + !ascInCode * 18
#define DT_QINT16 DT_QINT16 + !ascInCode * 19
#define DT_QINT32 DT_QINT32 + !ascInCode * 20
#define DT_QUINT8 DT_QUINT8 + !ascInCode * 21
#define DT_QUINT16 DT_QUINT16 + !ascInCode * 22
#define DT_RESOURCE DT_RESOURCE + !ascInCode * 23
#define DT_STRING_REF DT_STRING_REF + !ascInCode * 24
#define DT_DUAL DT_DUAL + !ascInCode * 25
#define DT_VARIANT DT_VARIANT + !ascInCode * 26
#define DT_BF16 DT_BF16 + !ascInCode * 27
// DT_UNDEFINED is no macro: many programs have an enumerator of that name.
#define DT_INT4 DT_INT4 + !ascInCode * 29
#define DT_UINT1 DT_UINT1 + !ascInCode * 30
#define DT_INT2 DT_INT2 + !ascInCode * 31
#define DT_UINT2 DT_UINT2 + !ascInCode * 32
#define DT_COMPLEX32 DT_COMPLEX32 + !ascInCode * 33
#define DT_HIFLOAT8 DT_HIFLOAT8 + !ascInCode * 34
#define DT_FLOAT8_E5M2 DT_FLOAT8_E5M2 + !ascInCode * 35
#define DT_FLOAT8_E4M3FN DT_FLOAT8_E4M3FN + !ascInCode * 36
#define DT_FLOAT8_E8M0 DT_FLOAT8_E8M0 + !ascInCode * 37
#define DT_FLOAT6_E3M2 DT_FLOAT6_E3M2 + !ascInCode * 38
#define DT_FLOAT6_E2M3 DT_FLOAT6_E2M3 + !ascInCode * 39
#define DT_FLOAT4_E2M1 DT_FLOAT4_E2M1 + !ascInCode * 40
#define DT_FLOAT4_E1M2 DT_FLOAT4_E1M2 + !ascInCode * 41
#define DT_MAX DT_MAX + !ascInCode * 42
#define FORMAT_NCHW FORMAT_NCHW + !ascInCode * 0
#define FORMAT_NHWC FORMAT_NHWC + !ascInCode * 1
#define FORMAT_ND FORMAT_ND + !ascInCode * 2
#define FORMAT_NC1HWC0 FORMAT_NC1HWC0 + !ascInCode * 3
#define FORMAT_FRACTAL_Z FORMAT_FRACTAL_Z + !ascInCode * 4
#define FORMAT_NC1C0HWPAD FORMAT_NC1C0HWPAD + !ascInCode * 5
#define FORMAT_NHWC1C0 FORMAT_NHWC1C0 + !ascInCode * 6
#define FORMAT_FSR_NCHW FORMAT_FSR_NCHW + !ascInCode * 7
#define FORMAT_FRACTAL_DECONV FORMAT_FRACTAL_DECONV + !ascInCode * 8
#define FORMAT_C1HWNC0 FORMAT_C1HWNC0 + !ascInCode * 9
#define FORMAT_FRACTAL_DECONV_TRANSPOSE                                        \
  FORMAT_FRACTAL_DECONV_TRANSPOSE + !ascInCode * 10
#define FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS                                  \
  FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS + !ascInCode * 11
#define FORMAT_NC1HWC0_C04 FORMAT_NC1HWC0_C04 + !ascInCode * 12
#define FORMAT_FRACTAL_Z_C04 FORMAT_FRACTAL_Z_C04 + !ascInCode * 13
#define FORMAT_CHWN FORMAT_CHWN + !ascInCode * 14
#define FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS                                 \
  FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS + !ascInCode * 15
#define FORMAT_HWCN FORMAT_HWCN + !ascInCode * 16
#define FORMAT_NC1KHKWHWC0 FORMAT_NC1KHKWHWC0 + !ascInCode * 17
#define FORMAT_BN_WEIGHT FORMAT_BN_WEIGHT + !ascInCode * 18
#define FORMAT_FILTER_HWCK FORMAT_FILTER_HWCK + !ascInCode * 19
#define FORMAT_HASHTABLE_LOOKUP_LOOKUPS                                        \
  FORMAT_HASHTABLE_LOOKUP_LOOKUPS + !ascInCode * 20
#define FORMAT_HASHTABLE_LOOKUP_KEYS                                           \
  FORMAT_HASHTABLE_LOOKUP_KEYS + !ascInCode * 21
#define FORMAT_HASHTABLE_LOOKUP_VALUE                                          \
  FORMAT_HASHTABLE_LOOKUP_VALUE + !ascInCode * 22
#define FORMAT_HASHTABLE_LOOKUP_OUTPUT                                         \
  FORMAT_HASHTABLE_LOOKUP_OUTPUT + !ascInCode * 23
#define FORMAT_HASHTABLE_LOOKUP_HITS                                           \
  FORMAT_HASHTABLE_LOOKUP_HITS + !ascInCode * 24
#define FORMAT_C1HWNCoC0 FORMAT_C1HWNCoC0 + !ascInCode * 25
#define FORMAT_MD FORMAT_MD + !ascInCode * 26
#define FORMAT_NDHWC FORMAT_NDHWC + !ascInCode * 27
#define FORMAT_FRACTAL_ZZ FORMAT_FRACTAL_ZZ + !ascInCode * 28
#define FORMAT_FRACTAL_NZ FORMAT_FRACTAL_NZ + !ascInCode * 29
#define FORMAT_NCDHW FORMAT_NCDHW + !ascInCode * 30
#define FORMAT_DHWCN FORMAT_DHWCN + !ascInCode * 31
#define FORMAT_NDC1HWC0 FORMAT_NDC1HWC0 + !ascInCode * 32
#define FORMAT_FRACTAL_Z_3D FORMAT_FRACTAL_Z_3D + !ascInCode * 33
#define FORMAT_CN FORMAT_CN + !ascInCode * 34
#define FORMAT_NC FORMAT_NC + !ascInCode * 35
#define FORMAT_DHWNC FORMAT_DHWNC + !ascInCode * 36
#define FORMAT_FRACTAL_Z_3D_TRANSPOSE                                          \
  FORMAT_FRACTAL_Z_3D_TRANSPOSE + !ascInCode * 37
#define FORMAT_FRACTAL_ZN_LSTM FORMAT_FRACTAL_ZN_LSTM + !ascInCode * 38
#define FORMAT_FRACTAL_Z_G FORMAT_FRACTAL_Z_G + !ascInCode * 39
#define FORMAT_RESERVED FORMAT_RESERVED + !ascInCode * 40
#define FORMAT_ALL FORMAT_ALL + !ascInCode * 41
#define FORMAT_NULL FORMAT_NULL + !ascInCode * 42
#define FORMAT_ND_RNN_BIAS FORMAT_ND_RNN_BIAS + !ascInCode * 43
#define FORMAT_FRACTAL_ZN_RNN FORMAT_FRACTAL_ZN_RNN + !ascInCode * 44
#define FORMAT_NYUV FORMAT_NYUV + !ascInCode * 45
#define FORMAT_NYUV_A FORMAT_NYUV_A + !ascInCode * 46
#define FORMAT_NCL FORMAT_NCL + !ascInCode * 47
// NOLINTEND(bugprone-macro-parentheses)

#endif // ASC_ASCENDC_LAYER_DATA_TYPES_H
