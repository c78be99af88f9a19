// A pointer keeps its buffer's bounds on its way through integers.
//
// RUN: %asc_cxx %s -o %t && %t

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>

using namespace asc;

static void fill(uint64_t address) {
  const LocalTensorAuto<int32_t> local(8);
  duplicate(local, 7, 8);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  data_copy(GlobalTensor(reinterpret_cast<int32_t *>(address)), local, 8);
}

[[asc::kernel]] void divides(int32_t *base, int64_t offset) {
  fill((reinterpret_cast<uint64_t>(base) + offset + 31) / 32 * 32);
}

[[asc::kernel]] void shifts(int32_t *base, int64_t offset) {
  fill((reinterpret_cast<uint64_t>(base) + offset + 31) >> 5 << 5);
}

[[asc::kernel]] void steps(int32_t *base, int64_t offset) {
  auto address = reinterpret_cast<uint64_t>(base);
  for (int64_t done = 0, step = 0; done < offset; done += step) {
    step = done % 64 == 0 ? 32 : offset - done;
    address += step;
  }
  fill(address);
}

[[asc::kernel]] void offsets(int64_t offset, uint64_t base) {
  fill(offset + base);
}

[[asc::kernel]] void looksUp(const uint64_t *table, int64_t offset) {
  fill((table[0] + offset + 31) & ~uint64_t{31});
}

int main() {
  DeviceBuffer<int32_t> first(64), second(64);
  const auto distance =
      static_cast<int64_t>(reinterpret_cast<uint64_t>(second.data()) -
                           reinterpret_cast<uint64_t>(first.data()));
  int32_t *low = distance > 0 ? first.data() : second.data();
  const int32_t *high = distance > 0 ? second.data() : first.data();
  for (const auto kernel : {divides, shifts, steps}) {
    low[8] = 0;
    launch(kernel, 1, low, 32);
    EXPECT_EQ(low[8], 7);
    const auto error = try_launch(kernel, 1, low, std::abs(distance));
    EXPECT(error && std::strstr(error->what(), "out of bounds"));
    EXPECT_EQ(high[0], 0);
  }

  const auto base = reinterpret_cast<uint64_t>(low);
  launch(offsets, 1, 64, base);
  launch(looksUp, 1, &base, 96);
  EXPECT(low[16] == 7 && low[24] == 7);
  EXPECT(try_launch(offsets, 1, std::abs(distance), base).has_value());
  EXPECT(try_launch(looksUp, 1, &base, std::abs(distance)).has_value());
  EXPECT_EQ(high[0], 0);
}
