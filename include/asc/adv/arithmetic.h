//===- arithmetic.h - The math functions that pyasc lacks -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_ARITHMETIC_H
#define ASC_ADV_ARITHMETIC_H

#include "detail/call.h"
#include "math.h"

namespace asc {
namespace detail {

inline constexpr float kLog10OfE = 0.434294482f;

namespace formula {

/// As the vendor defines it, so the rounding of a large quotient shows.
template <class V>
constexpr V fmod(V x, V y) {
  return x - (trunc(x / y) * y);
}

} // namespace formula

/// `dst = factor * ln(src)`, in `T`.
template <class T>
void scaledLog(const LocalTensor<T> &dst, const LocalTensor<T> &src,
               float factor, int64_t count) {
  asc::ln(dst, src, count);
  asc::muls(dst, dst, static_cast<T>(factor), count);
}

/// Runs `body()` as a call that needs no scratch, and may work in place.
template <class T, class Scratch, class Offer, class Body>
void runUnary(const LocalTensor<T> &dst, const LocalTensor<T> &src,
              int64_t count, const Scratch &temp, const Offer &offer,
              const Body &body) {
  runCall(
      temp, {writes(dst, count), reads(src, count).replacedBy(0)}, kNoScratch,
      [&](const Bytes &) { body(); }, offer);
}

/// The copies of a scalar that `powerWith` keeps in its scratch.
inline constexpr int64_t kScalarCopies = 128;

/// Lets `power(dst, base, exponent, count, scratch)` work on `tensor` and a
/// scalar, which is the base or the exponent.
template <bool IsBase, class T, class Scratch, class Power>
void powerWith(T scalar, const LocalTensor<T> &dst,
               const LocalTensor<T> &tensor, int64_t count, const Scratch &temp,
               const Power &power) {
  runCall(
      temp, {writes(dst, count), reads(tensor, count).replacedBy(0)}, 4096,
      [&](const Bytes &scratch) {
        const auto scalars = scratch.reinterpret_as<T>();
        asc::duplicate(scalars, scalar, kScalarCopies);
        for (int64_t first = 0; first < count; first += kScalarCopies)
          power(dst[first], IsBase ? scalars : tensor[first],
                IsBase ? tensor[first] : scalars,
                lesser(kScalarCopies, count - first),
                scratch[bytesOf<T>(kScalarCopies)]);
      },
      offer(IsBase ? "vendor_power_of_scalar" : "vendor_power_of_tensor",
            vendor::factors::ofPower(true, false).getLeast<T>(), dst, tensor,
            scalar, count)
          .onlyIf(isHalfOrFloat<T>));
}

/// Each block adds to the one before, and each repeat to the one before, which
/// is how floats round.
template <class T>
void fillProgression(const LocalTensor<T> &dst, Scalar<T> first, Scalar<T> step,
                     int64_t count) {
  using Number = std::conditional_t<std::is_integral_v<T>, int64_t, float>;
  constexpr int64_t block = kPerBlock<T>;
  constexpr int64_t repeat = countOf<T>(asc_abi::kRepeatBytes);
  const auto steps = [&](int64_t n) {
    return static_cast<Number>(step) * static_cast<Number>(n);
  };
  handOver();
  for (int64_t i = 0; i < lesser(count, block); ++i)
    dst.set_value(i, static_cast<T>(static_cast<Number>(first) + steps(i)));
  if (count > block)
    handOver<HardEvent::S_V>();
  const int64_t end = inWholeBlocks<T>(count);
  for (int64_t done = block; done < end;) {
    const int64_t ahead = done < repeat ? block : repeat;
    asc::adds(dst[done], dst[done - ahead], static_cast<T>(steps(ahead)),
              lesser(ahead, end - done));
    done += ahead;
  }
}

} // namespace detail

namespace adv {

/// The logarithm to base 2, computed in `float`. `dst` may be `src`. For `half`
/// it needs 256 bytes of scratch.
template <class T, class Scratch = detail::OptionalScratch>
ASC_BUILTIN void log2(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      detail::OptionalCount count = {},
                      const Scratch &temp_buffer = {}) {
  using namespace detail;
  if (refusesAllButFloats<T>())
    return;
  const int64_t n = count.orSizeOf(src);
  const auto call =
      offer("vendor_log2", vendor::factors::kLog2.getLeast<T>(), dst, src, n);
  if constexpr (std::is_same_v<T, float>)
    runUnary(dst, src, n, temp_buffer, call,
             [&] { scaledLog(dst, src, formula::kLog2E, n); });
  else
    runCall(
        temp_buffer, {writes(dst, n), reads(src, n).replacedBy(0)}, forSlots(1),
        [&](const Bytes &scratch) {
          forEachChunk<1>(n, scratch, [&](const Chunk &chunk) {
            finishInFloat(dst, chunk, 0, [&](const Floats &y) {
              scaledLog(y, readAs<float>(src, chunk, 0), formula::kLog2E,
                        chunk.count);
            });
          });
        },
        call);
}

/// The logarithm to base 10 of `half` or `float`: `log` times a constant, both
/// rounded to that type. `dst` may be `src`. It needs no scratch.
template <class T, class Scratch = detail::OptionalScratch>
ASC_BUILTIN void log10(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       detail::OptionalCount count = {},
                       const Scratch &temp_buffer = {}) {
  using namespace detail;
  if (refusesAllButFloats<T>())
    return;
  const int64_t n = count.orSizeOf(src);
  runUnary(dst, src, n, temp_buffer, offer("vendor_log10", 0, dst, src, n),
           [&] { scaledLog(dst, src, kLog10OfE, n); });
}

/// `src0 - trunc(src0 / src1) * src1`, with each step rounded to `float`, so it
/// is not exact as C's is. It takes `half` or `float`, and 768 bytes of
/// scratch.
template <class T>
ASC_BUILTIN void fmod(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                      const LocalTensor<T> &src1,
                      detail::OptionalCount count = {},
                      const detail::OptionalScratch &temp_buffer = {}) {
  using namespace detail;
  [[maybe_unused]] const int64_t n = count.orSizeOf(src0);
  if constexpr (!isHalfOrFloat<T>)
    require(false, "this call takes half or float");
  else
    formula::evaluate<formula::fmod<formula::Wide<T>>>(
        n, temp_buffer,
        offer("vendor_fmod", vendor::factors::kFmod.getLeast<T>(), dst, src0,
              src1, n),
        dst, src0, src1);
}

/// `power` with one exponent for all elements. It needs 4096 bytes of scratch.
template <class T>
ASC_BUILTIN void power(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                       detail::Scalar<T> src1, detail::OptionalCount count = {},
                       const detail::OptionalScratch &temp_buffer = {}) {
  detail::powerWith<false>(src1, dst, src0, count.orSizeOf(src0), temp_buffer,
                           [](const auto &...all) { adv::power(all...); });
}

/// The form with a scalar `src0` has one base for all exponents.
template <class T>
ASC_BUILTIN void power(const LocalTensor<T> &dst, detail::Scalar<T> src0,
                       const LocalTensor<T> &src1,
                       detail::OptionalCount count = {},
                       const detail::OptionalScratch &temp_buffer = {}) {
  detail::powerWith<true>(src0, dst, src1, count.orSizeOf(src1), temp_buffer,
                          [](const auto &...all) { adv::power(all...); });
}

/// Raises the elements below `scalar` to it, as `maxs` does. It needs no
/// scratch.
template <class T, class Scratch = detail::OptionalScratch>
ASC_BUILTIN void clamp_min(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           detail::Scalar<T> scalar,
                           detail::OptionalCount count = {},
                           const Scratch &temp_buffer = {}) {
  const int64_t n = count.orSizeOf(src);
  detail::runUnary(dst, src, n, temp_buffer,
                   detail::offer("vendor_clamp_min", 0, dst, src, scalar, n)
                       .onlyIf(detail::isHalfOrFloat<T>),
                   [&] { maxs(dst, src, scalar, n); });
}

/// Lowers the elements above `scalar` to it, as `mins` does. It needs no
/// scratch.
template <class T, class Scratch = detail::OptionalScratch>
ASC_BUILTIN void clamp_max(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           detail::Scalar<T> scalar,
                           detail::OptionalCount count = {},
                           const Scratch &temp_buffer = {}) {
  const int64_t n = count.orSizeOf(src);
  detail::runUnary(dst, src, n, temp_buffer,
                   detail::offer("vendor_clamp_max", 0, dst, src, scalar, n)
                       .onlyIf(detail::isHalfOrFloat<T>),
                   [&] { mins(dst, src, scalar, n); });
}

/// `dst[i] = first + i * step`, for `half`, `float`, `int16_t` or `int32_t`.
/// More than 32 bytes are filled up to a multiple of 32. It needs no scratch.
template <class T, class Scratch = detail::OptionalScratch>
ASC_BUILTIN void arange(const LocalTensor<T> &dst, detail::Scalar<T> first,
                        detail::Scalar<T> step,
                        detail::OptionalCount count = {},
                        const Scratch &temp_buffer = {}) {
  using namespace detail;
  const int64_t n = count.orSizeOf(dst);
  require(n >= 0, "'count' must not be negative");
  runCall(temp_buffer,
          {writes(dst, n > kPerBlock<T> ? inWholeBlocks<T>(n) : n)}, kNoScratch,
          [&](const Bytes &) { fillProgression(dst, first, step, n); });
}

} // namespace adv
} // namespace asc

#endif // ASC_ADV_ARITHMETIC_H
