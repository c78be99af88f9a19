// What the host does to memory before it has waited for the work that uses it
// has the same outcome on every run.
//
// RUN: %asc_cxx -O1 -x asc %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=asc:

#include "../exec/Inputs/Expect.h"
#include "acl/acl.h"
#include "kernel_operator.h"

#include <unistd.h>

#define OK(call) EXPECT_EQ(call, ACL_SUCCESS)

constexpr size_t kBytes = 64;
constexpr auto kIn = ACL_MEMCPY_HOST_TO_DEVICE,
               kOut = ACL_MEMCPY_DEVICE_TO_HOST;

/// Takes a while, and adds one.
__global__ __vector__ void increment(__gm__ uint32_t *x) {
  uint32_t hash = 1;
  for (int32_t turn = 0; turn < 3'000'000; ++turn)
    hash = (hash * 33) ^ (hash >> 7);
  x[0] += 1;
  x[1] = hash;
}

static uint32_t *device, *pinned;
static aclrtStream first, second;

static void copyIn() {
  OK(aclrtMemcpyAsync(device, kBytes, pinned, kBytes, kIn, first));
}
static void copyOut() {
  OK(aclrtMemcpyAsync(pinned, kBytes, device, kBytes, kOut, first));
}

static void testChangedSource() {
  // CHECK: asc: error: the host changed the source of an asynchronous copy (64 bytes
  copyIn();
  // However long ago the copy was done, the host cannot know that.
  usleep(20'000);
  ++pinned[15];
  EXPECT_EQ(aclrtSynchronizeStream(first), ACL_ERROR_RT_PARAM_INVALID);

  // CHECK: asc: error: the host changed the source
  copyIn();
  OK(aclrtSynchronizeStream(second));
  ++pinned[0];
  copyIn();
  --pinned[0];
  // CHECK: asc: error: the host changed the source
  EXPECT_EQ(aclrtSynchronizeDevice(), ACL_ERROR_RT_PARAM_INVALID);

  // CHECK: asc: error: the host changed the source
  OK(aclrtMemcpy2dAsync(device, 8, pinned, 16, 8, 2, kIn, first));
  ++pinned[4];
  EXPECT_EQ(aclrtSynchronizeStream(first), ACL_ERROR_RT_PARAM_INVALID);
}

static void testWhatIsFine() {
  OK(aclrtMemcpy2dAsync(device, 8, pinned, 16, 8, 2, kIn, first));
  ++pinned[2];
  OK(aclrtSynchronizeStream(first));

  // The stream itself changes the source.
  pinned[0] = 0;
  for (int trip = 0; trip < 2; ++trip) {
    copyIn();
    increment<<<1, nullptr, first>>>(device);
    copyOut();
  }
  OK(aclrtSynchronizeStream(first));
  EXPECT_EQ(pinned[0], 2);

  // The host waits at second hand.
  aclrtEvent copied;
  OK(aclrtCreateEvent(&copied));
  copyIn();
  OK(aclrtRecordEvent(copied, first));
  OK(aclrtStreamWaitEvent(second, copied));
  OK(aclrtSynchronizeStream(second));
  pinned[0] = 0;
  OK(aclrtSynchronizeStream(first));

  // A copy of memory that is not pinned is done when its call returns.
  uint32_t value = 0;
  increment<<<1, nullptr, first>>>(device);
  OK(aclrtMemcpyAsync(&value, 4, device, 4, kOut, first));
  EXPECT_EQ(value, 3);
}

static void testEarlyReads() {
  copyOut();
  usleep(2000);
  EXPECT_EQ(pinned[0], 0);
  OK(aclrtSynchronizeStream(first));
  EXPECT_EQ(pinned[0], 3);

  // CHECK: asc: warning: aclrtMemcpy reads memory that kernel 'increment' uses, though nothing has waited
  uint32_t value = 0;
  increment<<<1, nullptr, first>>>(device);
  OK(aclrtMemcpy(&value, 4, device, 4, kOut));
  EXPECT_EQ(value, 4);

  // CHECK: asc: warning: aclrtMemset writes memory that kernel 'increment' uses
  increment<<<1, nullptr, first>>>(device);
  OK(aclrtMemset(device, 4, 0, 4));

  // A host that polls the destination gets it in the end.
  copyOut();
  while (__atomic_load_n(pinned, __ATOMIC_ACQUIRE) != 0)
    usleep(1000);
  OK(aclrtSynchronizeStream(first));
}

int main() {
  OK(aclrtSetDevice(0));
  OK(aclrtCreateStream(&first));
  OK(aclrtCreateStream(&second));
  OK(aclrtMalloc((void **)&device, kBytes, ACL_MEM_MALLOC_HUGE_FIRST));
  OK(aclrtMallocHost((void **)&pinned, kBytes));
  OK(aclrtMemset(pinned, kBytes, 0, kBytes));
  testChangedSource();
  testWhatIsFine();
  testEarlyReads();

  // CHECK: asc: warning: aclrtFreeHost frees memory that an asynchronous memcpy uses
  copyIn();
  increment<<<1, nullptr, first>>>(device);
  OK(aclrtFreeHost(pinned));
  OK(aclrtFree(device));
  OK(aclrtSynchronizeStream(first));
}
