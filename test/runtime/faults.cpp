// RUN: %clangxx %s %runtime -o %t
// RUN: env ASC_THREADS=1 %t | FileCheck %s --match-full-lines
// RUN: env ASC_THREADS=4 %t | FileCheck %s --match-full-lines

#include "Inputs/HandWritten.h"

#include <asc/abi/memories.h>

#include <set>
#include <string>
#include <thread>

using namespace asc_abi;

static void faultFromThree(Core *core, bool *done) {
  // Let higher blocks fault first.
  if (core->blockIdx == 3)
    std::this_thread::yield();
  if (core->blockIdx >= 3)
    asc_rt_fault(core, "scale.cpp:18:5", "bad argument: no good");
  done[core->blockIdx] = true;
}

int main() {
  const HandWritten<faultFromThree> scale("scale");
  std::set<std::string> messages;
  for (int i = 0; i < 500; ++i) {
    bool done[3] = {};
    try {
      asc::launch(scale.stub, 48, done);
      messages.insert("no fault");
    } catch (const std::runtime_error &error) {
      EXPECT(dynamic_cast<const asc::Error *>(&error));
      messages.insert(error.what());
    }
    EXPECT(done[0] && done[1] && done[2]);
  }
  // CHECK: kernel 'scale', block 3: scale.cpp:18:5: bad argument: no good
  for (const std::string &message : messages)
    std::puts(message.c_str());

  // CHECK-NEXT: kernel 'k', block 0: a.cpp:1:2: bad argument: repeat_times is 300, but must be in [0, 255]
  run([](Core *core) {
    asc_rt_fault_range(core, "a.cpp:1:2", "repeat_times", 300, 0, 255);
  });
  // CHECK-NEXT: kernel 'k', block 0: bad argument: count is -1, but must be at least 0
  run([](Core *core) {
    asc_rt_fault_range(core, nullptr, "count", -1, 0, INT64_MAX);
  });
  // CHECK-NEXT: kernel 'k', block 0: a.cpp:1:2: out of bounds: dst reaches 64 bytes from offset 196576 of UB, which has 196608
  run([](Core *core) {
    asc_rt_fault_memory(core, "a.cpp:1:2", "dst", Memory::Ub, kUbBytes - 32,
                        64);
  });
  // CHECK-NEXT: ok
  run([](Core *) {}, 48);
}
