//===- math.h - Ascend C's high-level math functions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_MATH_H
#define ASC_ASCENDC_LAYER_ADV_MATH_H

#include "../../../asc/adv/math.h"
#include "library_call.h"

namespace AscendC::detail {

inline constexpr float kLog10OfE = 0.434294482f;

template <class V>
constexpr V binaryLog(V x) {
  return ln(x) * asc::detail::formula::kLog2E;
}

/// As the vendor defines it, so the rounding of a large quotient shows.
template <class V>
constexpr V truncatedRest(V x, V y) {
  return x - (asc::detail::formula::trunc(x / y) * y);
}

/// `dst = Formula(sources...)`, in `scratch` of at least `LeastBytes`.
template <auto Formula, int64_t LeastBytes, class T, class... Sources>
void evaluate(int64_t count, const Scratch &scratch, const Tensor<T> &dst,
              const Sources &...sources) {
  using namespace asc::detail;
  using formula::Choice, formula::kProgram;
  static constexpr const formula::Program &fast =
      kProgram<Formula, T, sizeof...(Sources), Choice::BareSelect>;
  constexpr int64_t fastBytes = fast.slots * asc_abi::kRepeatBytes;
  if constexpr (LeastBytes < fastBytes) {
    static constexpr const formula::Program &frugal =
        kProgram<Formula, T, sizeof...(Sources), Choice::Arithmetic>;
    static_assert(frugal.slots * bytesOf<float>(kPerBlock<T>) <= LeastBytes);
    if (scratch.get_length() < fastBytes)
      return forEachChunk<frugal.slots, kPerBlock<T>>(
          count, scratch, [&](const Chunk &chunk) {
            formula::emitChunk<frugal>(chunk, dst, sources...);
          });
  }
  forEachChunk<fast.slots>(count, scratch, [&](const Chunk &chunk) {
    formula::emitChunk<fast>(chunk, dst, sources...);
  });
}

/// `dst = factor * ln(src)`, in `T`.
template <class T>
void scaledLog(const Tensor<T> &dst, const Tensor<T> &src, float factor,
               int64_t count) {
  asc::ln(dst, src, count);
  asc::muls(dst, dst, static_cast<T>(factor), count);
}

template <int64_t LeastBytes, class T>
void computeLog2(const Tensor<T> &dst, const Tensor<T> &src, int64_t count,
                 const Scratch &scratch) {
  if constexpr (std::is_same_v<T, float>)
    scaledLog(dst, src, asc::detail::formula::kLog2E, count);
  else
    evaluate<binaryLog<asc::detail::formula::Wide<T>>, LeastBytes>(
        count, scratch, dst, src);
}

template <int64_t LeastBytes, class T>
void computeFrac(const Tensor<T> &dst, const Tensor<T> &src, int64_t count,
                 const Scratch &scratch) {
  namespace formula = asc::detail::formula;
  if constexpr (std::is_same_v<T, float>) {
    asc::cast(dst, src, RoundMode::CAST_TRUNC, count);
    asc::sub(dst, src, dst, count);
  } else {
    evaluate<formula::frac<formula::Wide<T>>, LeastBytes>(count, scratch, dst,
                                                          src);
  }
}

template <int64_t LeastBytes, class T>
void computePower(const Tensor<T> &dst, const Tensor<T> &base,
                  const Tensor<T> &exponent, int64_t count,
                  const Scratch &scratch) {
  namespace formula = asc::detail::formula;
  if constexpr (asc::detail::isHalfOrFloat<T>)
    evaluate<formula::power<formula::Wide<T>>, LeastBytes>(count, scratch, dst,
                                                           base, exponent);
  else
    asc::adv::power(dst, base, exponent, count, scratch);
}

/// `computePower` of `tensor` and a scalar, which is the base or the exponent.
template <int64_t LeastBytes, bool IsBase, class T>
void computePowerWith(T scalar, const Tensor<T> &dst, const Tensor<T> &tensor,
                      int64_t count, const Scratch &scratch) {
  constexpr int64_t kLanes = 128, kBytes = kLanes * sizeof(T);
  const auto scalars = scratch.reinterpret_as<T>();
  asc::duplicate(scalars, scalar, kLanes);
  for (int64_t first = 0; first < count; first += kLanes)
    computePower<LeastBytes - kBytes>(
        dst[first], IsBase ? scalars : tensor[first],
        IsBase ? tensor[first] : scalars, Std::min(kLanes, count - first),
        scratch[kBytes]);
}

/// For the functions whose code takes `dst` for scratch only with `float`.
template <class T>
inline constexpr InPlace kWrongForFloat =
    sizeof(T) == 4 ? InPlace::Wrong : InPlace::Unsupported;

} // namespace AscendC::detail

