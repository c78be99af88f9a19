// The checker warns of the limits that only the vendor's high-level calls have.
//
// RUN: %asc_checked %s -o %t && %t 2>&1 | FileCheck %s --implicit-check-not=warning:

#include "kernel_operator.h"

#include <asc_builtins.h>

using namespace AscendC;

template <class T>
ASC_BUILTIN LocalTensor<T> at(uint32_t offset, uint32_t count) {
  return {TPosition::VECCALC, offset, count};
}

/// Each call comes once within its limit, and once beyond it.
[[asc::kernel]] void limits() {
  const auto all = at<float>(0, 4080 * 8), dst = at<float>(140000 & -32, 4096);
  const auto scratch = at<uint8_t>(160000, 16384);
  const auto halves = dst.ReinterpretCast<half>();
  Duplicate(all, 1, 4080 * 8);

  GeGLU(dst, at<float>(0, 64), at<float>(0, 64), scratch, 64);
  // CHECK-DAG: [[#@LINE+1]]:{{.*}} warning: {{.*}}two sources of one size
  GeGLU(dst, at<float>(0, 64), at<float>(0, 128), scratch, 64);

  Fmod(halves, at<half>(0, 24), at<half>(0, 24), scratch, 20);
  // CHECK-DAG: [[#@LINE+1]]:{{.*}} warning: {{.*}}a multiple of 8
  Fmod(halves, at<half>(0, 20), at<half>(0, 20), scratch, 20);

  const uint32_t fewer[] = {4079, 8}, many[] = {4080, 8};
  ReduceSum<float, Pattern::Reduce::AR>(dst, all, scratch, fewer, true);
  // CHECK-DAG: [[#@LINE+1]]:{{.*}} warning: {{.*}}fewer than 4080
  ReduceSum<float, Pattern::Reduce::AR>(dst, all, scratch, many, true);

  const uint32_t whole[][2] = {{2, 8}, {1, 8}}, odd[][2] = {{2, 7}, {1, 7}};
  Broadcast<float, 2, 0>(dst, all, whole[0], whole[1], scratch);
  // CHECK-DAG: [[#@LINE+1]]:{{.*}} warning: {{.*}}rows of whole blocks
  Broadcast<float, 2, 0>(dst, all, odd[0], odd[1], scratch);

  const uint32_t one[] = {1, 1};
  // CHECK-DAG: [[#@LINE+1]]:{{.*}} warning: {{.*}}event ids from the TPipe
  Broadcast<float, 2, 0>(dst, all, whole[0], one, scratch);
}

int main() { asc::launch(limits, 1); }
