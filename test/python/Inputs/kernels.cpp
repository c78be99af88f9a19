#include <asc_builtins.h>

#include <array>

enum class Mode : uint8_t { Slow, Fast = 200 };

struct Range {
  int16_t low, high;
};
struct Base {
  uint64_t total;
};
struct Tiling : Base {
  Range ranges[2];
  int8_t grid[2][3];
  Mode mode;
  union {
    float real;
    uint32_t bits;
  };
  const int32_t *table;
};

[[asc::kernel]] void scalars(double *out, bool flag, int8_t small, uint64_t big,
                             asc::half half, asc::bfloat16 brain, float real,
                             Mode mode) {
  out[0] = flag;
  out[1] = small;
  out[2] = static_cast<double>(big);
  out[3] = half;
  out[4] = brain;
  out[5] = real;
  out[6] = static_cast<int>(mode);
}

[[asc::kernel]] void byValue(int64_t *out, Tiling tiling) {
  out[0] = static_cast<int64_t>(tiling.total);
  out[1] = tiling.ranges[1].low;
  out[2] = tiling.grid[1][2];
  out[3] = static_cast<int>(tiling.mode);
  out[4] = tiling.bits;
  out[5] = tiling.table ? tiling.table[1] : -1;
}

[[asc::kernel]] void byPointer(int64_t *out, const Range *range) {
  *out = range->high - range->low;
}

struct Flags {
  uint32_t low : 3, high : 5;
};
struct Packed {
  Flags flags;
  std::array<int32_t, 2> pair;
};

[[asc::kernel]] void packed(int64_t *out, Packed given) {
  *out = given.flags.high + given.pair[1];
}

[[asc::kernel]] void address(uint64_t *out, const void *pointer) {
  *out = reinterpret_cast<uint64_t>(pointer);
}

[[asc::kernel]] void stamp(uint8_t *bytes) { *bytes = 42; }

namespace ops {
template <class T>
[[asc::kernel]] void copy(const T *from, T *to, int64_t count) {
  asc::LocalTensorAuto<T> tile(64);
  asc::data_copy(tile, asc::GlobalTensor(from), count);
  asc::data_copy(asc::GlobalTensor(to), tile, count);
}
template void copy(const float *, float *, int64_t);
template void copy(const asc::bfloat16 *, asc::bfloat16 *, int64_t);
} // namespace ops

[[asc::kernel]] void twice(int32_t *) {}
[[asc::kernel]] void twice(float *) {}