#define ASC_UNWRAP(...) __VA_ARGS__

/// The four forms of a function of `dst` and `PARAMETERS`. Without a count it
/// works on all of `SIZED`. `SOURCES` are its operands but `dst`, and the rest
/// is its work on `count` elements, with `scratch` of at least `least` bytes.
#define ASC_MATH_FORMS(NAME, FACTOR, PARAMETERS, ARGUMENTS, SIZED, SOURCES,    \
                       ...)                                                    \
  namespace detail {                                                           \
  template <bool IsReuseSource, class T>                                       \
  void run##NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,             \
                 const OptionalScratch &given, int64_t count) {                \
    constexpr ScratchFactor factor = factors::FACTOR;                          \
    constexpr int64_t bytes = sizeof(PrimT<T>);                                \
    constexpr bool reuses = IsReuseSource && factor.reusesSourceOf(bytes);     \
    [[maybe_unused]] constexpr int64_t least =                                 \
        factor.getSize(0, bytes, reuses).least;                                \
    runCall(ASC_DETAIL_TEXTS(NAME), given,                                     \
            factor.getSize(count, bytes, reuses),                              \
            {result(dst, count), ASC_UNWRAP SOURCES},                          \
            [&]([[maybe_unused]] const Scratch &scratch) { __VA_ARGS__; });    \
  }                                                                            \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        const LocalTensor<uint8_t> &sharedTmpBuffer,           \
                        int64_t calCount) {                                    \
    detail::run##NAME<IsReuseSource>(dst, ASC_UNWRAP ARGUMENTS,                \
                                     sharedTmpBuffer, calCount);               \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        const LocalTensor<uint8_t> &sharedTmpBuffer) {         \
    detail::run##NAME<IsReuseSource>(dst, ASC_UNWRAP ARGUMENTS,                \
                                     sharedTmpBuffer, (SIZED).get_size());     \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS,      \
                        int64_t calCount) {                                    \
    detail::run##NAME<IsReuseSource>(dst, ASC_UNWRAP ARGUMENTS, {}, calCount); \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, ASC_UNWRAP PARAMETERS) {    \
    detail::run##NAME<IsReuseSource>(dst, ASC_UNWRAP ARGUMENTS, {},            \
                                     (SIZED).get_size());                      \
  }

#define ASC_UNARY_FORMS(NAME, IN_PLACE, ...)                                   \
  ASC_MATH_FORMS(NAME, k##NAME, (const LocalTensor<T> &src), (src), src,       \
                 (source(src, count, reuses ? InPlace::Wrong : IN_PLACE)       \
                      .reusedIf(reuses)),                                      \
                 static_assert(asc::detail::isHalfOrFloat<PrimT<T>>,           \
                               "'" #NAME "' takes half or float");             \
                 __VA_ARGS__)
#define ASC_BINARY_FORMS(NAME, FACTOR, IN_PLACE, ...)                          \
  ASC_MATH_FORMS(                                                              \
      NAME, FACTOR, (const LocalTensor<T> &src0, const LocalTensor<T> &src1),  \
      (src0, src1), src0,                                                      \
      (source(src0, count, IN_PLACE), source(src1, count, IN_PLACE)),          \
      __VA_ARGS__)
#define ASC_FORMULA(NAME) NAME<asc::detail::formula::Wide<PrimT<T>>>
#define ASC_MATH_CALL(NAME, FORMULA, IN_PLACE)                                 \
  ASC_UNARY_FORMS(NAME, IN_PLACE,                                              \
                  evaluate<ASC_FORMULA(asc::detail::formula::FORMULA), least>( \
                      count, scratch, dst, src))

/// The vendor's code for these leaves its scratch alone.
#define ASC_CLAMP_CALL(NAME, BUILTIN)                                          \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        PrimT<T> scalar, int64_t calCount) {                   \
    detail::runCall(                                                           \
        ASC_DETAIL_TEXTS(NAME), {}, 0,                                         \
        {detail::result(dst, calCount),                                        \
         detail::source(src, calCount, detail::InPlace::Unsupported)},         \
        [&](const detail::Scratch &) {                                         \
          asc::BUILTIN(dst, src, scalar, calCount);                            \
        });                                                                    \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,      \
                        PrimT<T> scalar, int64_t calCount) {                   \
    AscendC::NAME(dst, src, scalar, calCount);                                 \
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
                computeFrac<least>(dst, src, count, scratch))
