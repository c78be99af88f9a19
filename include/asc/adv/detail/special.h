//===- special.h - Formulas of the error and gamma functions --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ADV_DETAIL_SPECIAL_H
#define ASC_ADV_DETAIL_SPECIAL_H

#include "elementary.h"

namespace asc::detail::formula {

template <class V>
constexpr V erf(V x) {
  const V a = min(abs(x), 4);
  // erf(a) / a - 1 for a <= 1.
  const V small =
      polynomial(a * a,
                 {7.88916077e-05f, -0.000802085269f, 0.00518953661f,
                  -0.0268544443f, 0.112836003f, -0.376126260f, 0.128379166f}) *
          a +
      a;
  // ln erfc(a) from 1 to 4, where erf becomes 1.
  const V large = 1 - exp(polynomial(a - 1, {-0.00115041272f, 0.00902598165f,
                                             -0.0410258844f, -0.843226969f,
                                             -2.63895845f, -1.84960556f}));
  return timesSignOf(where(a < 1, small, large), x);
}

template <class V>
constexpr V erfc(V x) {
  // From here on the result is 0.
  const V a = min(abs(x), 10.25f);
  const V t = a / (a + 2);
  // erfc(a) e^(a^2) (1 + 2a), which stays between 1 and 1.3.
  const V scaled =
      polynomial(t - 0.5f,
                 {0.0302706864f, -0.198030144f, -0.221295908f, 0.272893727f,
                  0.416208327f, -0.465485394f, -0.634525001f, 1.62968683f,
                  -1.47896910f, 0.553956807f}) *
          t +
      1;
  const V ratio = scaled / (a * 2 + 1);
  // The exponential would magnify what the square rounds off.
  const V square = a * a;
  const V high = leading(a);
  const V lost = high * high - square + (a - high) * (a + high);
  const V result = (ratio - ratio * lost) * exp(-square);
  return where(x < 0, 2 - result, result);
}

template <class V>
constexpr V lgamma(V x) {
  const V a = abs(x);
  // Below 1/2, G(a) = G(1 + a) / a. What follows is ln G(1 + d).
  const auto isSmall = a < 0.5f;
  const V d = where(isSmall, a, a - 1);
  const V u = (d - 1) / (d + 3);
  // Without its two roots, ln G(1 + d) / (d u) is almost flat from -1/2 to 7.
  const V fitted =
      polynomial(u, {0.00844150782f, 0.535435617f, 0.00439841626f,
                     -0.0685939491f, 0.00667613605f, 0.277554244f,
                     0.0110545103f, 0.258160233f, 0.0179284252f, 0.367160916f,
                     0.0348354764f, 0.590730250f, 0.0860604867f, 1.69113743f}) *
          (d * u) +
      0;
  // Stirling's series, whose constant is ln(2 pi) / 2 - 1/2.
  const V inverse = 1 / a;
  const V series =
      polynomial(inverse * inverse, {1.f / 1260, -1.f / 360, 1.f / 12}) *
      inverse;
  const V stirling = (a - 0.5f) * (ln(a) - 1) + (series + 0.418938533f);
  const V shifted = where(a < 8, fitted, stirling);

  // |G(-a)| = pi / (a G(a) |sin(pi a)|). Every float from 2^23 on is a pole.
  const V bounded = min(a, 0x1p23f);
  // sin(pi r) / pi for r <= 1/2.
  const V sine =
      oddSeries(abs(bounded - round(bounded)),
                {0.0247250777f, -0.190447405f, 0.811716437f, -1.64493334f});
  const auto isNegative = x < 0;
  const V divisor = where(isNegative, where(isSmall, sine, sine * bounded),
                          where(isSmall, a, a.like(1)));
  return where(isNegative, -min(shifted, 0x1p127f), shifted) - ln(divisor);
}

template <class V>
constexpr V digamma(V x) {
  const V a = abs(x);
  // Below 1, psi(a) = psi(1 + a) - 1 / a. What follows is psi(1 + d).
  const auto isSmall = a < 1;
  const V d = where(isSmall, a, a - 1);
  const V divisor = d + 3;
  const V fromRoot = d - 0x1.d8b618p-2f - 0x1.ab5f2p-27f;
  // psi(1 + d) divisor / fromRoot, from 0 to 7.
  const V fitted =
      polynomial((d - 1) / divisor,
                 {0.561501741f, 0.660733044f, -1.62807739f, 1.79530990f,
                  -1.24230659f, 1.47947681f, -1.19764876f, 1.58125746f,
                  -1.13145983f, 1.77355278f, -1.03059173f, 3.14123011f}) *
      fromRoot / divisor;
  // The derivative of Stirling's series.
  const V inverse = 1 / x;
  const V square = inverse * inverse;
  const V series =
      polynomial(square, {1.f / 252, -1.f / 120, 1.f / 12}) * square;
  const V shifted =
      where(a < 8, fitted, ln(a) - (abs(inverse) * 0.5f + series));
  const V stepped = shifted - inverse;

  // psi(-a) = psi(1 + a) + pi cot(pi a). r / r makes the poles NaN.
  const V r = a - round(a);
  // pi r cot(pi r) / (1/4 - r^2) for |r| <= 1/2.
  const V cotangent =
      polynomial(r * r, {7.05933237f, 0.865796149f, 3.00351143f, 2.64454055f,
                         2.70484972f, 2.84050632f, 4.00000000f}) *
      ((0.5f - r) * (r + 0.5f)) / r;
  // NOLINTNEXTLINE(misc-redundant-expression)
  const V reflected = where(isSmall, shifted, stepped) + cotangent * (r / r);
  return where(x < 0, reflected, where(isSmall, stepped, shifted));
}

} // namespace asc::detail::formula

#endif // ASC_ADV_DETAIL_SPECIAL_H
