// Races between pipes. Each kernel runs first with its bug, then without.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not error: \
// RUN:   --implicit-check-not AscSanitizer --implicit-check-not clean

#include "Inputs/Launch.h"

using namespace asc;

#define KERNEL [[asc::kernel, asc::manual_sync]] void

inline void twice(const LocalTensor<float> &t) { add(t, t, t, 64); }

KERNEL scale(const float *x, bool ok) {
  LocalTensorAuto<float> in(64);
  data_copy(in, GlobalTensor(x), 64);
  if (ok)
    flag(HardEvent::MTE2_V);
  twice(in);
}
// CHECK:      AscSanitizer: pipe race in kernel 'scale', block 0
// CHECK-NEXT:   Write of 256 bytes at UB+0x0 by pipe V:
// CHECK-NEXT:     #0 twice {{.*}}races.cpp:[[#@LINE-11]]:50
// CHECK-NEXT:     #1 scale {{.*}}races.cpp:[[#@LINE-5]]:3
// CHECK-NEXT:   Previous write of 256 bytes at UB+0x0 by pipe MTE2:
// CHECK-NEXT:     #0 scale {{.*}}races.cpp:[[#@LINE-10]]:3
// CHECK-NEXT:   Location is tensor 'in', declared at {{.*}}races.cpp:[[#@LINE-12]]:26
// CHECK-NEXT:   Hint: no MTE2 -> V flag orders line [[#@LINE-12]] before line [[#@LINE-16]]
// CHECK-NEXT: SUMMARY: AscSanitizer: pipe race {{.*}}races.cpp:[[#@LINE-17]]:50 in scale
// CHECK-NEXT: error: kernel 'scale', block 0: {{.*}}races.cpp:[[#@LINE-18]]:50: pipe race: no MTE2 -> V flag
// CHECK-NEXT: clean

KERNEL reduction(float *z, bool ok) {
  LocalTensorAuto<float> a(64), sum(8), scratch(64);
  duplicate(a, 1, 64);
  pipe_barrier(PipeID::PIPE_V);
  reduce_sum(sum, a, scratch, 64);
  pipe_barrier(PipeID::PIPE_V);
  if (ok)
    flag(HardEvent::V_S);
  *z = sum.get_value(0);
}
// CHECK: AscSanitizer: pipe race in kernel 'reduction'
// CHECK-NEXT: Read of 4 bytes at UB+0x100 by pipe S:
// CHECK: Location is tensor 'sum'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no V -> S flag
// CHECK-NEXT: clean

template <class Queue>
KERNEL through(const float *x, float *z) {
  TPipe pipe;
  Queue queue;
  pipe.init_buffer(queue, 2, 256);
  for (int i = 0; i < 256; i += 64) {
    auto in = queue.template alloc_tensor<float>();
    data_copy(in, GlobalTensor(x + i), 64);
    queue.enque(in);
    auto out = queue.template deque<float>();
    data_copy(GlobalTensor(z + i), out, 64);
    queue.free_tensor(out);
  }
}
// CHECK: AscSanitizer: pipe race in kernel 'through<
// CHECK: Location is a buffer of queue 'queue', initialised at {{.*}}races.cpp:[[#@LINE-11]]:8
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no MTE2 -> MTE3 flag
// CHECK-NEXT: clean

KERNEL inPlace(const float *x, bool ok) {
  TPipe pipe;
  TQue<TPosition::VECIN, 0> queue;
  pipe.init_buffer(queue, 1, 256);
  for (int i = 0; i < 3; ++i) {
    LocalTensor<float> t;
    queue.alloc_tensor(t);
    data_copy(t, GlobalTensor(x), 64);
    queue.enque(t);
    if (!ok)
      abs(t, t, 64);
    queue.deque(t);
    abs(t, t, 64);
    queue.free_tensor(t);
  }
}
// CHECK: AscSanitizer: pipe race in kernel 'inPlace'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no MTE2 -> V flag
// CHECK-NEXT: clean

