// RUN: %clangxx %s %runtime -o %t && %t 2>&1 | FileCheck %s

#include "Inputs/HandWritten.h"

#include <future>
#include <type_traits>

static_assert(!std::is_copy_constructible_v<asc::Stream>);

static void block(Core *, std::future<void> *gate) { gate->wait(); }

static void say(Core *core, int number) {
  std::printf("launch %d\n", number);
  if (number < 0)
    asc_rt_fault_range(core, "a.cpp:1:2", "number", number, 0, 9);
}

int main() {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const HandWritten<block> blocker("block");
  const HandWritten<say> sayer("say");
  asc::Stream stream;
  stream.synchronize();

  // CHECK: queued
  // CHECK-NEXT: launch 0
  // CHECK-NEXT: launch 1
  // CHECK-NEXT: launch 2
  // CHECK-NEXT: ok
  std::promise<void> open;
  std::future<void> gate = open.get_future();
  stream.launch(blocker.stub, 1, &gate);
  for (int i = 0; i < 3; ++i)
    stream.launch(sayer.stub, 1, i);
  std::puts("queued");
  open.set_value();
  report(stream.try_synchronize());

  // All launches run, and the first error is reported, once.
  // CHECK-NEXT: launch -1
  // CHECK-NEXT: launch -2
  // CHECK-NEXT: launch 3
  // CHECK-NEXT: caught kernel 'say', block 0: a.cpp:1:2: bad argument: number is -1
  // CHECK-NEXT: ok
  stream.launch(sayer.stub, 1, -1);
  stream.launch(sayer.stub, 0, 9);
  stream.launch(sayer.stub, 1, -2);
  stream.launch(sayer.stub, 1, 3);
  try {
    stream.synchronize();
  } catch (const asc::Error &error) {
    std::printf("caught %s\n", error.what());
  }
  report(stream.try_synchronize());

  // CHECK-NEXT: kernel 'say': bad argument: the number of blocks is 0
  stream.launch(sayer.stub, 0, 9);
  asc::Stream moved(std::move(stream));
  report(moved.try_synchronize());

  // CHECK-NEXT: launch 4
  // CHECK-NEXT: replaced
  moved.launch(sayer.stub, 1, 4);
  moved = asc::Stream();
  std::puts("replaced");

  // CHECK-NEXT: launch -5
  // CHECK-NEXT: asc: error that no synchronize reported: kernel 'say', {{.*}} number is -5
  moved.launch(sayer.stub, 1, -5);
}
