// Cores that wait for each other in Ascend C, and scalars that pass the cache
// by.
// RUN: %asc_checked -Wall -Wextra -Werror %s -o %t && %t | FileCheck %s

#include "kernel_operator.h"

#include <asc/host.h>
#include <cstdio>
#include <vector>

using namespace AscendC;

/// Block 1 tells block 0, which starts first. All writes share one cache line.
__global__ __vector__ void publish(__gm__ int32_t *words, bool hasBarrier) {
  if (GetBlockIdx() == 1) {
    WriteGmByPassDCache(words + 1, 21);
    if (hasBarrier)
      dsb(DSB_DDR);
    st_dev(1, words, 0);
    return;
  }
  while (ReadGmByPassDCache(words) == 0) {
  }
  WriteGmByPassDCache(words + 2, 2 * ld_dev(words + 1, 0));
}

/// In each round, two cores fill a row each, and three others add those up.
__global__ __vector__ void rounds(GM_ADDR workspace, __gm__ int32_t *rows,
                                  __gm__ int32_t *sums) {
  TPipe pipe;
  GroupBarrier<PipeMode::MTE3_MODE> barrier(workspace, 2, 3);
  GlobalTensor<int32_t> global;
  global.SetGlobalBuffer(rows);
  const int32_t id = GetBlockIdx();
  int32_t sum = 0;
  for (int32_t round = 0; round < 3; ++round) {
    if (id >= 3) {
      InitOutput(global[(round * 16) + ((id - 3) * 8)], 8, id + (10 * round));
      barrier.Arrive(id - 3);
      PipeBarrier<PIPE_ALL>();
    } else {
      barrier.Wait(id);
      sum += global.GetValue(round * 16) + global.GetValue((round * 16) + 8);
    }
  }
  WriteGmByPassDCache(sums + id, sum);
}

/// Each core fills its part, and then copies its neighbour's, twice.
__global__ __vector__ void rotate(__gm__ int64_t *parts, uint64_t flag) {
  constexpr int kPart = 2051;
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, 32);
  const LocalTensor<int64_t> local = buffer.Get<int64_t>();
  GlobalTensor<int64_t> global;
  global.SetGlobalBuffer(parts);
  const int64_t id = GetBlockIdx(), other = (id + 1) % GetBlockNum();
  const DataCopyExtParams one{1, sizeof(int64_t), 0, 0, 0};

  InitGlobalMemory(global[id * kPart], kPart, ((id + 1) << 32) | 7);
  CrossCoreSetFlag<0, PIPE_MTE3>(flag);
  CrossCoreWaitFlag(flag);
  DataCopyPad(local, global[(other * kPart) + kPart - 1], one, {});
  ffts_cross_core_sync(PIPE_MTE2, GetffstMsg(0, flag + 1));
  wait_flag_dev(flag + 1);
  const auto event =
      static_cast<event_t>(pipe.FetchEventID(HardEvent::MTE2_MTE3));
  SetFlag<HardEvent::MTE2_MTE3>(event);
  WaitFlag<HardEvent::MTE2_MTE3>(event);
  DataCopyPad(global[(id * kPart) + kPart - 1], local, one);
}

int main() {
  int32_t words[3] = {};
  asc::launch(publish, 2, words, true);
  std::printf("published %d\n", words[2]);
  // CHECK: published 42
  try {
    words[0] = 0;
    asc::launch(publish, 2, words, false);
  } catch (const asc::Error &error) {
    std::puts(error.what());
  }
  // CHECK: cores.cpp:{{.*}} core race

  std::vector<uint8_t> workspace(3 * 512);
  int32_t rows[48], sums[5];
  asc::launch(rounds, 5, workspace.data(), rows, sums);
  std::printf("sums %d %d %d\n", sums[0], sums[1], sums[2]);
  // CHECK: sums 81 81 81

  std::vector<int64_t> parts((2 * 2051) + 1);
  asc::launch(rotate, 2, parts.data(), uint64_t{3});
  for (const int index : {0, 2049, 2050, 2051, 4101, 4102})
    std::printf("%lx ", parts[index]);
  // CHECK: 100000007 100000007 200000007 200000007 100000007 0
}