/// A flag covers only what came before its set.
KERNEL lateCopy(const float *x, bool ok) {
  LocalTensor<float> raw(TPosition::VECIN, 1024, 128);
  data_copy(raw, GlobalTensor(x), 64);
  set_flag(HardEvent::MTE2_V);
  data_copy(raw[64], GlobalTensor(x), 64);
  wait_flag(HardEvent::MTE2_V);
  abs(raw, raw, ok ? 64 : 65);
}
// CHECK: AscSanitizer: pipe race in kernel 'lateCopy'
// CHECK: Previous write of 256 bytes at UB+0x500 by pipe MTE2:
// CHECK: Location is tensor 'raw', declared at {{.*}}races.cpp:[[#@LINE-9]]:22
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK-NEXT: clean

KERNEL lanes(uint64_t second) {
  LocalTensorAuto<half> t(512);
  duplicate(t, 1, {0x5555555555555555, 0x5555555555555555}, 2, 2, 16);
  duplicate(t, 2, {0xaaaaaaaaaaaaaaaa, second}, 2, 2, 16);
  // The blocks between those.
  duplicate(t[16], 3, 128, 2, 2, 16);
}
// CHECK: AscSanitizer: pipe race in kernel 'lanes'
// CHECK-NEXT: Write of 132 bytes at UB+0x2 by pipe V:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no pipe_barrier(PIPE_V) orders
// CHECK-NEXT: clean

/// A flag from V carries what V has waited for.
KERNEL chain(float *x, bool ok) {
  LocalTensorAuto<float> a(64), b(64);
  duplicate(b, 0, 64);
  data_copy(a, GlobalTensor(x), 64);
  if (ok)
    flag(HardEvent::MTE2_V);
  flag(HardEvent::V_MTE3);
  data_copy(GlobalTensor(x + 56), b, 64);
}
// CHECK: AscSanitizer: pipe race in kernel 'chain'
// CHECK: Previous read of 256 bytes at 0x{{.*}} by pipe MTE2:
// CHECK: Location is byte 224 of argument 'x'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no MTE2 -> MTE3 flag
// CHECK-NEXT: clean

/// Later work inherits what S has waited for, but not what S has written.
KERNEL scalar(const float *x, bool ok) {
  LocalTensorAuto<float> a(64), b(8);
  data_copy(a, GlobalTensor(x), 64);
  flag(HardEvent::MTE2_S);
  abs(a, a, 64);
  b.set_value(0, 1);
  if (ok)
    flag(HardEvent::S_V);
  abs(b, b, 1);
}
// CHECK: AscSanitizer: pipe race in kernel 'scalar'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no S -> V flag
// CHECK-NEXT: clean

KERNEL pointer(float *z, bool ok) {
  LocalTensorAuto<float> a(8);
  duplicate(a, 1, 8);
  flag(HardEvent::V_MTE3);
  data_copy(GlobalTensor(z), a, 8);
  if (ok)
    pipe_barrier(PipeID::PIPE_ALL);
  z[64] = z[7];
}
// CHECK: AscSanitizer: pipe race in kernel 'pointer'
// CHECK: Location is byte 28 of argument 'z'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no MTE3 -> S flag
// CHECK-NEXT: clean

KERNEL atomics(float *z, bool ok) {
  LocalTensorAuto<float> a(8);
  duplicate(a, 1, 8);
  flag(HardEvent::V_MTE3);
  if (ok)
    set_atomic_add<float>();
  data_copy(GlobalTensor(z), a, 8);
  set_atomic_add<float>();
  data_copy(GlobalTensor(z), a, 8);
  set_atomic_none();
}
// CHECK: AscSanitizer: pipe race in kernel 'atomics'
// CHECK-NEXT: Atomic write of 32 bytes
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no pipe_barrier(PIPE_MTE3)
// CHECK-NEXT: clean

/// The second half of `t` is in flight, which matters only if it is touched.
template <class Body>
void besideCopy(const float *x, Body body) {
  LocalTensorAuto<float> t(128), other(64);
  LocalTensorAuto<uint32_t> words(64);
  duplicate(t, 0, 64);
  duplicate(other, 0, 64);
  pipe_barrier(PipeID::PIPE_V);
  data_copy(t[64], GlobalTensor(x), 64);
  body(t, other, words);
}

KERNEL gathers(const float *x, uint32_t offset) {
  besideCopy(x, [&](auto &t, auto &other, auto &words) {
    duplicate(words, offset, 64);
    pipe_barrier(PipeID::PIPE_V);
    gather(other, t, words, 0, 64);
  });
}
// CHECK: AscSanitizer: pipe race in kernel 'gathers'
// CHECK-NEXT: Read of 4 bytes at UB+0x100 by pipe V:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK-NEXT: clean

