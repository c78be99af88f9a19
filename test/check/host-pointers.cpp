// The chip cannot reach the host's memory, so a checked launch warns of it.
//
// RUN: %asc_checked -include ascendc/layer/language.h %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: %asc_cxx -include ascendc/layer/language.h %s -o %t && %t 2>&1 | count 0

#include <acl/acl.h>
#include <kernel_operator.h>

struct Outputs {
  int *unused, *used;
};

__global__ void plain(int *out) { *out = 1; }
__global__ void nested(Outputs outputs) { *outputs.used = 2; }

int main() {
  aclrtSetDevice(0);
  int host = 0, *device = nullptr;
  aclrtMalloc(reinterpret_cast<void **>(&device), 8, ACL_MEM_MALLOC_HUGE_FIRST);
  plain<<<1>>>(device + 1);
  nested<<<1>>>(Outputs{nullptr, device});

  for (int turn = 0; turn < 2; ++turn)
    // CHECK: host-pointers.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: bad argument in kernel 'plain': 'out' points into no allocation
    plain<<<1>>>(&host);
  // CHECK: host-pointers.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}}'outputs.used' points into no allocation
  nested<<<1, nullptr, nullptr>>>(Outputs{device, &host});
  return aclrtSynchronizeDevice() != ACL_SUCCESS || host != 2;
}
