//===- math.h - Ascend C's high-level math functions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sources are never changed, so `IsReuseSource` has no effect.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_MATH_H
#define ASC_ASCENDC_LAYER_ADV_MATH_H

#include "../../../asc/adv/math.h"
#include "vector_call.h"

namespace AscendC::detail {

template <class V>
constexpr V binaryLog(V x) {
  return ln(x) * 1.44269504f;
}

template <class V>
constexpr V decimalLog(V x) {
  return ln(x) * 0.434294482f;
}

/// As the vendor defines it, so the rounding of a large quotient shows.
template <class V>
constexpr V truncatedRest(V x, V y) {
  return x - (asc::detail::formula::trunc(x / y) * y);
}

#define ASC_FORMULA_CALL(NAME, FORMULA)                                        \
  template <class T, class... Sources>                                         \
  void NAME(const asc::LocalTensor<T> &dst, int64_t count,                     \
            const OptionalScratch &scratch, const Sources &...sources) {       \
    static_assert(asc::detail::isHalfOrFloat<T>, "this takes half or float");  \
    namespace formula = asc::detail::formula;                                  \
    formula::evaluate<FORMULA<formula::Wide<T>>>(count, scratch, dst,          \
                                                 sources...);                  \
  }

ASC_FORMULA_CALL(computeLog2, binaryLog)
ASC_FORMULA_CALL(computeLog10, decimalLog)
ASC_FORMULA_CALL(computeFmod, truncatedRest)

#undef ASC_FORMULA_CALL

/// Calls `power(first, count, scalars, scratch)` for pieces of `count`
/// elements, with a tensor that is full of `scalar`.
template <class T, class Power>
void withScalarAsTensor(T scalar, int64_t count, const OptionalScratch &given,
                        const Power &power) {
  constexpr int64_t kLanes = 128, kBytes = kLanes * sizeof(T);
  constexpr int64_t kPowerBytes = 2816;
  const auto scratch = given.get(kBytes + kPowerBytes);
  asc::detail::require(scratch.get_length() >= kBytes + kPowerBytes,
                       "too little scratch for 'Power'");
  // The top, since tensors placed by address count as free UB too.
  const int64_t start = (scratch.get_length() - kBytes) & -32;
  const auto scalars = scratch[start].template reinterpret_as<T>();
  const OptionalScratch rest = asc::detail::slice(scratch, 0, start);
  asc::duplicate(scalars, scalar, kLanes);
  for (int64_t first = 0; first < count; first += kLanes)
    power(first, Std::min(kLanes, count - first), scalars, rest.leniently());
}

} // namespace AscendC::detail

#define ASC_UNWRAP(...) __VA_ARGS__

/// The four forms of a function of `dst` and `PARAMETERS`. Without a count it
/// works on all of `SIZED`. The rest is its work on `count` and `scratch`.
#define ASC_MATH_FORMS(NAME, PARAMETERS, ARGUMENTS, SIZED, ...)                \
  namespace detail {                                                           \
  template <class T>                                                           \
  void run##NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,             \
                 const OptionalScratch &given, int64_t count) {                \
    [[maybe_unused]] const OptionalScratch scratch = given.leniently();        \
    asVectorOp([&] { __VA_ARGS__; });                                          \
  }                                                                            \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        const LocalTensor<uint8_t> &sharedTmpBuffer,           \
                        int64_t calCount) {                                    \
    detail::run##NAME(dst, ASC_UNWRAP ARGUMENTS, sharedTmpBuffer, calCount);   \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        const LocalTensor<uint8_t> &sharedTmpBuffer) {         \
    detail::run##NAME(dst, ASC_UNWRAP ARGUMENTS, sharedTmpBuffer,              \
                      (SIZED).get_size());                                     \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        int64_t calCount) {                                    \
    detail::run##NAME(dst, ASC_UNWRAP ARGUMENTS, {}, calCount);                \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS) {    \
    detail::run##NAME(dst, ASC_UNWRAP ARGUMENTS, {}, (SIZED).get_size());      \
  }

#define ASC_UNARY_FORMS(NAME, ...)                                             \
  ASC_MATH_FORMS(NAME, (const LocalTensor<T> &src), (src), src, __VA_ARGS__)
#define ASC_BINARY_FORMS(NAME, ...)                                            \
  ASC_MATH_FORMS(NAME,                                                         \
                 (const LocalTensor<T> &src0, const LocalTensor<T> &src1),     \
                 (src0, src1), src0, __VA_ARGS__)
#define ASC_MATH_CALL(NAME, BUILTIN)                                           \
  ASC_UNARY_FORMS(NAME, asc::adv::BUILTIN(dst, src, count, scratch))

