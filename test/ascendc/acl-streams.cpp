// The streams of acl run in the background and side by side.
//
// RUN: %asc_cxx -O1 -x asc %s -o %t
// RUN: env ASC_THREADS=1 %t 2>&1 | FileCheck %s --implicit-check-not=asc:
// RUN: env ASC_THREADS=2 %t 2>&1 | FileCheck %s --implicit-check-not=asc:

#include "../exec/Inputs/Expect.h"
#include "acl/acl.h"
#include "kernel_operator.h"

#define OK(call) EXPECT_EQ(call, ACL_SUCCESS)

using namespace AscendC;

constexpr int kLine = 16, kWords = 4;

/// Waits until word `at` is `value`, unless `at` is negative. Then appends
/// `digit` to word `to`.
__global__ __vector__ void step(__gm__ int32_t *x, int at, int32_t value,
                                int to, int32_t digit) {
  GlobalTensor<int32_t> words;
  words.SetGlobalBuffer(x);
  do
    DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(words);
  while (at >= 0 && words.GetValue(at * kLine) != value);
  words.SetValue(to * kLine, (words.GetValue(to * kLine) * 10) + digit);
  DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(words);
}

__global__ __vector__ void countForEver(__gm__ int32_t *x) {
  while (true)
    ++*x;
}

__global__ __vector__ void sayLate(uint32_t hash) {
  for (int32_t turn = 0; turn < 20'000'000; ++turn)
    hash = (hash * 33) ^ (hash >> 7);
  printf("last words %u\n", hash);
}

static int32_t *x;
static aclrtStream first, second;

static int32_t get(int word) {
  int32_t value = -1;
  OK(aclrtMemcpy(&value, 4, x + (word * kLine), 4, ACL_MEMCPY_DEVICE_TO_HOST));
  return value;
}

static void set(int word, int32_t value) {
  OK(aclrtMemcpy(x + (word * kLine), 4, &value, 4, ACL_MEMCPY_HOST_TO_DEVICE));
}

static void clear() {
  OK(aclrtSynchronizeDevice());
  OK(aclrtMemset(x, kWords * kLine * 4, 0, kWords * kLine * 4));
}

/// Each stream waits in turn for the other.
static void queueDialogue() {
  step<<<1, nullptr, first>>>(x, 0, 1, 0, 2);
  step<<<1, nullptr, first>>>(x, 0, 123, 0, 4);
  step<<<1, nullptr, second>>>(x, -1, 0, 0, 1);
  step<<<1, nullptr, second>>>(x, 0, 12, 0, 3);
}

static void testEvents() {
  aclrtEvent before, after;
  OK(aclrtCreateEvent(&before));
  OK(aclrtCreateEvent(&after));
  OK(aclrtRecordEvent(before, first));
  step<<<1, nullptr, first>>>(x, 1, 1, 0, 1);
  OK(aclrtRecordEvent(after, first));
  OK(aclrtStreamWaitEvent(second, after));
  step<<<1, nullptr, second>>>(x, -1, 0, 0, 2);

  OK(aclrtSynchronizeEvent(before));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(second, 20),
            ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  aclrtEventRecordedStatus event;
  OK(aclrtQueryEventStatus(after, &event));
  EXPECT_EQ(event, ACL_EVENT_RECORDED_STATUS_NOT_READY);
  aclrtStreamStatus stream;
  OK(aclrtStreamQuery(second, &stream));
  EXPECT_EQ(stream, ACL_STREAM_STATUS_NOT_READY);
  EXPECT_EQ(get(0), 0);

  set(1, 1);
  do
    OK(aclrtStreamQuery(second, &stream));
  while (stream != ACL_STREAM_STATUS_COMPLETE);
  EXPECT_EQ(get(0), 12);
  OK(aclrtQueryEventStatus(after, &event));
  EXPECT_EQ(event, ACL_EVENT_RECORDED_STATUS_COMPLETE);
  float ms = 0;
  OK(aclrtEventElapsedTime(&ms, before, after));
  EXPECT(ms > 0);
}

static void testGraph() {
  aclrtEvent fork, join;
  OK(aclrtCreateEvent(&fork));
  OK(aclrtCreateEvent(&join));
  aclmdlRI graph;
  OK(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  OK(aclrtMemsetAsync(x, 4, 0, 4, first));
  OK(aclrtRecordEvent(fork, first));
  OK(aclrtStreamWaitEvent(second, fork));
  queueDialogue();
  OK(aclrtRecordEvent(join, second));
  OK(aclrtStreamWaitEvent(first, join));
  step<<<1, nullptr, first>>>(x, 0, 1234, 1, 7);
  OK(aclmdlRICaptureEnd(first, &graph));
  for (int run = 0; run < 3; ++run)
    OK(aclmdlRIExecuteAsync(graph, second));
  OK(aclmdlRIDestroy(graph));
  OK(aclrtSynchronizeStream(second));
  EXPECT_EQ(get(1), 777);
}

static void testEnds() {
  aclrtStream stream;
  OK(aclrtCreateStream(&stream));
  countForEver<<<1, nullptr, stream>>>(x);
  step<<<1, nullptr, stream>>>(x, -1, 0, 1, 1);
  EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 5) != ACL_SUCCESS);
  OK(aclrtDestroyStreamForce(stream));
  EXPECT_EQ(get(1), 0);

  OK(aclrtCreateStream(&stream));
  step<<<1, nullptr, stream>>>(x, -1, 0, 1, 1);
  OK(aclrtDestroyStream(stream));
  EXPECT_EQ(get(1), 1);

  // CHECK: asc: error: kernel 'step', block 0: {{.*}} deadlock: no block can go on
  step<<<1, nullptr, first>>>(x, 2, 1, 1, 2);
  step<<<1, nullptr, first>>>(x, -1, 0, 1, 3);
  EXPECT_EQ(aclrtSynchronizeStream(first), ACL_ERROR_RT_AICORE_EXCEPTION);
  EXPECT_EQ(get(1), 13);
}

int main() {
  OK(aclInit(nullptr));
  OK(aclrtSetDevice(0));
  OK(aclrtCreateStream(&first));
  OK(aclrtCreateStream(&second));
  OK(aclrtMalloc((void **)&x, kWords * kLine * 4, ACL_MEM_MALLOC_HUGE_FIRST));
  clear();
  queueDialogue();
  OK(aclrtSynchronizeDevice());
  EXPECT_EQ(get(0), 1234);
  for (const auto test : {testEvents, testGraph, testEnds}) {
    clear();
    test();
  }
  // The program's end waits for this.
  // CHECK: last words
  sayLate<<<1, nullptr, first>>>(1);
}
