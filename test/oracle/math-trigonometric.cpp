// The trigonometric functions keep their error bounds.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Accuracy.h"

using namespace oracle;

ORACLE_CALL(Sin, sin(dst, x));
ORACLE_CALL(Cos, cos(dst, x));
ORACLE_CALL(Tan, tan(dst, x));
ORACLE_CALL(Asin, asin(dst, x));
ORACLE_CALL(Acos, acos(dst, x));
ORACLE_CALL(Atan, atan(dst, x));

static bool isAngle(double x) { return std::fabs(x) < 0x1p24; }

int main() {
  Accuracy accuracy;
  // The reduction cancels most next to a multiple of pi/2.
  for (int k = 1; k * M_PI_2 < 65504; ++k)
    accuracy.floats.add(k * M_PI_2);
  for (int64_t i = 0; i < accuracy.cases / 8; ++i) {
    accuracy.floats.add(accuracy.between(-65504, 65504));
    accuracy.floats.add(accuracy.between(-0x1p24, 0x1p24));
  }
  accuracy.check<Sin>(ORACLE_REFERENCE(isAngle(x) ? std::sin(x) : NAN),
                      {{4, -65504, 65504}, {4, -INFINITY, INFINITY, 0x1p-16}});
  accuracy.check<Cos>(ORACLE_REFERENCE(isAngle(x) ? std::cos(x) : NAN),
                      {{4, -65504, 65504}, {4, -INFINITY, INFINITY, 0x1p-16}});
  accuracy.check<Tan>(ORACLE_REFERENCE(isAngle(x) ? std::tan(x) : NAN),
                      {{5, -65504, 65504}, {6, -INFINITY, INFINITY, 0x1p-16}});
  accuracy.check<Asin>(ORACLE_REFERENCE(std::asin(x)), {{3}});
  accuracy.check<Acos>(ORACLE_REFERENCE(std::acos(x)), {{2}});
  accuracy.check<Atan>(ORACLE_REFERENCE(std::atan(x)), {{2}});
  return accuracy.finish();
}
