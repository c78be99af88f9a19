//===- math.h - Ascend C's high-level math functions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_MATH_H
#define ASC_ASCENDC_LAYER_ADV_MATH_H

#include "../../../asc/adv/arithmetic.h"
#include "scratch_forms.h"
#include "vendor_call.h"

namespace AscendC::detail {

/// The vendor gives no scratch for `float`.
template <int64_t LeastBytes, class T>
void computeFrac(const Tensor<T> &dst, const Tensor<T> &src, int64_t count,
                 const Bytes &scratch) {
  static_assert(asc::detail::isHalfOrFloat<T>, "'Frac' takes half or float");
  namespace formula = asc::detail::formula;
  if constexpr (std::is_same_v<T, float>) {
    asc::cast(dst, src, RoundMode::CAST_TRUNC, count);
    asc::sub(dst, src, dst, count);
  } else {
    formula::evaluateWithin<formula::frac<formula::Wide<T>>, LeastBytes>(
        count, scratch, dst, src);
  }
}

template <int64_t LeastBytes, class T>
void computePower(const Tensor<T> &dst, const Tensor<T> &base,
                  const Tensor<T> &exponent, int64_t count,
                  const Bytes &scratch) {
  namespace formula = asc::detail::formula;
  if constexpr (asc::detail::isHalfOrFloat<T>)
    formula::evaluateWithin<formula::power<formula::Wide<T>>, LeastBytes>(
        count, scratch, dst, base, exponent);
  else
    asc::adv::power(dst, base, exponent, count, scratch);
}

/// For `half`, the vendor's `Fmod` parts its scratch by the size of a source
/// that fits there whole.
template <class T>
void expectFmodSize(const Tensor<T> &src0, const OptionalScratch &given) {
  if constexpr (sizeof(T) == 2)
    expectOfVectorCore(
        src0.get_size() % 8 == 0 ||
            src0.get_size() >= orStack(given).get_length() / 512 * 32,
        "the vendor's 'Fmod' needs a 'src0' whose size is a multiple of 8");
}

/// Runs `body(scratch)` as a function of `count` elements of the sources.
template <class T, class Offer, class Body, class... Sources>
void runMath(const VendorCall &call, int64_t count, const Offer &offer,
             const Body &body, const Tensor<T> &dst,
             const Sources &...sources) {
  asc::detail::runCall(
      call,
      {writes(dst, count), reads(sources, count).replacedBy(0).reusable()...},
      0, body, offer);
}

/// A call on `count` elements of `T`, with scratch by `Factor`.
template <const ScratchFactor &Factor, class T, bool IsReuseSource>
struct MathCall : VendorCall {
  static constexpr bool kReuses =
      IsReuseSource && Factor.reusesSourceOf(sizeof(T));
  static constexpr int64_t kLeast = Factor.getSize(0, sizeof(T), kReuses).least;

  MathCall(const CallTexts &texts, const OptionalScratch &given, int64_t count,
           InPlace inPlace)
      : VendorCall(texts, given, Factor.getSize(count, sizeof(T), kReuses),
                   kReuses ? InPlace::Wrong : inPlace, kReuses),
        count(count) {}

  /// `body(scratch)`, or the op `vendorOp`.
  template <class Body, class... Tensors>
  void apply(const char *vendorOp, const Body &body,
             const Tensors &...tensors) const {
    runMath(*this, count,
            asc::detail::offer(vendorOp, Factor.template getLeast<T>(),
                               tensors..., count)
                .onlyIf(!std::is_same_v<T, int32_t>),
            body, tensors...);
  }

  template <auto Formula, class... Sources>
  void applyFormula(const char *vendorOp, const Tensor<T> &dst,
                    const Sources &...sources) const {
    static_assert(asc::detail::isHalfOrFloat<T>,
                  "this function takes half or float");
    apply(
        vendorOp,
        [&](const Bytes &scratch) {
          asc::detail::formula::evaluateWithin<Formula, kLeast>(
              count, scratch, dst, sources...);
        },
        dst, sources...);
  }

  /// `computePower` of `tensor` and a scalar, which is the base or the
  /// exponent.
  template <bool IsBase>
  void applyPower(T scalar, const Tensor<T> &dst,
                  const Tensor<T> &tensor) const {
    using namespace asc::detail;
    powerWith<IsBase>(scalar, dst, tensor, count, *this,
                      computePower<kLeast - bytesOf<T>(kScalarCopies), T>);
  }

  int64_t count;
};

template <class T, bool HasScalar>
inline constexpr ScratchFactor kPowerFactor =
    factors::ofPower(HasScalar, std::is_integral_v<T>);

/// A `calCount` that may be left out, and takes all that an integer would.
struct CalCount : asc::detail::OptionalCount {
  CalCount() = default;
  template <class Count,
            class = std::enable_if_t<std::is_convertible_v<Count, int64_t>>>
  CalCount(const Count &count) : OptionalCount(static_cast<int64_t>(count)) {}
};

/// For the functions whose code takes `dst` for scratch only with `float`.
template <class T>
inline constexpr InPlace kWrongForFloat =
    sizeof(T) == 4 ? InPlace::Wrong : InPlace::Unsupported;

} // namespace AscendC::detail

