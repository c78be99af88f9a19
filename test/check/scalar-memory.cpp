// A scalar loop costs the checker memory by the cache line, not by the element.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t | FileCheck %s

#include <asc_builtins.h>

#include <cstdio>
#include <sys/resource.h>
#include <vector>

[[asc::kernel]] void reverse(const uint8_t *x, uint8_t *z, int64_t count) {
  for (int64_t i = 0; i < count; ++i)
    z[count - 1 - i] = x[i];
}

static int64_t getPeakBytes() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

int main() {
  constexpr int64_t count = 1 << 20;
  std::vector<uint8_t> x(count, 1), z(count);
  asc::launch(reverse, 1, x.data(), z.data(), 1);
  const int64_t before = getPeakBytes();
  asc::launch(reverse, 1, x.data(), z.data(), count);
  // A record for each element would take over 100 bytes.
  const int64_t each = (getPeakBytes() - before) / (2 * count);
  std::printf("%s: %d bytes for each\n", each < 32 ? "few" : "many", int(each));
  // CHECK: few
}
