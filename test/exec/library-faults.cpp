// The calls of <asc/adv.h> in kernels with automatic sync and no TPipe, and the
// faults that only run-time values show.
//
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Outcome.h"

#include <asc/adv.h>

using namespace asc;

/// In elements of one tensor, whose first 64 are the source.
struct Layout {
  int64_t dst = 64, count = 64, scratch = 128, scratchFloats = 128;
};

[[asc::kernel]] void activate(Layout layout) {
  const LocalTensorAuto<float> all(256);
  duplicate(all, 1, 256);
  LocalTensor<float> scratch = all[layout.scratch];
  scratch.set_size(layout.scratchFloats);
  adv::gelu(all[layout.dst], all, layout.count,
            scratch.reinterpret_as<uint8_t>());
}

[[asc::kernel]] void swishInto(int64_t dst) {
  const LocalTensorAuto<float> all(128);
  duplicate(all, 1, 128);
  adv::silu(all[dst], all, 64);
}

/// Calls on single elements and on vectors, in turn.
[[asc::kernel]] void runningSums(float *data, int64_t tiles) {
  for (int64_t i = 0; i < tiles; ++i) {
    const LocalTensorAuto<float> tile(64), columns(64);
    const GlobalTensor part(data + (64 * i));
    data_copy(tile, part, 64);
    adv::cumsum<1>(tile, tile, {8, 8});
    adv::cumsum<0>(tile, tile, {8, 8});
    adv::transpose(columns, tile, 8, 8);
    data_copy(part, columns, 64);
  }
}

/// In several copies, and twice through one scratch.
[[asc::kernel]] void fillTwice(int64_t *out) {
  const LocalTensorAuto<uint8_t> scratch(256);
  adv::fill(GlobalTensor(out), -(int64_t{1} << 40), 99, scratch);
  adv::fill(GlobalTensor(out), 7, 3, scratch);
}

/// Copies out the scratch of a reduction, or the source that it has reused.
template <bool ReusesSource>
[[asc::kernel]] void leak(float *out) {
  const LocalTensorAuto<float> src(32), dst(8), scratch(16);
  duplicate(src, 1, 32);
  duplicate(scratch, 1, 16);
  adv::reduce_sum<0, ReusesSource>(dst, src, {4, 8},
                                   scratch.reinterpret_as<uint8_t>());
  data_copy(GlobalTensor(out), ReusesSource ? src[0] : scratch[0], 8);
}

int main() {
  launch(activate, 1, Layout());
  launch(activate, 1, Layout{0});
  expectFault("a result of this call overlaps", activate, Layout{8});
  expectFault("larger than a tensor", activate, Layout{200});
  expectFault("is negative", activate, Layout{64, -1});
  expectFault("the scratch of this call overlaps", activate,
              Layout{64, 64, 120});
  const auto error = try_launch(activate, 1, Layout{64, 64, 128, 120});
  EXPECT(error && std::string(error->what())
                          .find(kOnDevice ? "trap" : "too little scratch") !=
                      std::string::npos);
  launch(swishInto, 1, 64);
  expectFault("a result of this call overlaps", swishInto, 0);

  std::vector<float> data(3 * 64, 1);
  launch(runningSums, 1, data.data(), 3);
  for (int i = 0; i < 3 * 64; ++i)
    EXPECT_EQ(data[i], ((i / 8 % 8) + 1) * ((i % 8) + 1));
  std::vector<int64_t> words(100);
  launch(fillTwice, 1, words.data());
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(words[i], i < 3 ? 7 : i < 99 ? -(int64_t{1} << 40) : 0);
#ifdef CHECKED
  expectFault("uninitialized", leak<false>, data.data());
  expectFault("uninitialized", leak<true>, data.data());
#endif
}
