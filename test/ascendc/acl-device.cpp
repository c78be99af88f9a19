// Each thread has to set a device before it uses one.
//
// RUN: %asc_cxx -x asc %s -o %t
// RUN: echo '{"defaultDevice": {"default_device": "0"}}' > %t.json
// RUN: %t %t.json 2>&1 | FileCheck %s
// RUN: env ASC_OPTIONS=halt=0 not %t %t.json 2>&1 | FileCheck %s --check-prefix BAD
// BAD: asc: error: ASC_OPTIONS: 'halt' is no option

#include "../exec/Inputs/Expect.h"
#include "acl/acl.h"
#include "kernel_operator.h"

#include <thread>

#define OK(call) EXPECT_EQ(call, ACL_SUCCESS)
#define REFUSED(call) EXPECT_EQ(call, ACL_ERROR_RT_CONTEXT_NULL)

static_assert(sizeof(aclrtBinaryLoadOption) == 20);

__global__ __vector__ void mark(__gm__ int32_t *x) { *x = 1; }

static void expectNoDevice() {
  void *handle = nullptr;
  int32_t word = 0, other = 0;
  const auto kind = ACL_MEMCPY_HOST_TO_DEVICE;
  REFUSED(aclrtMalloc(&handle, 64, ACL_MEM_MALLOC_HUGE_FIRST));
  REFUSED(aclrtMallocHost(&handle, 64));
  REFUSED(aclrtMemcpy(&word, 4, &other, 4, kind));
  REFUSED(aclrtMemcpy2d(&word, 4, &other, 4, 4, 1, kind));
  REFUSED(aclrtMemcpyAsync(&word, 4, &other, 4, kind, nullptr));
  REFUSED(aclrtMemset(&word, 4, 0, 4));
  REFUSED(aclrtCreateStream(&handle));
  REFUSED(aclrtCreateEvent(&handle));
  REFUSED(aclrtGetDevice(&word));
  REFUSED(aclrtGetCurrentContext(&handle));
  REFUSED(aclrtSynchronizeStream(nullptr));
  REFUSED(aclrtSynchronizeDevice());
  mark<<<1, nullptr, nullptr>>>(&word);
  EXPECT_EQ(word, 1);
}

int main(int, char **argv) {
  OK(aclInit(nullptr));
  // CHECK: asc: warning: kernel 'mark' is launched by a thread that has no device
  expectNoDevice();
  OK(aclrtSetDevice(0));
  aclrtContext context;
  OK(aclrtGetCurrentContext(&context));
  std::thread([&] {
    expectNoDevice();
    OK(aclrtSetCurrentContext(context));
    OK(aclrtSynchronizeDevice());
    // The device stays until each call that set it is undone.
    OK(aclrtSetDevice(0));
    OK(aclrtResetDevice(0));
  }).join();

  int32_t *word = nullptr;
  OK(aclrtMallocHost((void **)&word, 4));
  *word = 0;
  mark<<<1, nullptr, nullptr>>>(word);
  OK(aclrtResetDevice(0));
  EXPECT_EQ(*word, 1);
  expectNoDevice();

  OK(aclrtCreateContext(&context, 0));
  OK(aclrtSynchronizeDevice());
  OK(aclrtDestroyContext(context));
  expectNoDevice();

  OK(aclFinalize());
  OK(aclInit(argv[1]));
  std::thread([] { OK(aclrtSynchronizeDevice()); }).join();
}
