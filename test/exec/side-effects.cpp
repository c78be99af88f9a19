// What basic ops do besides their result, as the vendor's code has it.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Outcome.h"

using namespace asc;

/// Writes what pads a row after each kind of copy.
[[asc::kernel]] void pads(int64_t *out, const int32_t *x) {
  const LocalTensorAuto<int32_t> row(8);
  const auto getPadding = [&] {
    data_copy_pad(row, GlobalTensor(x), {1, 16}, {false, 0, 4});
    return row.get_value(7);
  };
  set_pad_value(3);
  out[0] = getPadding();
  data_copy_pad(row, GlobalTensor(x), {1, 16}, {true, 0, 4, 7});
  out[1] = getPadding();
  data_copy(row, GlobalTensor(x), Nd2NzParams{1, 1, 4, 0, 4, 1, 1, 0});
  out[2] = getPadding();
}

[[asc::kernel]] void search(int64_t count, bool wantsIndex, int64_t scratch) {
  const LocalTensor<float> x(TPosition::VECCALC, 0, 8192),
      work(TPosition::VECCALC, 32768, scratch);
  duplicate(x, 1, 8192);
  reduce_min(work, x, work, count, wantsIndex);
}

static void expectScratch(int64_t count, bool wantsIndex, int64_t elements) {
  launch(search, 1, count, wantsIndex, elements);
#ifdef CHECKED
  expectFault("out of bounds", search, count, wantsIndex, elements - 1);
#endif
}

[[asc::kernel]] void dequantise(int64_t *out, int64_t stride) {
  const LocalTensorAuto<int32_t> a(256), b(256);
  const LocalTensorAuto<half> sum(128);
  duplicate(a, 1, 256);
  duplicate(b, 2, 256);
  set_deq_scale(half(2));
  add_deq_relu(sum, a, b, 64, 2, {1, 1, 1, 4, 8, stride});
  out[0] = static_cast<int64_t>(sum.get_value(127));
#ifndef CHECKED
  out[1] = a.get_value(127) != 1 && b.get_value(0) != 2;
#else
  out[1] = 1; // The checker takes them for garbage.
#endif
}

int main() {
  const int32_t x[8] = {};
  expectOutput({3, 7, 7}, pads, x);

  expectScratch(4096, false, 128);
  expectScratch(4096 + 63, false, 128);
  expectScratch(64 * 5, true, 16 + 2);
  expectScratch(4096, true, 128 + 8 + 2);
  expectScratch(4096 + 63, true, 128 + 8 + 2);

  expectOutput({6, 1}, dequantise, 8);
  int64_t out[2];
  expectFault("as if they were dense", dequantise, out, 16);
}