#define ASC_UNWRAP(...) __VA_ARGS__

/// The forms of a function of `dst` and `PARAMETERS`. Without a count it works
/// on all of `SIZED`. The last argument is its work, under the rules `call`.
#define ASC_MATH_FORMS(NAME, FACTOR, IN_PLACE, PARAMETERS, ARGUMENTS, SIZED,   \
                       ...)                                                    \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        const detail::OptionalScratch &sharedTmpBuffer,        \
                        detail::CalCount calCount = {}) {                      \
    using namespace detail;                                                    \
    const MathCall<FACTOR, PrimT<T>, IsReuseSource> call(                      \
        ASC_DETAIL_TEXTS(NAME), sharedTmpBuffer, calCount.orSizeOf(SIZED),     \
        IN_PLACE);                                                             \
    __VA_ARGS__;                                                               \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        detail::CalCount calCount = {}) {                      \
    AscendC::NAME<T, IsReuseSource>(dst, ASC_UNWRAP ARGUMENTS,                 \
                                    detail::OptionalScratch(), calCount);      \
  }

#define ASC_UNARY_FORMS(NAME, IN_PLACE, ...)                                   \
  ASC_MATH_FORMS(NAME, factors::k##NAME, IN_PLACE,                             \
                 (const LocalTensor<T> &src), (src), src, __VA_ARGS__)
#define ASC_BINARY_FORMS(NAME, FACTOR, IN_PLACE, ...)                          \
  ASC_MATH_FORMS(NAME, FACTOR, IN_PLACE,                                       \
                 (const LocalTensor<T> &src0, const LocalTensor<T> &src1),     \
                 (src0, src1), src0, __VA_ARGS__)
#define ASC_APPLY(NAME)                                                        \
  call.template applyFormula<                                                  \
      asc::detail::formula::NAME<asc::detail::formula::Wide<PrimT<T>>>>
