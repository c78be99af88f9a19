// What a kernel has printed comes out even if its launch never ends.
//
// RUN: %asc_cxx %s -o %t
// DEFINE: %{run} = env ASC_THREADS=2 %t
// RUN: %{run} | FileCheck %s --check-prefixes=CHECK,ENDS
// RUN: %{run} 15 | FileCheck %s --check-prefixes=CHECK,HELD -DSIGNAL=15
// RUN: %{run} 2 | FileCheck %s --check-prefixes=CHECK,HELD -DSIGNAL=2
// RUN: %{run} 6 | FileCheck %s --check-prefixes=CHECK,HELD -DSIGNAL=6
// RUN: %{run} 11 | FileCheck %s --check-prefixes=CHECK,HELD -DSIGNAL=11
// RUN: %{run} 9 | FileCheck %s --check-prefixes=CHECK,KILLED
// RUN: env ASC_PRINT=immediate %{run} 9 | FileCheck %s --check-prefix=IMMEDIATE
// RUN: env ASC_PRINT=soon %{run} | FileCheck %s --check-prefix=REFUSED

#include <asc_builtins.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

/// Block 1 prints first, and block 0 then waits for the host.
[[asc::kernel]] void stuck(volatile int *stage) {
  if (asc::get_block_idx() == 1) {
    asc::printf("second\n");
    *stage = 1;
    return;
  }
  while (*stage != 1) {
  }
  asc::printf("first\n");
  *stage = 2;
  while (*stage != 3) {
  }
  asc::printf("last\n");
}

// CHECK:          before
// CHECK-NEXT:     [AIV Block 0/2] first
// ENDS-NEXT:      [AIV Block 0/2] last
// ENDS-NEXT:      [AIV Block 1/2] second
// ENDS-NEXT:      signal 0
// HELD-NEXT:      [AIV Block 1/2] second
// HELD-NEXT:      signal [[SIGNAL]]
// KILLED-NEXT:    signal 9
// IMMEDIATE:      [AIV Block 1/2] second
// IMMEDIATE-NEXT: [AIV Block 0/2] first
// IMMEDIATE-NEXT: signal 9
// REFUSED:        ASC_PRINT is 'soon', but must be 'ordered' or 'immediate'

static int runChild(int signal) {
  const rlimit noCore = {};
  setrlimit(RLIMIT_CORE, &noCore);
  // A shell may have set it to be ignored.
  std::signal(SIGINT, SIG_DFL);
  static std::atomic<int> stage = 0;
  std::thread([=] {
    while (stage != 2)
      std::this_thread::yield();
    if (signal != 0)
      raise(signal);
    stage = 3;
  }).detach();
  std::puts("before");
  if (const auto error =
          asc::try_launch(stuck, 2, reinterpret_cast<volatile int *>(&stage)))
    std::puts(error->what());
  std::fflush(stdout);
  _exit(0);
}

int main(int argc, char **argv) {
  if (fork() == 0)
    runChild(argc > 1 ? std::atoi(argv[1]) : 0);
  int status = 0;
  wait(&status);
  std::printf("signal %d\n", WIFSIGNALED(status) ? WTERMSIG(status) : 0);
}
