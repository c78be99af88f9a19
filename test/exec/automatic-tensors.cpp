// Automatic tensors that live together lie apart, and others share memory.
//
// RUN: %asc_cxx -O2 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <array>
#include <utility>

using Auto = asc::LocalTensorAuto<int32_t>;

/// Two of these do not fit in UB.
constexpr int kLarge = 32 * 1024;

static int32_t fillLarge(int32_t value) {
  Auto tensor(kLarge);
  asc::duplicate(tensor, value, kLarge);
  return tensor.get_value(0) + tensor.get_value(kLarge - 1);
}

[[asc::kernel]] void disjointScopes(int32_t *out, int rounds) {
  Auto kept(8);
  asc::duplicate(kept, 7, 8);
  int32_t sum = fillLarge(1) + fillLarge(10);
  for (int i = 0; i < rounds; ++i) {
    if (i % 2 == 0) {
      Auto even(kLarge);
      asc::duplicate(even, 100, kLarge);
      sum += even.get_value(i);
    } else {
      Auto odd(kLarge);
      asc::duplicate(odd, 1000, kLarge);
      sum += odd.get_value(i);
    }
  }
  out[0] = sum;
  out[1] = kept.get_value(7);
}

[[asc::kernel]] void arrays(int32_t *out, int count) {
  // No size is a whole number of blocks.
  Auto plain[3] = {Auto(3), Auto(70), Auto(13)};
  std::array<Auto, 2> wrapped = {Auto(9), Auto(1)};
  const auto at = [&](int i) -> const Auto & {
    return i < 3 ? plain[i] : wrapped[i - 3];
  };
  for (int i = 0; i < count; ++i)
    asc::duplicate(at(i), i + 1, at(i).get_size());
  for (int i = 0; i < count; ++i) {
    *out++ = at(i).get_size();
    *out++ = at(i).get_phy_addr() % 32;
    *out++ = at(i).get_value(0) * 10 + at(i).get_value(at(i).get_size() - 1);
  }
}

[[asc::kernel]] void views(int32_t *data, int start) {
  Auto tensor(32);
  const asc::GlobalTensor global(data, 40);
  asc::data_copy(tensor, global, 32);
  const asc::LocalTensor<int32_t> view = tensor[start];
  asc::muls(view, view, -1, 8);
  view[8].set_value(1, global[30].get_value(1));
  tensor.reinterpret_as<uint8_t>().set_value(1, 1);
  asc::data_copy(global, tensor, 32);
  global[32].set_value(0, view.get_phy_addr() - tensor.get_phy_addr());
  global.set_value(33, view.get_size());
  global.set_value(34, view.reinterpret_as<int16_t>().get_size());
}

/// Which memory a tensor names depends on the round.
[[asc::kernel]] void swapRoles(int32_t *out, int rounds) {
  Auto first(8), second(8);
  asc::LocalTensor<int32_t> older = first, newer = second;
  asc::duplicate(older, 0, 8);
  asc::duplicate(newer, 1, 8);
  for (int i = 0; i < rounds; ++i) {
    Auto sum(8);
    asc::add(sum, older, newer, 8);
    asc::data_copy(older, sum, 8);
    std::swap(older, newer);
  }
  *out = older.get_value(5);
}

int main() {
  std::array<int32_t, 2> sums{};
  asc::launch(disjointScopes, 1, sums.data(), 5);
  EXPECT_EQ(sums[0], 2322);
  EXPECT_EQ(sums[1], 7);

  using Facts = std::array<int32_t, 15>;
  Facts facts{};
  asc::launch(arrays, 1, facts.data(), 5);
  EXPECT((facts == Facts{3, 0, 11, 70, 0, 22, 13, 0, 33, 9, 0, 44, 1, 0, 55}));

  alignas(64) int32_t data[40];
  for (int i = 0; i < 40; ++i)
    data[i] = i;
  asc::launch(views, 1, data, 8);
  EXPECT_EQ(data[0], 256);
  for (int i = 1; i < 32; ++i)
    EXPECT_EQ(data[i], i == 17 ? 31 : i / 8 == 1 ? -i : i);
  EXPECT_EQ(data[32], 32);
  EXPECT_EQ(data[33], 24);
  EXPECT_EQ(data[34], 48);

  int32_t fibonacci = 0;
  asc::launch(swapRoles, 1, &fibonacci, 11);
  EXPECT_EQ(fibonacci, 89);
}