#define ASC_MATH_CALL(NAME, FORMULA, IN_PLACE)                                 \
  ASC_UNARY_FORMS(NAME, IN_PLACE,                                              \
                  ASC_APPLY(FORMULA)("vendor_" #FORMULA, dst, src))

/// The vendor's code for these leaves its scratch alone.
#define ASC_CLAMP_CALL(NAME, FUNCTION, PARAMETER, SCRATCH)                     \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        PARAMETER PrimT<T> scalar, int64_t calCount) {         \
    asc::adv::FUNCTION(                                                        \
        dst, src, scalar, calCount,                                            \
        ASC_DETAIL_CALL(NAME, SCRATCH, 0, detail::InPlace::Unsupported));      \
  }

namespace AscendC {

ASC_MATH_CALL(Sin, sin, InPlace::Unsupported)
ASC_MATH_CALL(Cos, cos, InPlace::Unsupported)
ASC_MATH_CALL(Tan, tan, InPlace::Unsupported)
ASC_MATH_CALL(Asin, asin, InPlace::Wrong)
ASC_MATH_CALL(Acos, acos, InPlace::Wrong)
ASC_MATH_CALL(Atan, atan, InPlace::Unsupported)
ASC_MATH_CALL(Sinh, sinh, InPlace::Unsupported)
ASC_MATH_CALL(Cosh, cosh, InPlace::Unsupported)
ASC_MATH_CALL(Tanh, tanh, InPlace::Unsupported)
ASC_MATH_CALL(Asinh, asinh, InPlace::Unsupported)
ASC_MATH_CALL(Acosh, acosh, InPlace::Unsupported)
ASC_MATH_CALL(Atanh, atanh, InPlace::Unsupported)
ASC_MATH_CALL(Erf, erf, InPlace::Unsupported)
ASC_MATH_CALL(Erfc, erfc, InPlace::Unsupported)
ASC_MATH_CALL(Lgamma, lgamma, kWrongForFloat<PrimT<T>>)
ASC_MATH_CALL(Digamma, digamma, kWrongForFloat<PrimT<T>>)
ASC_MATH_CALL(Ceil, ceil, InPlace::Unsupported)
ASC_MATH_CALL(Floor, floor, InPlace::Unsupported)
ASC_MATH_CALL(Round, round, InPlace::Allowed)
ASC_MATH_CALL(Trunc, trunc, InPlace::Allowed)
ASC_MATH_CALL(Sign, sign, InPlace::Wrong)

ASC_UNARY_FORMS(Frac, kWrongForFloat<PrimT<T>>,
                call.apply(
                    "vendor_frac",
                    [&](const Bytes &scratch) {
                      computeFrac<decltype(call)::kLeast, PrimT<T>>(
                          dst, src, call.count, scratch);
                    },
                    dst, src))
ASC_UNARY_FORMS(Log, InPlace::Unsupported,
                call.apply(
                    "vendor_log",
                    [&](const Bytes &) { asc::ln(dst, src, call.count); }, dst,
                    src))
ASC_UNARY_FORMS(Log2, InPlace::Unsupported,
                asc::adv::log2(dst, src, call.count, call))
ASC_UNARY_FORMS(Log10, InPlace::Unsupported,
                asc::adv::log10(dst, src, call.count, call))

ASC_BINARY_FORMS(Fmod, factors::kFmod, kWrongForFloat<PrimT<T>>,
                 expectFmodSize(src0, sharedTmpBuffer);
                 ASC_APPLY(fmod)("vendor_fmod", dst, src0, src1))
ASC_BINARY_FORMS(Xor, factors::kXor, InPlace::Wrong,
                 call.apply(
                     "vendor_bitwise_xor",
                     [&](const Bytes &scratch) {
                       asc::adv::bitwise_xor(dst, src0, src1, call.count,
                                             scratch);
                     },
                     dst, src0, src1))

ASC_BINARY_FORMS(Power, (kPowerFactor<PrimT<T>, false>), InPlace::Wrong,
                 call.apply(
                     "vendor_power",
                     [&](const Bytes &scratch) {
                       computePower<decltype(call)::kLeast, PrimT<T>>(
                           dst, src0, src1, call.count, scratch);
                     },
                     dst, src0, src1))
ASC_MATH_FORMS(Power, (kPowerFactor<PrimT<T>, true>), InPlace::Wrong,
               (const LocalTensor<T> &src0, PrimT<T> src1), (src0, src1), src0,
               call.template applyPower<false>(src1, dst, src0))
ASC_MATH_FORMS(Power, (kPowerFactor<PrimT<T>, true>), InPlace::Wrong,
               (PrimT<T> src0, const LocalTensor<T> &src1), (src0, src1), src1,
               call.template applyPower<true>(src0, dst, src1))

ASC_DETAIL_BOTH_FORMS_OF(ASC_CLAMP_CALL, ClampMin, clamp_min)
ASC_DETAIL_BOTH_FORMS_OF(ASC_CLAMP_CALL, ClampMax, clamp_max)

template <class T, uint8_t TaylorExpandLevel, bool IsReuseSource = false>
ASC_BUILTIN void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const detail::OptionalScratch &sharedTmpBuffer,
                     int64_t calCount) {
  using namespace detail;
  static_assert(asc::detail::isHalfOrFloat<T>, "'Exp' takes half or float");
  constexpr bool expands = TaylorExpandLevel != 0;
  constexpr bool reuses = IsReuseSource && expands && sizeof(T) == 4;
  const auto compute = [&]([[maybe_unused]] const Bytes &scratch) {
    if constexpr (expands)
      asc::detail::forEachChunk<3, 32>(
          calCount, scratch, [&](const asc::detail::Chunk &chunk) {
            asc::detail::taylorExp(dst, src, TaylorExpandLevel, chunk);
          });
    else
      asc::exp(dst, src, calCount);
  };
  runMath(ASC_DETAIL_CALL(
              Exp, sharedTmpBuffer,
              expands ? factors::kExp.getSize(calCount, sizeof(T), reuses) : 0,
              InPlace::Unsupported, reuses),
          calCount,
          asc::detail::offer(
              "vendor_exp", expands ? factors::kExp.getLeast<T>() : 0, dst, src,
              calCount, asc::detail::attr("level", TaylorExpandLevel)),
          compute, dst, src);
}

template <class T, uint8_t TaylorExpandLevel, bool IsReuseSource = false>
ASC_BUILTIN void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     int64_t calCount) {
  AscendC::Exp<T, TaylorExpandLevel, IsReuseSource>(
      dst, src, detail::OptionalScratch(), calCount);
}

template <class T, class U, bool IsReuseSource = false>
ASC_BUILTIN void
Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src, PrimT<U> scalar,
     const LocalTensor<uint8_t> &sharedTmpBuffer, int64_t calCount) {
  using namespace detail;
  const auto compute = [&]([[maybe_unused]] const Bytes &scratch) {
    if constexpr (std::is_same_v<T, float>)
      asc::axpy(dst, src, scalar, calCount);
    else
      asc::adv::axpy(dst, src, scalar, calCount, scratch);
  };
  runMath(ASC_DETAIL_CALL(Axpy, sharedTmpBuffer,
                          factors::kAxpy.getSize(calCount, sizeof(U)),
                          sizeof(T) == sizeof(U) ? InPlace::Unsupported
                                                 : InPlace::Wrong),
          calCount,
          asc::detail::offer("vendor_axpy", factors::kAxpy.getLeast<U>(), dst,
                             src, scalar, calCount),
          compute, dst, src);
}

} // namespace AscendC

#undef ASC_UNWRAP
#undef ASC_MATH_FORMS
#undef ASC_UNARY_FORMS
#undef ASC_BINARY_FORMS
#undef ASC_APPLY
#undef ASC_MATH_CALL
#undef ASC_CLAMP_CALL

#endif // ASC_ASCENDC_LAYER_ADV_MATH_H
