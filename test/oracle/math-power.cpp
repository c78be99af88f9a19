// `log`, `exp` and `power` keep their error bounds.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Accuracy.h"

using namespace oracle;

ORACLE_CALL(Log, log(dst, x));
ORACLE_CALL(Exp, exp(dst, x, kTile, 0));
ORACLE_CALL(ExpLevel2, exp(dst, x, kTile, 2));
ORACLE_CALL(ExpLevel12, exp(dst, x, kTile, 12));
ORACLE_CALL(Power, power(dst, x, y));

static double shortSeries(double x, double) {
  const double f = std::isinf(x) ? 0 : x - std::floor(x);
  return std::exp(std::floor(x)) * (1 + f + f * f / 2);
}

/// Gives each base an exponent, mostly one that keeps the power in range.
static void drawExponents(Accuracy &accuracy, Samples &samples,
                          const Format &format) {
  const double range = 0.85 * format.maxExponent() + 3;
  for (size_t i = 0; i < samples.x.size(); ++i) {
    const double inRange =
        accuracy.between(-range, range) / std::log(std::fabs(samples.x[i]));
    const double y = accuracy.random.pick(
        {inRange, inRange, std::round(inRange), accuracy.between(-4, 4),
         accuracy.draw(Palette::Mixed, format)});
    samples.y[i] = static_cast<float>(format.round(y));
  }
  const double specials[] = {0, 0x1p-24, 0.5, 1, 2, 3, 2047, INFINITY, NAN};
  for (const double x : specials)
    for (const double y : specials)
      for (const int signs : {0, 1, 2, 3})
        samples.add(signs & 1 ? -x : x, signs & 2 ? -y : y);
}

int main() {
  Accuracy accuracy;
  accuracy.check<Log>(ORACLE_REFERENCE(std::log(x)), {{1}});
  accuracy.check<Exp>(ORACLE_REFERENCE(std::exp(x)), {{1}});
  accuracy.check<ExpLevel2>(shortSeries, {{4}});
  accuracy.check<ExpLevel12>(ORACLE_REFERENCE(std::exp(x)), {{4}});

  drawExponents(accuracy, accuracy.halves, kHalf);
  drawExponents(accuracy, accuracy.floats, kFloat);
  // The logarithm's error counts most at the root of 2, under a large exponent.
  for (int64_t i = 0; i < accuracy.cases / 4; ++i)
    accuracy.floats.add(accuracy.between(0.65, 1.5),
                        accuracy.between(-256, 256));
  accuracy.check<Power>(ORACLE_REFERENCE(std::pow(x, y)), {{5}});
  return accuracy.finish();
}
