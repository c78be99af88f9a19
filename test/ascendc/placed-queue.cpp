// A queue whose buffers lie where the kernel says, even over other memory.
// RUN: %asc_cxx -Wall -Wextra -Werror %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "../exec/Inputs/Expect.h"
#include "kernel_operator.h"

#include <asc_builtins.h>
#include <cstring>

using namespace AscendC;

constexpr int kCount = 64;

/// The second buffer of `in` is the memory of `shared`.
[[asc::kernel, asc::manual_sync]] void addThroughAlias(float *data,
                                                       uint32_t address) {
  TPipe pipe;
  TBuf<> shared;
  TQue<TPosition::VECIN, 2> in;
  TQue<TPosition::VECOUT, 1> out;
  pipe.InitBuffer(in, Std::make_tuple(address, 4 * kCount),
                  Std::make_tuple(0, 8 * kCount));
  pipe.InitBuffer(shared, 8 * kCount);
  pipe.InitBuffer(out, 1, 4 * kCount);
  GlobalTensor<float> global;
  global.SetGlobalBuffer(data);

  for (int64_t at = 0; at < 2 * kCount; at += kCount) {
    const auto tile = in.AllocTensor<float>();
    DataCopy(tile, global[at], kCount);
    in.EnQue(tile);
  }
  const auto first = in.DeQue<float>(), second = in.DeQue<float>();
  const auto sum = out.AllocTensor<float>();
  Muls(shared.Get<float>(), shared.Get<float>(), 100.0f, kCount);
  PipeBarrier<PIPE_V>();
  Add(sum, first, second, kCount);
  PipeBarrier<PIPE_V>();
  Adds(sum, sum, float(int(first.GetPhyAddr() + second.GetSize())), kCount);
  in.FreeTensor(first);
  in.FreeTensor(second);
  out.EnQue(sum);
  const auto result = out.DeQue<float>();
  DataCopy(global, result, kCount);
  out.FreeTensor(result);
}

int main() {
  float data[2 * kCount];
  for (int i = 0; i < 2 * kCount; ++i)
    data[i] = float(i);
  asc::launch(addThroughAlias, 1, data, 4096U);
  for (int i = 0; i < kCount; ++i)
    EXPECT_EQ(data[i], i + (100 * (kCount + i)) + 4096 + (2 * kCount));

  const auto error = asc::try_launch(addThroughAlias, 1, data, 192U * 1024);
  EXPECT(error && std::strstr(error->what(), "from offset 196608 of UB"));
}
