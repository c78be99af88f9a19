// Ops that end in a conversion agree with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Cast.h"
#include "Inputs/Elementwise.h"

using namespace oracle;
using asc::half;

/// Converts `exact` to the type of the sources, then to that of the result.
static Real narrow(Real exact, const Lane &lane) {
  for (const Format *format : {&lane.from, &lane.to})
    exact = format->decode(format->convert(exact, Rounding::Rint));
  return exact;
}

static Real dequantise(Real value, const Lane &lane) {
  return kHalf.decode(castElement(lane.call, kHalf, kInt32, value));
}

ORACLE_FUNCTION(AddReluCast, add_relu_cast, narrow(relu(a + b), lane), 0);
ORACLE_FUNCTION(SubReluCast, sub_relu_cast, narrow(relu(a - b), lane), 0);
ORACLE_FUNCTION(MulCast, mul_cast, narrow((a * b), lane), 0);
ORACLE_FUNCTION(AddDeqRelu, add_deq_relu,
                relu(dequantise(kInt32.round(a + b), lane)), 0);
ORACLE_FUNCTION(CastDeq, cast_deq, dequantise(a, lane), 0);

/// `Op` after a `set_deq_scale`, most of the time.
template <typename Op>
struct Scaled : Op {
  static void draw(Case &drawn) {
    Op::draw(drawn);
    drawn.call.hasSetting = !drawn.random.oneIn(4);
    drawn.call.setting = drawn.drawElement(kHalf);
  }

  static void issue(const Call &call, uint8_t *memory) {
    if (call.hasSetting)
      asc::set_deq_scale(fromBits<half>(call.setting));
    Op::issue(call, memory);
  }
};

/// `Op`, which on the device keeps intermediate results in its sources.
template <typename Op>
struct SpoilsSources : Op {
  static void draw(Case &drawn) {
    drawn.takesCounter = false;
    drawn.hasDenseSources = true;
    Op::draw(drawn);
  }

  static void model(const Call &call, Machine &machine) {
    Op::model(call, machine);
    machine.clobber(call.src0);
    machine.clobber(call.src1);
  }
};

template <typename To, typename From>
void checkReluCasts(Suite &suite) {
  suite.check<
      Elementwise<Second::Tensor, AddReluCast, To, From, Form::BitsAsIs>,
      Elementwise<Second::Tensor, SubReluCast, To, From, Form::BitsAsIs>>();
}

int main() {
  Suite suite;
  checkReluCasts<half, float>(suite);
  checkReluCasts<int8_t, half>(suite);
  checkReluCasts<int8_t, int16_t>(suite);
  suite.check<Elementwise<Second::Tensor, MulCast, int8_t, half, Form::Bits>,
              Elementwise<Second::Tensor, MulCast, uint8_t, half, Form::Bits>,
              SpoilsSources<Scaled<
                  Elementwise<Second::Tensor, AddDeqRelu, half, int32_t>>>,
              Scaled<Elementwise<Second::None, CastDeq, half, int32_t>>>();
  return suite.finish();
}
