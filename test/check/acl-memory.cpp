// The ends of acl's allocations: their spare bytes, and offsets that overflow.
//
// RUN: %asc_checked %s -o %t && %t 2>&1 | FileCheck %s

#include <acl/acl.h>
#include <asc_builtins.h>

#include <cstdio>

[[asc::kernel]] void load(const float *x, int64_t offset, int64_t count) {
  asc::LocalTensorAuto<float> tile(64);
  asc::data_copy(tile, asc::GlobalTensor(x + offset), count);
}

static void run(const float *x, int64_t offset, int64_t count) {
  const auto error = asc::try_launch(load, 1, x, offset, count);
  std::fprintf(stderr, "%s\n", error ? "fails" : "passes");
}

int main() {
  aclrtSetDevice(0);
  float *x = nullptr;
  aclrtMalloc(reinterpret_cast<void **>(&x), 40, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(x, 40, 0, 40);

  run(x, 2, 8);
  // CHECK-NOT: {{.}}
  // CHECK: passes

  run(x, 0, 24);
  // CHECK-NEXT: acl-memory.cpp:12:3: warning: {{.*}}'src' of 'data_copy' ends 56 bytes past the 40 bytes that were asked for
  // CHECK-NEXT: passes

  run(x, 1, 24);
  // CHECK: 'src' of 'data_copy' ends 60 bytes past its device buffer of 40 bytes
  // CHECK-NOT: Hint
  // CHECK: fails

  run(x, INT32_MIN, 8);
  // CHECK: starts 8589934592 bytes before its device buffer
  // CHECK: Hint: a distance of about 2^31 or 2^32 {{.*}} suggests an overflow
  // CHECK: fails

  run(x, UINT32_MAX, 8);
  // CHECK: Hint: a distance of about 2^31 or 2^32
  // CHECK: fails

  run(x, 1000000, 8);
  // CHECK-NOT: Hint
  // CHECK: fails

  aclrtFree(x);
  run(x, 0, 8);
  // CHECK: 'src' of 'data_copy' is in a device buffer that was freed
}
