// Counts fuse whatever their integer type, and `data_copy_pad` at any length.
//
// RUN: %asc_verify -Rpass=asc %s
// RUN: %asc_cxx %s -o %t && %t
// RUN: %asc_cxx -fplugin-arg-asc-no-fuse %s -o %t && %t

#include "../exec/Inputs/Expect.h"

#include <asc_builtins.h>

#include <sys/mman.h>
#include <unistd.h>

using namespace asc;

template <class T, class Count>
void twice(T *from, T *to, Count n) {
  const LocalTensorAuto<T> x(128), y(128);
  data_copy_pad(x, GlobalTensor(from), {1, uint32_t(n * sizeof(T))}, {});
  add(y, x, x, int32_t(n));
  // expected-remark@+1 3 {{fused into one loop: 'data_copy_pad', 'add', 'data_copy_pad'}}
  data_copy_pad(GlobalTensor(to), y, {1, uint32_t(n) * uint32_t(sizeof(T))});
}

// expected-note@+1 {{called from}}
[[asc::kernel]] void floats(float *x, float *z, uint32_t n) { twice(x, z, n); }
// expected-note@+1 {{called from}}
[[asc::kernel]] void shorts(int16_t *x, int16_t *z, int n) { twice(x, z, n); }
// expected-note@+1 {{called from}}
[[asc::kernel]] void ints(int *x, int *z, int64_t n) { twice(x, z, n); }

[[asc::kernel]] void padding(float *from, float *to, uint32_t n) {
  const LocalTensorAuto<float> x(8), y(8);
  data_copy_pad(x, GlobalTensor(from), {1, n * 4}, {});
  // expected-remark@+1 {{fused into one loop: 'data_copy_pad', 'abs'}}
  abs(y, x, n);
  to[0] = x.get_value(7);
}

/// The end of a page that no accessible one follows.
template <class T>
static T *mapUpToGuard() {
  const long page = sysconf(_SC_PAGESIZE);
  auto *start = static_cast<char *>(
      mmap(nullptr, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  EXPECT(mprotect(start, page, PROT_READ | PROT_WRITE) == 0);
  return reinterpret_cast<T *>(start + page);
}

template <class T, class Count>
static void checkLengths(void (*kernel)(T *, T *, Count)) {
  T *x = mapUpToGuard<T>(), *z = mapUpToGuard<T>();
  for (int n = 0; n <= 128; ++n) {
    for (int i = 1; i <= n; ++i)
      x[-i] = static_cast<T>(n + i);
    launch(kernel, 1, x - n, z - n, n);
    launch(kernel, 1, x - n, x - n, n);
    for (int i = 1; i <= n; ++i) {
      EXPECT_EQ(z[-i], 2 * (n + i));
      EXPECT_EQ(x[-i], 2 * (n + i));
    }
  }
}

int main() {
  checkLengths(floats);
  checkLengths(shorts);
  checkLengths(ints);

  // Only the low 32 bits of this count reach the ops.
  int x[] = {1, 2, 3}, z[3] = {};
  launch(ints, 1, x, z, (int64_t{1} << 32) + 2);
  EXPECT(z[0] == 2 && z[1] == 4 && z[2] == 0);

  float row[] = {5, 6, 7}, last = 0;
  launch(padding, 1, row, &last, 3);
  EXPECT_EQ(last, 5);
}
