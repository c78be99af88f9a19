// A test as the vendor's CPU mode has them, in a plain C++ file.
//
// RUN: %asc_checked -Wall -Wextra -Werror %s -o %t
// RUN: not --crash %t 2>&1 | FileCheck %s

#include "kernel_operator.h"
#include "tikicpulib.h"

struct Wide {
  int64_t unused[4], value;
};

/// Each block stores in a cache line of its own.
__aicore__ inline void store(GM_ADDR out, int64_t value) {
  AscendC::GlobalTensor<int64_t> line;
  line.SetGlobalBuffer((__gm__ int64_t *)out + (8 * AscendC::GetBlockIdx()));
  line.SetValue(0, value + AscendC::GetBlockIdx());
  AscendC::DataCacheCleanAndInvalid<int64_t,
                                    AscendC::CacheLine::SINGLE_CACHE_LINE>(
      line);
}

extern "C" __global__ __aicore__ void keyed(GM_ADDR out) {
  store(out, TILING_KEY_IS(7) ? 700 : 0);
}

template <int Scale, int Offset>
__global__ __aicore__ void scaled(GM_ADDR out, int8_t small, Wide wide) {
  store(out, (Scale * small) + Offset + wide.value);
}

/// Hosts pass these in one register, or in two.
struct Odd {
  int8_t bytes[3];
};
struct Mixed {
  float scale;
  int32_t unused, offset;
};
struct Floats {
  float values[3];
};

__global__ __aicore__ void packed(Odd odd, GM_ADDR out, Mixed mixed,
                                  Floats floats) {
  store(out, (odd.bytes[2] * mixed.scale) + mixed.offset + floats.values[2]);
}

static void wrapper(GM_ADDR out) { scaled<2, 0>(out, -3, {{}, 1000}); }

static void show(const void *out) {
  const auto *values = static_cast<const long *>(out);
  std::printf("%ld %ld %ld\n", values[0], values[8], values[16]);
  std::fflush(stdout);
}

template <typename Action>
static void showError(const Action &action) {
  try {
    action();
  } catch (const asc::Error &error) {
    std::fprintf(stderr, "caught: %s\n", error.what());
  }
}

int main() {
  void *memory = AscendC::GmAlloc(3 * 64);
  auto *out = static_cast<uint8_t *>(memory);
  AscendC::SetKernelMode(KernelMode::AIV_MODE);

  ICPU_SET_TILING_KEY(7);
  ICPU_RUN_KF(keyed, 2, memory);
  show(out); // CHECK: 700 701 0

  ICPU_RUN_KF((scaled<2, 0>), 3, out, 5, Wide{{}, 100});
  show(out); // CHECK-NEXT: 110 111 112

  auto pointer = wrapper;
  ICPU_RUN_KF(pointer, 2, out);
  show(out); // CHECK-NEXT: 994 995 112

  const auto pack = [&] {
    packed({{0, 0, 5}}, out, {2, 0, 30}, {{0, 0, 400}});
  };
  ICPU_RUN_KF(pack, 2);
  show(out); // CHECK-NEXT: 440 441 112

  auto lambda = [](GM_ADDR to) { keyed(to); };
  ICPU_SET_TILING_KEY(1);
  ICPU_RUN_KF(lambda, 3, out);
  show(out); // CHECK-NEXT: 0 1 2

  showError([&] { ICPU_RUN_KF(lambda, 5, out); });
  // CHECK: caught: kernel 'keyed', block 4: {{.*}}cpu-mode.cpp
  showError([&] { ICPU_RUN_KF(show, 1, out); });
  // CHECK: caught: the function that was given to ICPU_RUN_KF is no kernel

  AscendC::SetKernelMode(KernelMode::AIC_MODE);
  ICPU_RUN_KF(keyed, 1, out);
  // CHECK-NEXT: warning: the kernel mode is AIC_MODE, but kernel 'keyed' has code

  AscendC::GmFree(out);
  lambda(nullptr);
  // CHECK-NEXT: asc: error: host code reached 'kernel 'keyed''
}
