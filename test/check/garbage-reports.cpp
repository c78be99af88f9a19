// Where garbage is reported, and what the report says. Each kernel is clean
// with its first argument to `run`, and not with the second.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=AscSanitizer

#include <asc_builtins.h>

#include <cstdio>

using namespace asc;

#define KERNEL(name)                                                           \
  [[asc::kernel, asc::manual_sync]] void name(int32_t *data, int n)

void drain() { pipe_barrier(PipeID::PIPE_ALL); }

KERNEL(tail) {
  LocalTensorAuto<int32_t> x(16), y(16);
  duplicate(x, 1, n);
  drain();
  adds(y, x, 1, 16);
  drain();
  data_copy(GlobalTensor(data), y, 16);
}
// CHECK-LABEL: tail is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'tail', block 0
// CHECK-NEXT:   Read of 64 bytes at UB+0x{{.*}} by pipe MTE3:
// CHECK-NEXT:     #0 tail {{.*}}.cpp:[[@LINE-5]]:3
// CHECK-NEXT:   Garbage at UB+0x{{.*}}, byte 60 of 'src', reaches global memory
// CHECK-NEXT:   It comes from bytes of 'x', declared at {{.*}}.cpp:[[@LINE-12]]:{{.*}}, that were never written
// CHECK-NEXT:   Location is tensor 'y', declared at {{.*}}.cpp:[[@LINE-13]]:
// CHECK-NEXT:   Hint: write these bytes first, or leave them out with 'data_copy_pad'
// CHECK-NEXT: SUMMARY: AscSanitizer: uninitialized read {{.*}}.cpp:[[@LINE-10]]:3 in tail

KERNEL(padding) {
  LocalTensorAuto<int32_t> x(8);
  data_copy_pad(x, GlobalTensor(data), {1, 20, 0, 0, 0}, {});
  drain();
  data_copy_pad(GlobalTensor(data), x, {1, n, 0, 0, 0});
}
// CHECK-LABEL: padding is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'padding'
//      CHECK:   It comes from the padding of 'data_copy_pad':
// CHECK-NEXT:     #0 padding {{.*}}.cpp:[[@LINE-7]]:3
//      CHECK:   Hint: leave the padding out, or give it a value
// CHECK-NEXT: SUMMARY: AscSanitizer

// An automatic tensor does not keep what the last turn wrote.
KERNEL(again) {
  for (int turn = 0; turn < 3; ++turn) {
    LocalTensorAuto<int32_t> x(8);
    if (turn < n)
      duplicate(x, 1, 8);
    drain();
    data_copy(GlobalTensor(data), x, 8);
    drain();
  }
}
// CHECK-LABEL: again is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'again'
//      CHECK: SUMMARY: AscSanitizer

/// Eight elements, of which four are written.
LocalTensor<int32_t> halfWritten() {
  const LocalTensor<int32_t> x(TPosition::VECCALC, 0, 8);
  duplicate(x, 1, 4);
  drain();
  return x;
}

KERNEL(branch) {
  const auto x = halfWritten();
  int32_t sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x.get_value(i);
  if (sum > 100)
    drain();
}
// CHECK-LABEL: branch is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'branch', block 0
// CHECK-NEXT:   Garbage reaches a branch:
// CHECK-NEXT:     #0 branch {{.*}}.cpp:[[@LINE-6]]:
// CHECK-NEXT:   It was read from local memory:
// CHECK-NEXT:     #0 branch {{.*}}.cpp:[[@LINE-9]]:
// CHECK-NEXT:   It comes from bytes that were never written
// CHECK-NEXT:   Location is tensor 'x', declared at
// CHECK-NEXT: SUMMARY: AscSanitizer: uninitialized read

KERNEL(bound) {
  const int32_t turns = halfWritten().get_value(n);
  for (int i = 0; i < turns; ++i)
    drain();
}
// CHECK-LABEL: bound is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'bound'
// CHECK-NEXT:   Garbage reaches a branch:
//      CHECK: SUMMARY: AscSanitizer