KERNEL packs(const float *x, uint32_t pattern) {
  besideCopy(x, [&](auto &t, auto &other, auto &words) {
    duplicate(words, pattern, 64);
    pipe_barrier(PipeID::PIPE_V);
    gather_mask(t[56], other, words, true, 32, {});
  });
}
// CHECK: AscSanitizer: pipe race in kernel 'packs'
// CHECK-NEXT: Write of 36 bytes at UB+0xe0 by pipe V:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK-NEXT: clean

KERNEL merges(const float *x, bool suspends) {
  besideCopy(x, [&](auto &t, auto &other, auto &) {
    mrg_sort(t[56], MrgSortSrcList<float>(other, other[8]),
             {{4, 4, 0, 0}, suspends, 3, 1});
  });
}
// CHECK: AscSanitizer: pipe race in kernel 'merges'
// CHECK-NEXT: Write of 64 bytes at UB+0xe0 by pipe V:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK-NEXT: clean

/// Many accesses later, the first is still remembered.
KERNEL longAgo(const float *x, bool ok) {
  LocalTensorAuto<float> t(8 * 100);
  for (int i = 0; i < 100; ++i)
    data_copy(t[8 * i], GlobalTensor(x), 8);
  if (ok)
    pipe_barrier(PipeID::PIPE_MTE2);
  data_copy(t[8], GlobalTensor(x), 16);
}
// CHECK: AscSanitizer: pipe race in kernel 'longAgo'
// CHECK: Previous write of 32 bytes at UB+0x20 by pipe MTE2:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no pipe_barrier(PIPE_MTE2)
// CHECK-NEXT: clean

/// The stores of a loop are remembered as one, but not across a flag.
KERNEL sweep(float *z, int step, int64_t from) {
  LocalTensorAuto<float> t(64);
  for (int i = 0; i < 64; ++i) {
    t.set_value(step > 0 ? i : 63 - i, 1);
    if (i == 31)
      flag(HardEvent::S_MTE3);
  }
  data_copy(GlobalTensor(z), t[from], 8);
}
// CHECK: AscSanitizer: pipe race in kernel 'sweep'
// CHECK: Previous write of 4 bytes at UB+0xa0 by pipe S:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no S -> MTE3 flag
// CHECK-NEXT: clean
// CHECK-NEXT: AscSanitizer: pipe race in kernel 'sweep'
// CHECK: Previous write of 4 bytes at UB+0x60 by pipe S:
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no S -> MTE3 flag
// CHECK-NEXT: clean

KERNEL turns(int count) {
  LocalTensorAuto<float> t(64);
  for (int i = 0; i < count; ++i)
    duplicate(t, 0, 64);
}
// CHECK: AscSanitizer: pipe race in kernel 'turns'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}no pipe_barrier(PIPE_V) orders one run of line [[#@LINE-4]] before the next
// CHECK-NEXT: clean

int main() {
  alignas(64) static float x[256], z[256];
  for (bool ok : {false, true})
    run(scale, x, ok);
  for (bool ok : {false, true})
    run(reduction, z, ok);
  run(through<TQue<TPosition::VECIN, 1>>, x, z);
  run(through<TQueBind<TPosition::VECIN, TPosition::VECOUT, 1>>, x, z);
  for (bool ok : {false, true})
    run(inPlace, x, ok);
  for (bool ok : {false, true})
    run(lateCopy, x, ok);
  for (uint64_t second : {uint64_t{1} << 62, uint64_t{1} << 63})
    run(lanes, second);
  for (bool ok : {false, true})
    run(chain, x, ok);
  for (bool ok : {false, true})
    run(scalar, x, ok);
  for (bool ok : {false, true})
    run(pointer, z, ok);
  for (bool ok : {false, true})
    run(atomics, z, ok);
  for (uint32_t offset : {256, 252})
    run(gathers, x, offset);
  for (uint32_t pattern : {0x1ff, 0xff0})
    run(packs, x, pattern);
  for (bool suspends : {false, true})
    run(merges, x, suspends);
  for (bool ok : {false, true})
    run(longAgo, x, ok);
  for (int from : {40, 24})
    run(sweep, z, 1, from);
  for (int from : {24, 32})
    run(sweep, z, -1, from);
  for (int count : {2, 1})
    run(turns, count);
}
