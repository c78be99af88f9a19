// Host threads launch at once, with faults mixed in, and share no core.
//
// RUN: %clangxx -O1 %s %runtime -o %t
// RUN: env ASC_THREADS=1 %t
// RUN: env ASC_THREADS=3 %t

#include "Inputs/HandWritten.h"

#include <algorithm>
#include <thread>
#include <vector>

static void stamp(Core *core, uint8_t value, bool faults, uint8_t *out) {
  std::fill_n(core->ub, 1024, value);
  if (faults && core->blockIdx == 5)
    asc_rt_fault(core, "a.cpp:1:2", "deadlock: x");
  if (core->blockIdx == 1)
    std::this_thread::yield();
  out[core->blockIdx] = core->ub[1023];
}

int main() {
  asc::Stream shared;
  uint8_t streamed[8][8] = {};
  const HandWritten<stamp> kernel("stamp");
  std::vector<std::thread> threads;
  for (uint8_t id = 0; id < 8; ++id)
    threads.emplace_back([&, id] {
      for (int i = 0; i < 300; ++i) {
        const bool faults = i % 7 == 0;
        uint8_t out[8] = {};
        const auto error = asc::try_launch(kernel.stub, 8, id + 1, faults, out);
        EXPECT(error.has_value() == faults);
        EXPECT(faults || std::count(out, out + 8, id + 1) == 8);

        shared.launch(kernel.stub, 8, i, false, streamed[id]);
        if (i % 10 == 0) {
          shared.synchronize();
          EXPECT(streamed[id][7] == static_cast<uint8_t>(i));
        }
      }
    });
  for (std::thread &thread : threads)
    thread.join();
  shared.synchronize();
}
