// Logic and shifts agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Elementwise.h"

using namespace oracle;

static Real shiftLeft(Real value, Real bits, const Format &format) {
  return (format.encode(value) << int(bits)) & lowBits(format.bits);
}

static Real shiftRight(Real value, Real bits, bool rounds) {
  return std::floor(std::ldexp(value, -int(bits)) + (rounds ? 0.5 : 0));
}

ORACLE_FUNCTION(ShiftLeft, shift_left, shiftLeft(a, b, lane.to), 0);
ORACLE_FUNCTION(ShiftRight, shift_right,
                shiftRight(a, b, lane.call.flag &&lane.to.isSigned), 0);

template <typename Function, typename T>
struct Shift : WithScalar<Function, T> {
  static void draw(Case &drawn) {
    WithScalar<Function, T>::draw(drawn);
    constexpr int kWidth = kFormat<T>.bits;
    drawn.call.scalar = drawn.random.oneIn(3)
                            ? drawn.random.pick({0, 1, kWidth - 1, kWidth})
                            : drawn.random.between(0, kWidth);
  }
};

/// Gives `round_en` in the form with a bit mask.
template <typename Function, typename T>
struct RoundingShift : Shift<Function, T> {
  static void draw(Case &drawn) {
    Shift<Function, T>::draw(drawn);
    drawn.call.flag = drawn.call.form == Form::Bits && !drawn.random.oneIn(4);
  }

  static void issue(const Call &call, uint8_t *memory) {
    if (call.form != Form::Bits)
      return Shift<Function, T>::issue(call, memory);
    Function::call(local<T>(call.dst), local<T>(call.src0), call.scalar,
                   call.bits, call.repeats, unaryParams(call), true, call.flag);
  }
};

int main() {
  Suite suite;
  checkTypes<Binary, And, int16_t, uint16_t>(suite);
  checkTypes<Binary, Or, int16_t, uint16_t>(suite);
  checkTypes<Unary, Not, int16_t, uint16_t>(suite);
  checkTypes<Shift, ShiftLeft, int16_t, uint16_t, int32_t, uint32_t>(suite);
  checkTypes<RoundingShift, ShiftRight, int16_t, uint16_t, int32_t, uint32_t>(
      suite);
  return suite.finish();
}
