// 100,000 launches from 8 threads, half of them through streams, and one in
// seven with a fault. Each has the right outcome, and memory stays flat.
//
// RUN: %asc_cxx -O1 %s -o %t && env ASC_THREADS=4 %t | FileCheck %s
// RUN: %asc_cxx -O1 -fsanitize=address,undefined %s -o %t.address
// RUN: env ASC_THREADS=4 %t.address 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=WARNING --implicit-check-not=error
// RUN: %asc_cxx -O1 -fsanitize=thread %s -o %t.thread
// RUN: env ASC_THREADS=4 %t.thread | FileCheck %s
// RUN: %asc_checked -O1 -fsanitize=thread %s -o %t.checked
// RUN: env ASC_THREADS=4 %t.checked 2> %t.reports > %t.out
// RUN: FileCheck %s < %t.out
//
// CHECK: 100000 launches, 0 wrong, memory flat

#include <asc_builtins.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sanitizer/allocator_interface.h>
#include <thread>
#include <vector>

constexpr int kThreads = 8, kRounds = 10, kLaunchesPerRound = 1250;
constexpr int kBlocks = 3, kTile = 64;

/// Queues and copies, with a fault in the runtime if `bytes` is too much.
[[asc::kernel]] void increment(int32_t *data, int64_t bytes) {
  asc::GlobalTensor tile(data + (kTile * asc::get_block_idx()), kTile);
  asc::TPipe pipe;
  asc::TQue<asc::TPosition::VECIN> queue;
  pipe.init_buffer(queue, 2, bytes);
  auto local = queue.alloc_tensor<int32_t>();
  asc::data_copy_pad(local, tile, {1, kTile * 4, 0, 0}, {});
  queue.enque(local);
  local = queue.deque<int32_t>();
  asc::adds(local, local, 1, kTile);
  asc::data_copy(tile, local, kTile);
  queue.free_tensor(local);
}

/// Each block takes its neighbour's tile. A fault leaves the others waiting.
[[asc::kernel]] void rotate(int32_t *data, int64_t faulty) {
  const int64_t block = asc::get_block_idx();
  asc::GlobalTensor all(data, int64_t{kBlocks} * kTile);
  asc::LocalTensorAuto<int32_t> local(kTile);
  asc::data_copy(local, all[(block + 1) % kBlocks * kTile], kTile);
  if (block == faulty)
    asc::trap();
  asc::sync_all();
  asc::adds(local, local, 1, kTile);
  asc::data_copy(all[block * kTile], local, kTile);
}

static std::atomic<int> launches = 0, wrong = 0;

static void launchMany(asc::Stream &shared) {
  asc::Stream own;
  asc::DeviceBuffer<int32_t> data(size_t{kBlocks} * kTile);
  int32_t expected = 0;
  for (int index = 0; index < kLaunchesPerRound; ++index, ++launches) {
    const bool faults = index % 7 == 0, waits = index % 11 == 0;
    const auto kernel = waits ? rotate : increment;
    const int64_t argument =
        waits ? (faults ? 1 : -1) : (faults ? 1 << 20 : kTile * 4);
    std::optional<asc::Error> error;
    if (index % 2 == 0) {
      error = asc::try_launch(kernel, kBlocks, data.data(), argument);
    } else {
      // The errors of a shared stream go to whoever asks first.
      asc::Stream &stream = faults || index % 4 == 1 ? own : shared;
      stream.launch(kernel, kBlocks, data.data(), argument);
      error = stream.try_synchronize();
    }
    expected += faults ? 0 : 1;
    const char *kind = waits ? "block 1" : "out of local memory";
    if (faults ? !error || !std::strstr(error->what(), kind) : !!error)
      ++wrong;
    for (size_t at = 0; at < data.size(); at += kTile - 1)
      wrong += data.data()[at] == expected ? 0 : 1;
  }
}

/// What is resident, or under a sanitizer, whose own history grows, the heap.
static long getKilobytesInUse() {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  return static_cast<long>(__sanitizer_get_current_allocated_bytes() / 1024);
#else
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  long kilobytes = 0;
  status >> kilobytes;
  return kilobytes;
#endif
}

int main() {
  asc::Stream shared;
  std::vector<long> growths;
  long used = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<std::thread> threads;
    for (int index = 0; index < kThreads; ++index)
      threads.emplace_back(launchMany, std::ref(shared));
    for (std::thread &thread : threads)
      thread.join();
    growths.push_back(getKilobytesInUse() - used);
    used += growths.back();
  }

  // A pool grows in a round in which more blocks than ever run at once. A leak
  // shows in every round, and here from 10 bytes a launch.
  std::sort(growths.begin(), growths.end());
  const long usual = growths[(kRounds / 2) - 1];
  std::printf("%d launches, %d wrong, memory %s: %ld KiB, %ld more a round\n",
              launches.load(), wrong.load(), usual < 97 ? "flat" : "grows",
              used, usual);
}
