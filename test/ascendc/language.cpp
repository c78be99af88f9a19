// The keywords, the built-in variables and the kinds of kernel.
// RUN: %asc_checked -Wall -Wextra -Werror -g -x asc %s -o %t && %t | FileCheck %s

#include "kernel_operator.h"

#include <asc/host.h>
#include <cstdio>

using namespace AscendC;

// Host code has its own codes of types.
enum PrintType : int8_t { DT_UNDEFINED = -1 };

static_assert(ASC_UB_SIZE == 196352 && ASC_L1_SIZE == 524032);

// No kernel reaches these, and nothing defines the first.
extern __aicore__ void elsewhere();
__aicore__ void unused(LocalTensor<float> &x) {
  Duplicate(x, 1.0f, 8);
  elsewhere();
}

__BLOCK_LOCAL__ __inline__ int32_t counter = 5;
__noinline__ __aicore__ void count() { counter += static_cast<int>(block_idx); }
__forceinline__ __host__ __aicore__ int twice(int x) { return 2 * x; }

/// Each core has its own cache line of `out`.
__aicore__ inline void put(__gm__ int32_t *out, int64_t value) {
  int64_t slot = GetBlockIdx();
  if ASCEND_IS_AIC {
    slot += 4;
  }
  GlobalTensor<int32_t> line;
  line.SetGlobalBuffer(out + (16 * slot));
  line.SetValue(0, value);
  DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(line);
}

__global__ __mix__(1, 2) __schedmode__(1) void variables(__gm__ int32_t *out) {
  count();
  count();
  const auto blocks = block_num;
  static_assert(std::is_same_v<decltype(blocks), const int64_t>);
  const int block_num = twice(50); // NOLINT(*-naming)
  put(out, (blocks * block_num) + counter);
}

#undef TILING_KEY_VAR
#define TILING_KEY_VAR key

template <int key>
__global__ __aicore__ void keyed(__gm__ int32_t *out) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
  KERNEL_TASK_TYPE(1, KERNEL_TYPE_AIC_ONLY);
  KERNEL_TASK_TYPE(2, KERNEL_TYPE_MIX_AIC_1_1);
  KERNEL_TASK_TYPE(3, KERNEL_TYPE_MIX_AIC_1_2);
  put(out, 1);
}

#ifdef __DAV_C220_CUBE__
constexpr int kByMacro = 10;
#elif defined(__DAV_VEC__)
constexpr int kByMacro = 20;
#endif

__global__ __mix__(1, 1) void perCore(__gm__ int32_t *out, int index) {
  const int table[] = {kByMacro, kByMacro + index};
  if constexpr (g_coreType == AIC)
    put(out, table[index] + 100);
  else
    put(out, table[index] + 200);
}

__global__ __cube__ void cubeOnly(__gm__ int32_t *out) { put(out, kByMacro); }

__global__ __vector__ void workspace(__gm__ int32_t *out,
                                     GM_ADDR __kfc_workspace__ system) {
  put(out, GetSysWorkSpacePtr() == system ? 7 : 8);
}

__global__ __vector__ void pointers(__gm__ int32_t *out, int index) {
  LocalTensor<float> x(TPosition::VECCALC, 64, 8);
  auto *numbers = (__ubuf__ float *)x.GetPhyAddr();
  for (__ubuf__ float *p = numbers; p != numbers + 8; ++p)
    *p = static_cast<float>(p - numbers);
  numbers[index] += 30;
  // The high byte of 2.0f is 64.
  const uint8_t high = reinterpret_cast<__ubuf__ uint8_t *>(numbers + 2)[3];
  put(out, (reinterpret_cast<uint64_t>(numbers + 1) * 10000) + (high * 100) +
               static_cast<int>(x.GetValue(index)));
}

template <class Kernel, class... Args>
static void show(const char *name, Kernel kernel, int blocks, Args... args) {
  alignas(64) int32_t out[16 * 6] = {};
  asc::launch(kernel, blocks, out, args...);
  std::printf("%s: vector %d %d %d %d, cube %d %d\n", name, out[0], out[16],
              out[32], out[48], out[64], out[80]);
}

int main() {
  // CHECK: variables: vector 205 205 207 207, cube 205 207
  show("variables", variables, twice(1));
  // CHECK-NEXT: default: vector 1 0 0 0, cube 0 0
  show("default", keyed<0>, 1);
  // CHECK-NEXT: key 1: vector 0 0 0 0, cube 1 0
  show("key 1", keyed<1>, 1);
  // CHECK-NEXT: key 2: vector 1 0 0 0, cube 1 0
  show("key 2", keyed<2>, 1);
  // CHECK-NEXT: key 3: vector 1 1 0 0, cube 1 0
  show("key 3", keyed<3>, 1);
  // CHECK-NEXT: per core: vector 221 0 0 0, cube 111 0
  show("per core", perCore, 1, 1);
  // CHECK-NEXT: cube only: vector 0 0 0 0, cube 10 0
  show("cube only", cubeOnly, 1);
  // CHECK-NEXT: workspace: vector 7 0 0 0
  uint8_t system[64];
  show("workspace", workspace, 1, system);
  // CHECK-NEXT: pointers: vector 686435 0 0 0
  show("pointers", pointers, 1, 5);
}
