// The rounding functions and `sign` are exact.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Accuracy.h"

using namespace oracle;

ORACLE_CALL(Ceil, ceil(dst, x));
ORACLE_CALL(Floor, floor(dst, x));
ORACLE_CALL(Round, round(dst, x));
ORACLE_CALL(Trunc, trunc(dst, x));
ORACLE_CALL(Frac, frac(dst, x));
ORACLE_CALL(Sign, sign(dst, x));

int main() {
  Accuracy accuracy;
  // Adding 0 turns -0 into +0, as the device's rounding does.
  accuracy.check<Ceil>(ORACLE_REFERENCE(std::ceil(x) + 0.), {{0}}, 0);
  accuracy.check<Floor>(ORACLE_REFERENCE(std::floor(x) + 0.), {{0}}, 0);
  accuracy.check<Round>(ORACLE_REFERENCE(std::nearbyint(x) + 0.), {{0}}, 0);
  accuracy.check<Trunc>(ORACLE_REFERENCE(std::trunc(x) + 0.), {{0}}, 0);
  accuracy.check<Frac>(ORACLE_REFERENCE(x - (std::trunc(x) + 0.)), {{0}}, 0);
  accuracy.check<Sign>(ORACLE_REFERENCE((x > 0) - (x < 0)), {{0}}, 0);
  return accuracy.finish();
}