#define ASC_CLAMP_CALL(NAME, BUILTIN)                                          \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        PrimT<T> scalar, int64_t calCount) {                   \
    detail::asVectorOp([&] { asc::BUILTIN(dst, src, scalar, calCount); });     \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,      \
                        PrimT<T> scalar, int64_t calCount) {                   \
    AscendC::NAME(dst, src, scalar, calCount);                                 \
  }

namespace AscendC {

ASC_MATH_CALL(Sin, sin)
ASC_MATH_CALL(Cos, cos)
ASC_MATH_CALL(Tan, tan)
ASC_MATH_CALL(Asin, asin)
ASC_MATH_CALL(Acos, acos)
ASC_MATH_CALL(Atan, atan)
ASC_MATH_CALL(Sinh, sinh)
ASC_MATH_CALL(Cosh, cosh)
ASC_MATH_CALL(Tanh, tanh)
ASC_MATH_CALL(Asinh, asinh)
ASC_MATH_CALL(Acosh, acosh)
ASC_MATH_CALL(Atanh, atanh)
ASC_MATH_CALL(Erf, erf)
ASC_MATH_CALL(Erfc, erfc)
ASC_MATH_CALL(Lgamma, lgamma)
ASC_MATH_CALL(Digamma, digamma)
ASC_MATH_CALL(Ceil, ceil)
ASC_MATH_CALL(Floor, floor)
ASC_MATH_CALL(Round, round)
ASC_MATH_CALL(Trunc, trunc)
ASC_MATH_CALL(Frac, frac)
ASC_MATH_CALL(Sign, sign)

ASC_UNARY_FORMS(Log, asc::ln(dst, src, count))
ASC_UNARY_FORMS(Log2, computeLog2(dst, count, scratch, src))
ASC_UNARY_FORMS(Log10, computeLog10(dst, count, scratch, src))

ASC_BINARY_FORMS(Fmod, computeFmod(dst, count, scratch, src0, src1))
ASC_BINARY_FORMS(Xor, asc::adv::bitwise_xor(dst, src0, src1, count, scratch))
ASC_BINARY_FORMS(Power, asc::adv::power(dst, src0, src1, count, scratch))

ASC_MATH_FORMS(Power, (const LocalTensor<T> &src0, PrimT<T> src1), (src0, src1),
               src0,
               withScalarAsTensor(src1, count, scratch,
                                  [&](int64_t first, int64_t n,
                                      const auto &exponent,
                                      const OptionalScratch &rest) {
                                    asc::adv::power(dst[first], src0[first],
                                                    exponent, n, rest);
                                  }))

ASC_MATH_FORMS(Power, (PrimT<T> src0, const LocalTensor<T> &src1), (src0, src1),
               src1,
               withScalarAsTensor(src0, count, scratch,
                                  [&](int64_t first, int64_t n,
                                      const auto &base,
                                      const OptionalScratch &rest) {
                                    asc::adv::power(dst[first], base,
                                                    src1[first], n, rest);
                                  }))

ASC_CLAMP_CALL(ClampMin, maxs)
ASC_CLAMP_CALL(ClampMax, mins)

template <class T, uint8_t TaylorExpandLevel, bool IsReuseSource = false>
ASC_BUILTIN void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const detail::OptionalScratch &sharedTmpBuffer,
                     int64_t calCount) {
  detail::asVectorOp([&] {
    asc::adv::exp(dst, src, calCount, TaylorExpandLevel,
                  sharedTmpBuffer.leniently());
  });
}

template <class T, uint8_t TaylorExpandLevel, bool IsReuseSource = false>
ASC_BUILTIN void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     int64_t calCount) {
  AscendC::Exp<T, TaylorExpandLevel>(dst, src, detail::OptionalScratch(),
                                     calCount);
}

template <class T, class U, bool IsReuseSource = false>
ASC_BUILTIN void
Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src, PrimT<U> scalar,
     const LocalTensor<uint8_t> &sharedTmpBuffer, int64_t calCount) {
  const detail::OptionalScratch scratch = sharedTmpBuffer;
  detail::asVectorOp(
      [&] { asc::adv::axpy(dst, src, scalar, calCount, scratch.leniently()); });
}

} // namespace AscendC

#undef ASC_UNWRAP
#undef ASC_MATH_FORMS
#undef ASC_UNARY_FORMS
#undef ASC_BINARY_FORMS
#undef ASC_MATH_CALL
#undef ASC_CLAMP_CALL

#endif // ASC_ASCENDC_LAYER_ADV_MATH_H
