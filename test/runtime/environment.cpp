// RUN: %clangxx %s %runtime -o %t
//
// RUN: env ASC_THREADS=1 %t 1 | FileCheck %s -DN=1
// RUN: env ASC_THREADS=2 ASC_DEVICE=cpu %t 2 | FileCheck %s -DN=2
// RUN: env ASC_THREADS=5 ASC_DEVICE= %t 5 | FileCheck %s -DN=5
// CHECK: ok
// CHECK-NEXT: threads: [[N]]{{$}}
//
// RUN: env ASC_THREADS=0 %t 1 | FileCheck %s --check-prefix=THREADS -DN=0
// RUN: env ASC_THREADS=-2 %t 1 | FileCheck %s --check-prefix=THREADS -DN=-2
// RUN: env ASC_THREADS=2x %t 1 | FileCheck %s --check-prefix=THREADS -DN=2x
// RUN: env ASC_THREADS=1025 %t 1 | FileCheck %s --check-prefix=THREADS -DN=1025
// THREADS: ASC_THREADS is '[[N]]', but must be a number from 1 to 1024
//
// RUN: env ASC_DEVICE=ascend %t 1 | FileCheck %s --check-prefix=ASCEND
// ASCEND: kernel 'meet': ASC_DEVICE is 'ascend', but the kernel has no Ascend image
//
// RUN: env ASC_DEVICE=gpu %t 1 | FileCheck %s --check-prefix=DEVICE
// DEVICE: ASC_DEVICE is 'gpu', but must be 'cpu' or 'ascend'

#include "Inputs/HandWritten.h"

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <thread>

static std::mutex mutex;
static std::condition_variable arrived;
static std::set<std::thread::id> threads;

/// Returns only when `wanted` threads have been running blocks at once.
static void meet(Core *, size_t wanted) {
  std::unique_lock lock(mutex);
  threads.insert(std::this_thread::get_id());
  arrived.notify_all();
  arrived.wait(lock, [&] { return threads.size() >= wanted; });
}

int main(int, char **argv) {
  const HandWritten<meet> k("meet");
  report(asc::try_launch(k.stub, 1000, std::stoi(argv[1])));
  std::printf("threads: %zu\n", threads.size());
}
