// A forked child can launch and use streams, whatever the parent's threads were
// doing. An argument gives another number of children.
//
// UNSUPPORTED: emulated
// RUN: %asc_cxx -O1 -I%asc_prefix/include/ascendc %s -o %t
// RUN: env ASC_THREADS=3 %t
// RUN: %asc_checked -I%asc_prefix/include/ascendc %s -o %t.checked
// RUN: env ASC_THREADS=3 %t.checked 10

#include "Inputs/Outcome.h"
#include "acl/acl.h"

#include <atomic>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace asc;

constexpr int kBlocks = 4, kCount = 8;

template <bool Waits>
[[asc::kernel]] void addUp(int32_t *sums) {
  const LocalTensorAuto<int32_t> ones(kCount);
  duplicate(ones, 1, kCount);
  if constexpr (Waits)
    sync_all();
  set_atomic_add<int32_t>();
  data_copy(GlobalTensor(sums), ones, kCount);
  set_atomic_none();
}

[[asc::kernel]] void awaitFlag(const volatile int32_t *flag) {
  while (*flag == 0) {
  }
}

static void useEverything(Stream &stream, aclrtStream aclStream) {
  DeviceBuffer<int32_t> sums(kCount);
  launch(addUp<false>, kBlocks, sums.data());
  launch(addUp<true>, kBlocks, sums.data());
  stream.launch(addUp<false>, kBlocks, sums.data());
  int32_t values[kCount];
  sums.copy_to(values);
  EXPECT_EQ(values[0], 3 * kBlocks);
  stream.synchronize();

  EXPECT_EQ(aclrtMemsetAsync(sums.data(), 4, 0, 4, aclStream), ACL_SUCCESS);
  EXPECT_EQ(aclrtSynchronizeStream(aclStream), ACL_SUCCESS);
  EXPECT_EQ(sums.data()[0], 0);
}

static aclrtStream makeAclStream() {
  aclrtStream stream = nullptr;
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  return stream;
}

template <class Body>
static void inChild(Body body) {
  if (fork() == 0) {
    alarm(60);
    body();
    _exit(0);
  }
  int status = -1;
  wait(&status);
  EXPECT_EQ(status, 0);
}

int main(int argc, char **argv) {
  const int children = argc > 1 ? std::atoi(argv[1]) : 100;
  Stream stream;
  aclrtStream aclStream = makeAclStream();
  const auto work = [&] { useEverything(stream, aclStream); };

  std::atomic<bool> isDone = false;
  std::thread other([&] {
    Stream own;
    for (aclrtStream ownAcl = makeAclStream(); !isDone;)
      useEverything(own, ownAcl);
  });
  for (int child = 0; child < children; ++child)
    inChild(work);
  isDone = true;
  other.join();

  for (int child = 0; child < children; ++child) {
    work();
    inChild(work);
  }

  // What is queued at the fork is the parent's, and the child is told so.
  int32_t flag = 0;
  stream.launch(awaitFlag, 1, &flag);
  inChild([&] {
    EXPECT(stream.try_synchronize().has_value());
    work();
  });
  __atomic_store_n(&flag, 1, __ATOMIC_RELEASE);
  stream.synchronize();
}