ASC_UNARY_FORMS(Log, InPlace::Unsupported, asc::ln(dst, src, count))
ASC_UNARY_FORMS(Log2, InPlace::Unsupported,
                computeLog2<least>(dst, src, count, scratch))
ASC_UNARY_FORMS(Log10, InPlace::Unsupported,
                scaledLog(dst, src, kLog10OfE, count))

ASC_BINARY_FORMS(Fmod, kFmod, kWrongForFloat<PrimT<T>>,
                 static_assert(asc::detail::isHalfOrFloat<PrimT<T>>,
                               "'Fmod' takes half or float");
                 evaluate<ASC_FORMULA(truncatedRest), least>(count, scratch,
                                                             dst, src0, src1))
ASC_BINARY_FORMS(Xor, kXor, InPlace::Wrong,
                 asc::adv::bitwise_xor(dst, src0, src1, count, scratch))

ASC_BINARY_FORMS(Power, ofPower(false, std::is_integral_v<PrimT<T>>),
                 InPlace::Wrong,
                 computePower<least>(dst, src0, src1, count, scratch))
ASC_MATH_FORMS(Power, ofPower(true, std::is_integral_v<PrimT<T>>),
               (const LocalTensor<T> &src0, PrimT<T> src1), (src0, src1), src0,
               (source(src0, count)),
               computePowerWith<least, false>(src1, dst, src0, count, scratch))
ASC_MATH_FORMS(Power, ofPower(true, std::is_integral_v<PrimT<T>>),
               (PrimT<T> src0, const LocalTensor<T> &src1), (src0, src1), src1,
               (source(src1, count)),
               computePowerWith<least, true>(src0, dst, src1, count, scratch))

ASC_CLAMP_CALL(ClampMin, maxs)
ASC_CLAMP_CALL(ClampMax, mins)

template <class T, uint8_t TaylorExpandLevel, bool IsReuseSource = false>
ASC_BUILTIN void Exp(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const detail::OptionalScratch &sharedTmpBuffer,
                     int64_t calCount) {
  using namespace detail;
  static_assert(asc::detail::isHalfOrFloat<T>, "'Exp' takes half or float");
  constexpr bool expands = TaylorExpandLevel != 0;
  constexpr bool reuses = IsReuseSource && expands && sizeof(T) == 4;
  runCall(ASC_DETAIL_TEXTS(Exp), sharedTmpBuffer,
          expands ? factors::kExp.getSize(calCount, sizeof(T), reuses) : 0,
          {result(dst, calCount),
           source(src, calCount, InPlace::Unsupported).reusedIf(reuses)},
          [&](const Scratch &scratch) {
            if constexpr (expands)
              asc::detail::forEachChunk<3, 32>(
                  calCount, scratch, [&](const asc::detail::Chunk &chunk) {
                    asc::detail::taylorExp(dst, src, TaylorExpandLevel, chunk);
                  });
            else
              asc::exp(dst, src, calCount);
          });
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
  const InPlace inPlace =
      sizeof(T) == sizeof(U) ? InPlace::Unsupported : InPlace::Wrong;
  runCall(ASC_DETAIL_TEXTS(Axpy), sharedTmpBuffer,
          factors::kAxpy.getSize(calCount, sizeof(T)),
          {result(dst, calCount), source(src, calCount, inPlace)},
          [&](const Scratch &scratch) {
            if constexpr (std::is_same_v<T, float>)
              asc::axpy(dst, src, scalar, calCount);
            else
              asc::adv::axpy(dst, src, scalar, calCount, scratch);
          });
}

} // namespace AscendC

#undef ASC_UNWRAP
#undef ASC_MATH_FORMS
#undef ASC_UNARY_FORMS
#undef ASC_BINARY_FORMS
#undef ASC_FORMULA
#undef ASC_MATH_CALL
#undef ASC_CLAMP_CALL

#endif // ASC_ASCENDC_LAYER_ADV_MATH_H
