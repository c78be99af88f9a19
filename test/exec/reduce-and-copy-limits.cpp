// Reductions and copies reach as far as their fields allow, and fault beyond.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cstring>
#include <numeric>

using namespace asc;

/// The last `count` floats of UB.
static LocalTensor<float> top(int64_t count) {
  constexpr int64_t kAll = 192 * 1024 / 4;
  return LocalTensor<float>(TPosition::VECCALC, 0, kAll)[kAll - count];
}

static LocalTensor<float> filled(int64_t count) {
  const LocalTensor<float> tensor(TPosition::VECCALC, 0, count);
  duplicate(tensor, 1, count);
  return tensor;
}

[[asc::kernel]] void wholeSums(int64_t repeats) {
  whole_reduce_sum(top(2), filled(64), 64, repeats, 1, 1, 0);
}

[[asc::kernel]] void wholeMaxima(int64_t order) {
  whole_reduce_max(top(2), filled(64), 64, 1, 1, 1, 0,
                   static_cast<ReduceOrder>(order));
}

[[asc::kernel]] void pairs(int64_t mask) {
  pair_reduce_sum(top(8), filled(64), 1, mask, 1, 1, 8);
}

/// The first repeat is whole, and so writes more than the last.
[[asc::kernel]] void countedPairs(int64_t count) {
  const auto src = filled(128);
  set_mask_count();
  pair_reduce_sum(top(8), src, 1, {static_cast<uint64_t>(count), 0}, 0, 1, 8);
}

[[asc::kernel]] void broadcast(int64_t repeats) {
  brcb(top(64), filled(16), repeats, {});
}

[[asc::kernel]] void countedCopy(int64_t count) {
  const auto src = filled(128);
  set_mask_count();
  copy(top(72), src, {static_cast<uint64_t>(count), 0}, 1, {1, 1, 8, 8});
}

[[asc::kernel]] void atomicLength(int64_t bytes, float *data) {
  set_atomic_add<float>();
  data_copy_pad(GlobalTensor(data), filled(8), {1, bytes});
}

[[asc::kernel]] void atomicGap(int64_t bytes, float *data) {
  set_atomic_add<float>();
  data_copy_pad(GlobalTensor(data), filled(16), {2, 4, 0, bytes});
}

[[asc::kernel]] void sliceStride(int64_t stride, float *data) {
  data_copy(top(8), GlobalTensor(data), {{0, 7, 0, 1, 8}},
            {{0, 7, stride, 1, 8}}, 1);
}

[[asc::kernel]] void sliceRank(int64_t rank, float *data) {
  data_copy(GlobalTensor(data), filled(8), {{0, 7, 0, 1, 8}}, {{0, 7, 0, 1, 8}},
            rank);
}

[[asc::kernel]] void rowPitch(int64_t pitch, float *data) {
  data_copy(top(16), GlobalTensor(data), {1, 2, 8, 0, pitch, 2, 1, 0});
}

/// Strides beyond 8 bits, and a slice whose extents are its tensors' shapes.
[[asc::kernel]] void farApart(float *data) {
  constexpr int64_t kFar = 300;
  const auto rows = filled(8 * (2 * kFar + 8));
  auto results = top(16);
  GlobalTensor memory(data);
  results.set_shape_info(ShapeInfo({8, 2}));
  memory.set_shape_info(ShapeInfo({10, 4}));
  data_copy(results, memory, {{0, 7, 0, 1}, {0, 1, 0, 1}},
            {{2, 9, 0, 1}, {1, 3, 1, 1}}, 2);
  brcb(rows, results, 2, {1, kFar});
  copy(rows[8 * 2 * kFar], rows, 8, 2, {1, 1, 1, kFar});
  whole_reduce_sum(results, rows, 64, 3, 1, 1, kFar);
  data_copy_pad(memory, results, {1, 12});
}

template <typename Kernel, typename... Args>
void check(const char *text, Kernel kernel, int64_t bad, int64_t good,
           Args... args) {
  launch(kernel, 1, good, args...);
  const auto error = try_launch(kernel, 1, bad, args...);
  EXPECT(error.has_value());
  std::puts(error->what());
  EXPECT(std::strstr(error->what(), text));
  EXPECT(std::strstr(error->what(), "reduce-and-copy-limits.cpp:"));
}

int main() {
  float data[40];
  check("out of bounds", wholeSums, 3, 2);
  check("'order'", wholeMaxima, 4, 3);
  check("out of bounds", pairs, 17, 16);
  check("out of bounds", countedPairs, 66, 16);
  check("out of bounds", broadcast, 2, 1);
  check("out of bounds", countedCopy, 73, 72);

  std::iota(data, data + 40, 0.0f);
  check("whole, aligned elements", atomicLength, 6, 8, data);
  check("whole, aligned elements", atomicGap, 2, 4, data);
  check("'stride' in [0,", sliceStride, -8, 0, data);
  check("'dim_value'", sliceRank, 2, 1, data);
  check("must span a strip", rowPitch, 7, 8, data);

  std::iota(data, data + 40, 0.0f);
  launch(farApart, 1, data);
  EXPECT_EQ(data[0], 8 * (12 + 19) * 4);
  EXPECT_EQ(data[1], 8 * (32 + 39) * 4);
  EXPECT_EQ(data[2], 8 * (12 + 32 + 6));
}
