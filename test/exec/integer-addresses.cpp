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

[[asc::kernel]] void strides(const uint64_t *table, int64_t offset) {
  for (uint64_t at = *table; at <= *table + offset; at += offset)
    fill(at);
}

[[asc::kernel]] void rounds(const uint64_t *table, int64_t offset) {
  fill((*table + offset + 31) / 32 * 32);
}

[[asc::kernel]] void picks(int32_t *one, int32_t *other, int64_t offset) {
  fill(offset != 0 ? reinterpret_cast<uint64_t>(one) + offset
                   : reinterpret_cast<uint64_t>(other));
}

/// Writes the same place of a peer's buffer, in three spellings.
[[asc::kernel]] void rebases(uint64_t peer, uint64_t own, int32_t *pointer,
                             uint64_t integer) {
  const auto address = reinterpret_cast<uint64_t>(pointer);
  fill(peer + (address - own));
  fill(peer + integer - own + 32);
  fill(peer + (address & 63) + 64);
}

static void checkRebasing(int32_t *own, int32_t *peer) {
  std::memset(peer, 0, 64 * sizeof(int32_t));
  launch(rebases, 1, reinterpret_cast<uint64_t>(peer),
         reinterpret_cast<uint64_t>(own), own + 8,
         reinterpret_cast<uint64_t>(own + 8));
  EXPECT(peer[8] == 7 && peer[16] == 7 && peer[24] == 7);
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
  for (const auto kernel : {looksUp, strides, rounds}) {
    launch(kernel, 1, &base, 128);
    EXPECT(try_launch(kernel, 1, &base, std::abs(distance)).has_value());
  }
  EXPECT(try_launch(picks, 1, low, low + 8, std::abs(distance)).has_value());
  EXPECT_EQ(high[0], 0);

  checkRebasing(first.data(), second.data());
  checkRebasing(second.data(), first.data());
}
