// A kernel's access to memory that is not there fails the launch, and leaves the
// program's own signals alone.
//
// RUN: %asc_cxx %s -o %t && %t | FileCheck %s
// RUN: env ASC_THREADS=4 %t handler | FileCheck %s --check-prefixes=CHECK,OWN
// RUN: %t late | FileCheck %s --check-prefixes=CHECK,LATE
// RUN: not --crash %t crash | FileCheck %s
// RUN: %asc_checked %s -o %t && %t 2>/dev/null | FileCheck %s

#include <asc_builtins.h>

#include <csignal>
#include <cstdio>
#include <string_view>
#include <sys/mman.h>
#include <unistd.h>

using namespace asc;

[[asc::kernel]] void loads(int32_t *const *at, int32_t *out) { *out = **at; }

[[asc::kernel]] void copies(int32_t *const *at, int32_t *) {
  LocalTensorAuto<int32_t> tile(2048);
  data_copy(tile, GlobalTensor(*at), 2048);
  dump_tensor(tile, 0, 1);
}

[[asc::kernel]] void accumulates(int32_t *const *at, int32_t *) {
  LocalTensorAuto<int32_t> tile(8);
  duplicate(tile, 1, 8);
  set_atomic_add<int32_t>();
  data_copy(GlobalTensor(*at), tile, 8);
  set_atomic_none();
}

[[asc::kernel]] void prints(int32_t *const *at, int32_t *) {
  asc::printf("%s", reinterpret_cast<const char *>(*at));
}

/// Its blocks run on fibers, and take turns on a thread.
[[asc::kernel]] void waits(int32_t *const *at, int32_t *out) {
  sync_all();
  if (get_block_idx() == 2)
    *out = **at;
  sync_all();
}

static void run(void (*kernel)(int32_t *const *, int32_t *), int64_t blocks,
                void *address) {
  int32_t out = 0, *pointer = static_cast<int32_t *>(address);
  const auto error = try_launch(kernel, blocks, &pointer, &out);
  std::printf("%s\n", error ? error->what() : "passes");
}

static struct sigaction earlier;

/// As a test framework does around each of its cases, and then as a crash
/// reporter that passes signals on.
static void replaceHandlers(void *forbidden) {
  for (int test = 0; test < 200; ++test) {
    std::signal(SIGSEGV, test % 2 ? SIG_DFL : _exit);
    int32_t out = 0, *pointer = static_cast<int32_t *>(forbidden);
    if (!try_launch(loads, 1, &pointer, &out))
      _exit(1);
  }
  std::signal(SIGSEGV, [](int) { _exit(write(1, "first\n", 6) < 0); });
  run(loads, 1, forbidden);
  struct sigaction reporter = {};
  reporter.sa_flags = SA_SIGINFO;
  reporter.sa_sigaction = [](int signal, siginfo_t *info, void *context) {
    if (write(1, "second\n", 7) > 0)
      earlier.sa_sigaction(signal, info, context);
  };
  sigaction(SIGSEGV, &reporter, &earlier);
  run(loads, 1, forbidden);
}

int main(int argc, char **argv) {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "handler")
    std::signal(SIGSEGV, [](int) { _exit(write(1, "own handler\n", 12) < 0); });

  const size_t page = getpagesize();
  auto *memory = static_cast<char *>(
      mmap(nullptr, 16 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  char *forbidden = memory + page;
  mprotect(forbidden, 15 * page, PROT_NONE);

  run(loads, 1, nullptr);
  // CHECK: kernel 'loads', block 0: {{.*}}bad argument: {{.*}} uses a null pointer
  run(loads, 8, reinterpret_cast<void *>(0x5000));
  // CHECK-NEXT: kernel 'loads', block 0: out of bounds: the kernel uses the address 0x5000, which has no memory
  // x86-64 does not tell an address of more than 48 bits. An emulator of
  // another CPU on it then reports the address 0.
#ifdef __x86_64__
  run(loads, 1, reinterpret_cast<void *>(0x1234567812345678));
#else
  run(loads, 1, reinterpret_cast<void *>(0x123456781234));
#endif
  // CHECK-NEXT: kernel 'loads', block 0: out of bounds: the kernel uses
  run(copies, 1, forbidden - 32);
  // CHECK-NEXT: kernel 'copies', block 0: out of bounds: {{.*}}read-only or protected
  run(accumulates, 4, memory);
  // CHECK-NEXT: kernel 'accumulates', block 0: out of bounds: {{.*}}read-only or protected
  run(prints, 1, forbidden);
  // CHECK-NEXT: kernel 'prints', block 0: out of bounds
  run(waits, 4, forbidden);
  // CHECK-NEXT: kernel 'waits', block 2: out of bounds

  // No lock was left behind.
  mprotect(memory, page, PROT_READ | PROT_WRITE);
  run(accumulates, 4, memory);
  run(waits, 4, memory);
  std::printf("%d\n", *memory);
  // CHECK-NEXT: passes
  // CHECK-NEXT: passes
  // CHECK-NEXT: 4

  if (mode == "late")
    replaceHandlers(forbidden);
  // LATE-COUNT-2: kernel 'loads', block 0: out of bounds
  // LATE-NEXT: second
  // LATE-NEXT: first

  std::fflush(stdout);
  if (!mode.empty())
    *static_cast<volatile char *>(forbidden) = 1;
  // OWN-NEXT: own handler
}
