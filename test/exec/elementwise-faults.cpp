// Shifts and quantisation fault on what only shows at run time.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>

using namespace asc;

constexpr int64_t kUbBytes = 192 * 1024;

template <typename T>
[[asc::kernel]] void shift(int64_t bits) {
  const LocalTensorAuto<T> x(16);
  duplicate(x, 1, 16);
  shift_right(x, x, bits, 16);
}

[[asc::kernel]] void quantizeAfter(int64_t setsHalf) {
  const LocalTensorAuto<int16_t> x(16);
  duplicate(x, 1, 16);
  set_deq_scale(1, 0, true);
  if (setsHalf)
    set_deq_scale(2);
  cast_deq(x.reinterpret_as<int8_t>(), x, 16, false);
}

[[asc::kernel]] void quantizeAtEnd(int64_t count) {
  const LocalTensorAuto<int16_t> x(32);
  const LocalTensor<int8_t> last(TPosition::VECCALC, kUbBytes - 32, 32);
  duplicate(x, 1, 32);
  set_deq_scale(1, 0, true);
  cast_deq(last, x, count, false);
}

[[asc::kernel]] void dequantizeWithin(int64_t bytes) {
  TPipe pipe;
  TBuf<> buffer;
  pipe.init_buffer(buffer, bytes);
  const auto x = buffer.get<int32_t>();
  duplicate(x, 1, 24);
  set_deq_scale(2);
  add_deq_relu(x.reinterpret_as<half>(), x[8], x[16], 8);
}

static void check(void (*kernel)(int64_t), int64_t good, int64_t bad,
                  const char *text) {
  launch(kernel, 1, good);
  const auto error = try_launch(kernel, 1, bad);
  EXPECT(error && std::strstr(error->what(), text));
  EXPECT(std::strstr(error->what(), "elementwise-faults.cpp:"));
}

int main() {
  check(shift<int16_t>, 16, 17, "16-bit elements shift by 0 to 16 bits");
  check(shift<uint32_t>, 32, 33, "'scalar' of 'shift_right'");
  check(shift<uint32_t>, 0, -1, "'scalar' of 'shift_right'");
  check(quantizeAfter, 0, 1, "needs the last 'set_deq_scale'");
  check(quantizeAtEnd, 16, 17, "out of bounds");
  check(dequantizeWithin, 184 * 1024, 185 * 1024,
        "the scratch area at the top of UB");
}