KERNEL(count) {
  const auto x = halfWritten();
  duplicate(x, 0, x.get_value(n) & 7);
}
// CHECK-LABEL: count is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'count'
// CHECK-NEXT:   Garbage reaches an address or a count:
//      CHECK: SUMMARY: AscSanitizer

KERNEL(offsets) {
  const LocalTensor<uint32_t> where(TPosition::VECCALC, 256, 8);
  duplicate(where, 0, 4);
  LocalTensorAuto<int32_t> x(8), y(8);
  drain();
  gather(y, x, where, 0, n);
}
// CHECK-LABEL: offsets is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'offsets'
//      CHECK:   byte 16 of 'src_offset', reaches an address or a count
//      CHECK: SUMMARY: AscSanitizer

// Neither the side that is not chosen counts, nor what `false &&` guards.
KERNEL(unchosen) {
  const int32_t garbage = halfWritten().get_value(7);
  if (n > 1 && garbage > 0)
    drain();
  GlobalTensor(data).set_value(0, n > 0 ? garbage : 0);
}
// CHECK-LABEL: unchosen is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'unchosen'
// CHECK-NEXT:   Garbage reaches global memory:
//      CHECK: SUMMARY: AscSanitizer

KERNEL(bit) {
  const LocalTensor<uint8_t> equal(TPosition::VECCALC, 256, 32);
  halfWritten();
  const LocalTensor<int32_t> x(TPosition::VECCALC, 0, 64);
  compare(equal, x, x, CMPMODE::EQ, 64);
  drain();
  if ((equal.get_value(0) >> n) & 1)
    drain();
}
// CHECK-LABEL: bit is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'bit'
// CHECK-NEXT:   Garbage reaches a branch:
//      CHECK: SUMMARY: AscSanitizer

KERNEL(array) {
  const auto x = halfWritten();
  int32_t kept[8];
  for (int i = 0; i < 8; ++i)
    kept[i] = x.get_value(i);
  printf("%d\n", kept[7] & 1);
  data[0] = kept[n];
}
// CHECK-LABEL: array is clean
//      CHECK: AscSanitizer: uninitialized read in kernel 'array'
// CHECK-NEXT:   Garbage reaches global memory:
// CHECK-NEXT:     #0 array {{.*}}.cpp:[[@LINE-5]]:
// CHECK-NEXT:   It was read from local memory:
// CHECK-NEXT:     #0 array {{.*}}.cpp:[[@LINE-9]]:
//      CHECK: SUMMARY: AscSanitizer

/// What the clean launch wrote is garbage again in the next.
KERNEL(leftOver) {
  const LocalTensor<int32_t> x(TPosition::VECCALC, 150000 / 32 * 32, 8);
  if (n != 0)
    x.set_value(1, n);
  data[0] = x.get_value(1);
}
// CHECK-LABEL: leftOver is clean
// CHECK-NEXT: AscSanitizer: uninitialized read in kernel 'leftOver'
//      CHECK: SUMMARY: AscSanitizer

static bool run(const char *name, void (*kernel)(int32_t *, int), int clean,
                int faulty) {
  int32_t data[16] = {};
  if (!try_launch(kernel, 1, data, clean))
    std::fprintf(stderr, "%s is clean\n", name);
  return try_launch(kernel, 1, data, faulty).has_value();
}

#define RUN(kernel, ...) run(#kernel, kernel, __VA_ARGS__)

int main() {
  return !(RUN(tail, 16, 15) && RUN(padding, 20, 21) && RUN(again, 3, 2) &&
           RUN(branch, 4, 5) && RUN(bound, 3, 4) && RUN(count, 3, 4) &&
           RUN(offsets, 4, 5) && RUN(unchosen, 0, 1) && RUN(bit, 3, 4) &&
           RUN(array, 3, 4) && RUN(leftOver, 1, 0));
}
