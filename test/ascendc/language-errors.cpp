// RUN: %asc_verify -DPOINTERS %s
// RUN: %asc_verify -DKINDS -Xclang -verify-ignore-unexpected=note %s
// RUN: not %asc_cxx -fsyntax-only -DCUBE %s 2>&1 | FileCheck %s
// RUN: not %asc_cxx -fsyntax-only -DCUBE -x c++ - < %s 2>&1 | FileCheck %s --check-prefix=PIPED
// PIPED: error: a file that tests the kind of core is parsed twice

#include "layer/language.h"
#include "layer/operator.h"

#ifdef POINTERS
__global__ void pointers(__gm__ float *out, uint64_t offset) {
  // expected-error@+1 {{cannot load or store through a pointer into L0C}}
  out[0] = *(__cc__ float *)offset;
  // expected-error@+1 {{cannot convert a pointer into one memory to a pointer into another}}
  out[1] = *(float *)(__ubuf__ float *)offset;
  // expected-error@+1 {{only scalars of up to 8 bytes through a '__ubuf__' pointer}}
  *(__ubuf__ __int128 *)offset = 0;
}

__global__ void keyed() {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  // expected-error@+1 {{is declared both 'vector' and 'cube'; choose a tiling key with -DTILING_KEY_VAR=N}}
  KERNEL_TASK_TYPE(1, KERNEL_TYPE_AIC_ONLY);
}
#endif

#ifdef KINDS
#include "layer/sync.h"

__global__ __cube__ void vanishes() {
  // expected-warning@+1 {{'pipe_barrier' does nothing here}}
  AscendC::PipeBarrier<PIPE_V>();
}
#endif

#ifdef CUBE
void undefined();

// CHECK: errors.cpp:[[@LINE+4]]:5: error: a kernel cannot call 'undefined'
// CHECK: errors.cpp:[[@LINE+1]]:{{.*}} error: kernel 'both' does not compile for a cube core
__global__ __mix__(1, 1) void both() {
  if constexpr (g_coreType == AscendC::AIC)
    undefined();
}
#endif
