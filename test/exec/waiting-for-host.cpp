// A kernel may wait for the host or for another launch, however slow those are.
// It is in a deadlock once they all wait too.
//
// RUN: %asc_cxx -O1 %s -o %t
// RUN: env ASC_THREADS=1 %t
// RUN: env ASC_THREADS=2 %t
// RUN: %asc_checked %s -o %t.checked && %t.checked

#include "Inputs/Outcome.h"

#include <atomic>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace asc;
using Words = GlobalTensor<int32_t>;

constexpr int64_t kLine = 16;

static void clean(int32_t *word) {
  data_cache_clean_and_invalid(CacheLine::SINGLE_CACHE_LINE, Words(word));
}

/// Waits for `flag`. Then the first block adds one to `count`.
[[asc::kernel]] void awaitFlag(int32_t *flag, int32_t *count) {
  do
    clean(flag);
  while (*flag == 0);
  if (get_block_idx() == 0) {
    ++*count;
    clean(count);
  }
}

/// The same, with the two addresses in a table.
[[asc::kernel]] void awaitThroughTable(const uint64_t *table) {
  auto *flag = reinterpret_cast<int32_t *>(table[0]);
  auto *count = reinterpret_cast<int32_t *>(table[1]);
  do
    clean(flag);
  while (*flag == 0);
  ++*count;
  clean(count);
}

struct [[gnu::packed]] Packed {
  int8_t one;
  /// For indices that start at 1.
  int32_t *beforeCount;
};

[[asc::kernel]] void awaitPacked(int32_t *flag, Packed packed) {
  do
    clean(flag);
  while (*flag == 0);
  ++packed.beforeCount[packed.one];
}

[[asc::kernel]] void skipsBarrier() {
  if (get_block_idx() != 0)
    sync_all();
}

/// Long enough for a launch to be seen standing still.
static void dawdle() { usleep(150'000); }

static void raiseLate(int32_t *flag) {
  dawdle();
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
}

static bool isDeadlock(const std::optional<Error> &error) {
  return error && std::string(error->what()).find("no block can go on") !=
                      std::string::npos;
}

struct Signals {
  alignas(64) int32_t flag = 0;
  alignas(64) int32_t count = 0;
};

static void testSlowWriters() {
  // More blocks than cores may wait for the host.
  for (const int blocks : {1, 100}) {
    Signals words;
    std::thread host(raiseLate, &words.flag);
    launch(awaitFlag, blocks, &words.flag, &words.count);
    host.join();
    EXPECT_EQ(words.count, 1);
  }

  // The first launch has all threads when the second starts.
  Signals words, last;
  Stream first, second;
  first.launch(awaitFlag, 8, &words.count, &last.count);
  dawdle();
  second.launch(awaitFlag, 8, &words.flag, &words.count);
  raiseLate(&words.flag);
  first.synchronize();
  second.synchronize();
  EXPECT_EQ(last.count, 1);

  auto *shared = static_cast<Signals *>(
      mmap(nullptr, sizeof(Signals), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  if (fork() == 0) {
    raiseLate(&shared->flag);
    _exit(0);
  }
  launch(awaitFlag, 2, &shared->flag, &shared->count);
  wait(nullptr);
  EXPECT_EQ(shared->count, 1);

  shared->flag = 0;
  if (fork() == 0) {
    raiseLate(&shared->flag);
    _exit(0);
  }
  const uint64_t table[] = {reinterpret_cast<uint64_t>(&shared->flag),
                            reinterpret_cast<uint64_t>(&shared->count)};
  launch(awaitThroughTable, 1, table);
  wait(nullptr);
  EXPECT_EQ(shared->count, 2);
}

static void testDeadlocks() {
  Signals words;
  Stream first, second;
  first.launch(awaitFlag, 3, &words.flag, &words.count);
  second.launch(awaitFlag, 3, &words.count, &words.flag);
  EXPECT(isDeadlock(first.try_synchronize()));
  EXPECT(isDeadlock(second.try_synchronize()));

  std::thread([&] {
    EXPECT(isDeadlock(try_launch(awaitFlag, 2, &words.flag, &words.count)));
  }).join();

  // No thread could help here, so one that is awake makes no difference.
  std::atomic<bool> isDone = false;
  std::thread awake([&] {
    while (!isDone)
      usleep(1000);
  });
  EXPECT(isDeadlock(try_launch(skipsBarrier, 4)));
  isDone = true;
  awake.join();
}

static void testBuffers() {
  int32_t values[kLine] = {5};
  DeviceBuffer<int32_t> count(values, kLine), other(kLine);
  Stream stream;
  const auto whileGated = [&](auto action) {
    Signals words;
    stream.launch(awaitFlag, 2, &words.flag, count.data());
    // This would never return if it waited for the launch.
    std::thread host([&] {
      int32_t zeros[kLine];
      other.copy_to(zeros);
      raiseLate(&words.flag);
    });
    action();
    EXPECT_EQ(__atomic_load_n(&words.flag, __ATOMIC_ACQUIRE), 1);
    host.join();
    stream.synchronize();
  };
  whileGated([&] { count.copy_to(values); });
  EXPECT_EQ(values[0], 6);
  whileGated([&] { count.copy_from(values); });
  EXPECT_EQ(count.data()[0], 6);

  Signals words;
  const uint64_t addresses[] = {reinterpret_cast<uint64_t>(&words.flag),
                                reinterpret_cast<uint64_t>(count.data())};
  DeviceBuffer<uint64_t> table(addresses, 2);
  stream.launch(awaitThroughTable, 1, table.data());
  std::thread host(raiseLate, &words.flag);
  count.copy_to(values);
  EXPECT_EQ(values[0], 7);
  host.join();

  // A copy that the launch is waiting for goes first.
  stream.launch(awaitFlag, 2, other.data(), count.data());
  other.copy_from(values);
  count.copy_to(values);
  EXPECT_EQ(values[0], 8);

  words.flag = 0;
  stream.launch(awaitPacked, 1, &words.flag, Packed{1, count.data() - 1});
  host = std::thread(raiseLate, &words.flag);
  count.copy_to(values);
  EXPECT_EQ(values[0], 9);
  host.join();

  whileGated([&] { count = {}; });
}

int main() {
  testSlowWriters();
  testDeadlocks();
  testBuffers();
}
