// The error and gamma functions keep their error bounds.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Accuracy.h"

using namespace oracle;

ORACLE_CALL(Erf, erf(dst, x));
ORACLE_CALL(Erfc, erfc(dst, x));
ORACLE_CALL(Lgamma, lgamma(dst, x));
ORACLE_CALL(Digamma, digamma(dst, x));

static double digamma(double argument) {
  const Real pi = std::acos(Real(-1));
  Real x = argument, sum = 0;
  if (x == 0)
    return -1 / argument;
  if (x < 0) {
    const Real rest = x - std::round(x);
    if (rest == 0)
      return NAN;
    sum = -pi / std::tan(pi * rest);
    x = 1 - x;
  }
  for (; x < 32; ++x)
    sum -= 1 / x;
  const Real z = 1 / (x * x);
  const Real series =
      z * (1 / 12.L - z * (1 / 120.L - z * (1 / 252.L - z / 240)));
  return static_cast<double>(sum + std::log(x) - 0.5L / x - series);
}

int main() {
  Accuracy accuracy;
  for (int pole = 1; pole < 40; ++pole)
    accuracy.addNeighbours(pole, 64);
  accuracy.check<Erf>(ORACLE_REFERENCE(std::erf(x)), {{2}});
  accuracy.check<Erfc>(ORACLE_REFERENCE(std::erfc(x)), {{5}});
  accuracy.check<Lgamma>(ORACLE_REFERENCE(std::lgamma(x)),
                         {{6, 0}, {4, -INFINITY, 0, 16}}, 0.6);
  accuracy.check<Digamma>(ORACLE_REFERENCE(digamma(x)),
                          {{5, 0}, {4, -INFINITY, 0, 16}}, 0.6);
  return accuracy.finish();
}
