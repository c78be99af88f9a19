// Calls agree with the oracle when the compiler knows all their arguments.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Cast.h"
#include "Inputs/Compare.h"
#include "Inputs/Duplicate.h"
#include "Inputs/Elementwise.h"
#include "Inputs/Reduce.h"
#include "Inputs/Select.h"

using namespace oracle;
using asc::half;

/// `Op` with the arguments and the state of `call`, on random data.
template <typename Op, typename Source, const Call &call>
struct Fixed : Op {
  static void draw(Case &drawn) {
    drawn.call = call;
    const Format &format = kFormat<Source>;
    for (const Operand &source : {call.src0, call.src1})
      for (int64_t bit = 0; bit < 8 * source.bytes; bit += format.bits)
        storeBits(drawn.memory, 8 * source.offset + bit, format.bits,
                  drawn.drawElement(format));
  }
};

template <typename Op, typename Source, const Call &call>
struct oracle::CallSource<Fixed<Op, Source, call>> {
  static const Call &get(const Call &) { return call; }
};

/// Mode 2 is legal for every op below: EQ, CAST_FLOOR, VSEL_TENSOR_TENSOR_MODE.
constexpr Call makeCall(Form form, int64_t count, int64_t repeats) {
  Call call;
  call.form = form;
  call.count = count;
  call.repeats = repeats;
  call.bits[0] = 0xf0f0'0000'00ff'8001;
  call.dst = {0x0000, 0x1000};
  call.src0 = {0x1000, 0x1000};
  call.src1 = {0x2000, 0x1000};
  call.extra = {0x3000, 0x1000};
  call.scalar = 0x4248;
  call.mode = 2;
  return call;
}

constexpr Call strided(Call call) {
  call.dst.blockStride = 2;
  call.dst.repeatStride = 17;
  call.src0.repeatStride = 9;
  call.src1.blockStride = 0;
  return call;
}

constexpr Call after(Call call, uint64_t mask, bool counter) {
  call.before.mask[0] = mask;
  call.before.mask[1] = 0;
  call.before.counter = counter;
  return call;
}

constexpr Call kWhole = makeCall(Form::Count, 512, 0);
constexpr Call kTail = after(makeCall(Form::Count, 203, 0), 9, true);
constexpr Call kShort = makeCall(Form::Count, 3, 0);
constexpr Call kDense = makeCall(Form::Contiguous, 64, 3);
constexpr Call kPartial = makeCall(Form::Contiguous, 41, 3);
constexpr Call kBits = strided(makeCall(Form::Bits, 0, 4));
constexpr Call kKept = after(makeCall(Form::BitsAsIs, 0, 2), 0xff0f, false);
constexpr Call kCounted =
    strided(after(makeCall(Form::ContiguousAsIs, 0, 1), 150, true));

template <typename Op, typename Source, const Call &...calls>
void checkCalls(Suite &suite) {
  suite.check<Fixed<Op, Source, calls>...>();
}

int main() {
  Suite suite(20);
  checkCalls<Binary<Sub, float>, float, kWhole, kTail, kShort, kDense, kPartial,
             kBits, kKept, kCounted>(suite);
  checkCalls<WithScalar<Muls, half>, half, kTail, kDense, kBits, kCounted>(
      suite);
  checkCalls<Unary<Exp, float>, float, kTail, kBits>(suite);
  checkCalls<Cast<float, half, kAnyMode>, float, kTail, kDense, kCounted>(
      suite);
  checkCalls<Duplicate<uint16_t>, uint16_t, kShort, kDense, kKept>(suite);
  checkCalls<Compare<half>, half, kWhole, kBits>(suite);
  checkCalls<Select<float, uint8_t>, float, kTail, kPartial, kBits>(suite);
  checkCalls<ReduceSum<float>, float, kWhole, kTail, kPartial>(suite);
  checkCalls<ReduceMax<half>, half, kTail, kPartial>(suite);
  return suite.finish();
}
