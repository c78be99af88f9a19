// Scalars, pointers and structs reach a kernel whatever the host ABI does.
//
// RUN: %asc_cxx -O0 %s -o %t.0 && %t.0
// RUN: %asc_cxx -O2 %s -o %t.2 && %t.2
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <array>
#include <vector>

// The device has no `double`.
using Wide = std::conditional_t<kOnDevice, float, double>;

enum class Small : uint8_t { Last = 250 };
enum Plain { kNegative = -7 };

[[asc::kernel]] void integers(int64_t *out, bool a, int8_t b, uint8_t c,
                              int16_t d, uint16_t e, int32_t f, uint32_t g,
                              int64_t h, Small i, Plain j, char k) {
  const int64_t values[] = {a, b, c, d, e, f, g, h, static_cast<int>(i), j, k};
  for (int64_t value : values)
    *out++ = value;
}

[[asc::kernel]] void floats(asc::half a, float b, asc::bfloat16 c, Wide d,
                            float *out) {
  out[0] = a;
  out[1] = b;
  out[2] = c;
  out[3] = static_cast<float>(d);
}

static void checkScalars() {
  using Integers = std::array<int64_t, 11>;
  Integers got{};
  asc::launch(integers, 1, got.data(), true, -128, 255, -32768, 65535,
              INT32_MIN, UINT32_MAX, INT64_MIN, Small::Last, kNegative, '\xff');
  EXPECT((got == Integers{1, -128, 255, -32768, 65535, INT32_MIN, UINT32_MAX,
                          INT64_MIN, 250, -7, -1}));

  // The arguments convert as in a call.
  std::array<float, 4> reals{};
  asc::launch(floats, 1, 1.5f, 2, -0.25f, 8.0f, reals.data());
  EXPECT((reals == std::array<float, 4>{1.5f, 2, -0.25f, 8}));
}

struct Empty {};
struct TwoFloats {
  float x, y;
};
struct Mixed {
  char tag;
  Wide weight;
};
struct [[gnu::packed]] Packed {
  uint8_t tag;
  uint32_t value;
};
struct Fields : TwoFloats {
  int low : 3;
  unsigned high : 13;
  union {
    uint32_t bits;
    float real;
  };
};
struct alignas(64) Large {
  int32_t table[300];
  Mixed nested[2];
  const int32_t *pointer;
};

[[asc::kernel]] void structs(Empty, TwoFloats a, Mixed b, Packed c, Fields d,
                             Large e, std::array<int16_t, 3> f, int index,
                             float *out) {
  out[0] = a.x - a.y;
  out[1] = b.tag + static_cast<float>(b.weight);
  out[2] = c.tag + c.value;
  out[3] = d.y + d.low + d.high + d.real;
  out[4] = e.table[index] + e.nested[index % 2].tag + *e.pointer;
  out[5] = f[index % 3];
}

static void checkStructs() {
  const int32_t pointee = 5000;
  Large large{};
  large.table[299] = 7;
  large.nested[1].tag = 30;
  large.pointer = &pointee;
  Fields fields{};
  fields.y = 0.5f;
  fields.low = -4;
  fields.high = 8000;
  fields.real = 0.25f;
  std::array<float, 6> got{};
  asc::launch(structs, 1, Empty{}, TwoFloats{5, 2}, Mixed{1, 0.5},
              Packed{1, 70000}, fields, large, std::array<int16_t, 3>{1, 2, -3},
              299, got.data());
  EXPECT((got == std::array<float, 6>{3, 1.5f, 70001, 7996.75f, 5037, -3}));
}

/// Scalar stores of different blocks must not share a cache line.
struct alignas(64) Slot {
  int64_t index, count, value;
};

[[asc::kernel]] void changeArgument(Slot *slots, Large large, int index) {
  large.table[index] += 1 + asc::get_block_idx();
  slots[asc::get_block_idx()] = {asc::get_block_idx(), asc::get_block_num(),
                                 large.table[index] + large.table[0]};
}

static void checkEachBlockHasItsOwnCopy() {
  for (int blocks : {1, 2, 48, 1000}) {
    std::vector<Slot> slots(blocks);
    asc::launch(changeArgument, blocks, slots.data(), Large{}, 0);
    for (int block = 0; block < blocks; ++block) {
      EXPECT_EQ(slots[block].index, block);
      EXPECT_EQ(slots[block].count, blocks);
      EXPECT_EQ(slots[block].value, 2 * (1 + block));
    }
  }
}

[[asc::kernel]] void untyped(const void *in, void *__restrict out,
                             const int *none) {
  *static_cast<int *>(out) = none ? *none : *static_cast<const int *>(in);
}

[[asc::kernel]] void noArguments() {}

static void checkPointers() {
  const int in = 17;
  int out = 0;
  asc::launch(untyped, 1, &in, &out, nullptr);
  EXPECT_EQ(out, 17);
  EXPECT(!asc::try_launch(noArguments, 3));
}

int main() {
  checkScalars();
  checkStructs();
  checkEachBlockHasItsOwnCopy();
  checkPointers();
}
