// The hyperbolic functions keep their error bounds.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Accuracy.h"

using namespace oracle;

ORACLE_CALL(Sinh, sinh(dst, x));
ORACLE_CALL(Cosh, cosh(dst, x));
ORACLE_CALL(Tanh, tanh(dst, x));
ORACLE_CALL(Asinh, asinh(dst, x));
ORACLE_CALL(Acosh, acosh(dst, x));
ORACLE_CALL(Atanh, atanh(dst, x));

int main() {
  Accuracy accuracy;
  accuracy.check<Sinh>(ORACLE_REFERENCE(std::sinh(x)), {{3}});
  accuracy.check<Cosh>(ORACLE_REFERENCE(std::cosh(x)), {{3}});
  accuracy.check<Tanh>(ORACLE_REFERENCE(std::tanh(x)), {{2}});
  accuracy.check<Asinh>(ORACLE_REFERENCE(std::asinh(x)), {{3}});
  accuracy.check<Acosh>(ORACLE_REFERENCE(std::acosh(x)), {{3}});
  accuracy.check<Atanh>(ORACLE_REFERENCE(std::atanh(x)), {{3}});
  return accuracy.finish();
}
