// With or without the checker, no write leaves a buffer whose bounds are known.
// Each kernel runs with the last offset that fits, one more, one before the
// buffer, and the offset of another buffer.
//
// RUN: %asc_cxx %s -o %t && %t 2>/dev/null | FileCheck %s
// RUN: %asc_cxx -fplugin-arg-asc-no-fuse %s -o %t && %t 2>/dev/null | FileCheck %s
// RUN: %asc_checked %s -o %t && %t 2>/dev/null | FileCheck %s

#include <asc_builtins.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

using namespace asc;

constexpr int64_t kSize = 1024, kRun = 64;

/// Writes `kRun` elements from `at` on.
using Writer = void (*)(float *z, float *other, int64_t at, int choice);
#define WRITER(name)                                                           \
  [[asc::kernel]] void name(float *z, [[maybe_unused]] float *other,           \
                            int64_t at, [[maybe_unused]] int choice)

#define ONES                                                                   \
  LocalTensorAuto<float> ones(kRun);                                           \
  duplicate(ones, 1.0f, kRun)

WRITER(copies) {
  ONES;
  data_copy(GlobalTensor(z + at), ones, kRun);
}
// CHECK: guards.cpp:[[@LINE-2]]:3: out of bounds: 'dst' of 'data_copy' ends 4 bytes past its device buffer of 4096 bytes
// CHECK-NEXT: guards.cpp:[[@LINE-3]]:3: out of bounds: 'dst' of 'data_copy' starts 4 bytes before its device buffer

WRITER(rows) {
  ONES;
  data_copy(GlobalTensor(z + at), ones, {2, 1, 0, kRun / 8 - 2});
}
// CHECK-NEXT: [[@LINE-2]]:3: {{.*}}ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(pads) {
  ONES;
  data_copy_pad(GlobalTensor(z)[at + 1], ones, {1, 4 * (kRun - 1), 0, 0});
  data_copy_pad(GlobalTensor(z)[at], ones, {1, 4, 0, 0});
}
// CHECK-NEXT: 'dst' of 'data_copy_pad' ends 4 bytes past
// CHECK-NEXT: 'dst' of 'data_copy_pad' starts 4 bytes before

WRITER(accumulates) {
  ONES;
  set_atomic_add<float>();
  data_copy(GlobalTensor(z + at), ones, kRun);
  set_atomic_none();
}
// CHECK-NEXT: [[@LINE-3]]:3: {{.*}}ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(fused) {
  LocalTensorAuto<float> tile(kRun);
  data_copy(tile, GlobalTensor(other), kRun);
  adds(tile, tile, 1.0f, kRun);
  data_copy(GlobalTensor(z + at), tile, kRun);
}
// CHECK-NEXT: [[@LINE-2]]:3: {{.*}}ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(values) {
  for (int64_t i = 0; i < kRun * choice; ++i)
    GlobalTensor(z).set_value(at + i, 1);
}
// CHECK-NEXT: [[@LINE-2]]:{{.*}}'set_value' ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(stores) {
  for (uint32_t i = 0; i != kRun * choice; ++i)
    (z + at)[i] = 1;
}
// CHECK-NEXT: [[@LINE-2]]:{{.*}}a store through a pointer ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(backwards) {
  for (float *end = z + at + kRun * choice; end != z + at;)
    *--end = 1;
}
// CHECK-NEXT: ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(sets) { std::memset(z + at, 1, 4 * kRun * choice); }
// CHECK-NEXT: [[@LINE-1]]:{{.*}}ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(moves) { std::memcpy(z + at, other, 4 * kRun); }
// CHECK-NEXT: [[@LINE-1]]:{{.*}}ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(throughIntegers) {
  ONES;
  const uint64_t address = reinterpret_cast<uint64_t>(z) + 4 * at;
  data_copy(GlobalTensor(reinterpret_cast<float *>(address)), ones, kRun);
}
// CHECK-NEXT: ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(swapped) {
  ONES;
  float *front = other, *back = z + at;
  for (int turn = 0; turn < choice; ++turn)
    std::swap(front, back);
  data_copy(GlobalTensor(front), ones, kRun);
}
// CHECK-NEXT: ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

WRITER(fromTable) {
  ONES;
  GlobalTensor<float> table[] = {GlobalTensor(other), GlobalTensor(z + at)};
  data_copy(table[choice], ones, kRun);
}
// CHECK-NEXT: ends 4 bytes past
// CHECK-NEXT: starts 4 bytes before

static void print(const Error &error) { std::puts(error.what()); }

static void run(Writer writer) {
  DeviceBuffer<float> z(kSize), other(kSize);
  const auto attempt = [&](int64_t at) {
    return try_launch(writer, 1, z.data(), other.data(), at, 1);
  };
  if (attempt(0) || attempt(kSize - kRun))
    std::puts("a write that fits has failed");
  for (const int64_t at : {kSize - kRun + 1, int64_t{-1}})
    if (const auto error = attempt(at))
      print(*error);
  const auto isZero = [](float value) { return value == 0; };
  if (!attempt(other.data() + kRun - z.data()) ||
      !std::all_of(other.data(), other.data() + kSize, isZero) ||
      z.data()[kSize] != 0)
    std::puts("other memory was written");
}

[[asc::kernel]] void variable(int *out, int index) {
  int counts[4] = {};
  counts[index] = 1;
  *out = counts[index / 2];
}

[[asc::kernel]] void listed(float *const *list, int64_t at) { list[0][at] = 1; }

[[asc::kernel]] void reads(const float *x, int64_t at) {
  LocalTensorAuto<float> tile(kRun);
  data_copy(tile, GlobalTensor(x + at), kRun);
}

int main() {
  for (const Writer writer :
       {copies, rows, pads, accumulates, fused, values, stores, backwards, sets,
        moves, throughIntegers, swapped, fromTable})
    run(writer);

  int out = 0;
  launch(variable, 1, &out, 3);
  print(*try_launch(variable, 1, &out, 4));
  // CHECK-NEXT: a store through a pointer ends 4 bytes past its variable of 16 bytes

  DeviceBuffer<float> z(kSize);
  float *list[] = {z.data()};
  launch(listed, 1, list, kSize - 1);
  print(*try_launch(listed, 1, list, 100 * kSize));
  // CHECK-NEXT: ends 405508 bytes past its device buffer
  list[0] = DeviceBuffer<float>(kSize).data();
  print(*try_launch(listed, 1, list, 0));
  // CHECK-NEXT: use after free: a store through a pointer is in a device buffer that was freed
  list[0] = nullptr;
  print(*try_launch(listed, 1, list, 0));
  // CHECK-NEXT: bad argument: a store through a pointer uses a null pointer

#ifndef CHECKED
  // The chip tolerates this.
  launch(reads, 1, z.data(), kSize - 1);
#endif
  print(*try_launch(reads, 1, z.data(), INT32_MIN));
  // CHECK-NEXT: 'src' of 'data_copy' starts 8589934592 bytes before its device buffer
  // CHECK-NOT: {{.}}
}
