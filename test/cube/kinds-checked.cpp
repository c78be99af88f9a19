// To the checker and the timeline, a block's cube core and vector cores are
// different cores.
//
// RUN: %asc_checked -O1 %s -o %t
// RUN: env ASC_THREADS=3 %t 2>&1 | FileCheck %s --implicit-check-not=fails
// RUN: env ASC_TRACE=%t.json %t trace 2>&1 | FileCheck %s --check-prefix=LOG
// RUN: FileCheck %s --check-prefix=TRACE --input-file %t.json

#include "../check/Inputs/Twins.h"

using namespace asc;

[[asc::kernel, asc::mix_1_1]] void neverWait(int32_t *data, int32_t *,
                                             bool mended) {
  Words(data).set_value(mended && ascend_is_aic() ? kLine : 0, 1);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'neverWait', vector core 0
// CHECK: Previous write of 4 bytes at {{.*}} by pipe S of cube core 0:
// CHECK: Hint: cube core 0 and vector core 0 never wait for each other
// CHECK: fails

[[asc::kernel, asc::mix, asc::manual_sync]] void
toCube(int32_t *data, int32_t *, bool mended) {
  if (ascend_is_aic()) {
    cross_core_wait_flag(1);
    data_copy(LocalTensor<int32_t>(TPosition::A1, 0, 8),
              Words(data)[((2 * get_block_idx()) + 1) * kLine], 8);
    return;
  }
  data_copy(Words(data)[get_block_idx() * kLine], makeOnes(), 8);
  if (mended)
    cross_core_set_flag(1, 2, PipeID::PIPE_MTE3);
  else
    cross_core_set_flag(1, 2, PipeID::PIPE_V);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'toCube', cube core 0
// CHECK: Hint: nothing makes cube core 0 wait {{.*}} for pipe MTE3 of vector core 1
// CHECK: fails

/// Mode 2 orders only the cores of one block.
[[asc::kernel, asc::mix, asc::manual_sync]] void
toVectors(int32_t *data, int32_t *, bool mended) {
  const int64_t block = get_block_idx() / get_task_ratio();
  if (ascend_is_aic()) {
    data[block * kLine] = 1;
    writeBack(Words(data)[block * kLine]);
    cross_core_set_flag(1, 2, PipeID::PIPE_FIX);
    return;
  }
  cross_core_wait_flag(1);
  data_copy(makeOnes(), Words(data)[(mended ? block : 0) * kLine], 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'toVectors', vector core 2
// CHECK: fails

[[asc::kernel, asc::mix, asc::manual_sync]] void
neighbours(int32_t *data, int32_t *, bool mended) {
  if (ascend_is_aic())
    return;
  data_copy(Words(data)[get_block_idx() * kLine], makeOnes(), 8);
  cross_core_set_flag(1, 1, PipeID::PIPE_MTE3);
  cross_core_wait_flag(1);
  data_copy(makeOnes(4096),
            Words(data)[(get_block_idx() ^ (mended ? 1 : 2)) * kLine], 8);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'neighbours', vector core
// CHECK: fails

[[asc::kernel, asc::mix, asc::manual_sync]] void
everyone(int32_t *data, int32_t *, bool mended) {
  if (ascend_is_aiv() && get_block_idx() == 3)
    data_copy(Words(data), makeOnes(), 8);
  if (mended)
    sync_all(false);
  else
    sync_all();
  if (ascend_is_aic() && get_block_idx() == 0)
    data[kLine] = data[0];
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: core race in kernel 'everyone'
// CHECK: fails

[[asc::kernel, asc::mix]] void leftover(int32_t *, int32_t *, bool mended) {
  if (ascend_is_aic())
    cross_core_set_flag(5, 2, PipeID::PIPE_FIX);
  else if (mended || get_sub_block_idx() == 0)
    cross_core_wait_flag(5);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: unmatched flag in kernel 'leftover'
// CHECK-NEXT: flag 5 is set once more than vector core 1 waits for it
// CHECK-NEXT: #0 {{.*}}.cpp:[[@LINE-7]]:
// CHECK: fails

[[asc::kernel, asc::mix_1_1]] void overflow(int32_t *, int32_t *, bool mended) {
  for (int turn = 0; turn < (mended ? 15 : 16); ++turn)
    if (ascend_is_aic())
      cross_core_set_flag(5, 2, PipeID::PIPE_FIX);
    else
      cross_core_wait_flag(5);
}
// CHECK: passes
// CHECK-NEXT: AscSanitizer: unmatched flag in kernel 'overflow', cube core 0
// CHECK-NEXT: set 16 times without a wait
// CHECK: fails

// LOG: kernel 'toCube': {{.*}} for 25 blocks on 72 cores
// TRACE: "Cube core 0 (estimate)"
// TRACE: "name":"cross_core_wait_flag"
// TRACE: "Vector core 0 (estimate)"
// TRACE: "Cube core 23 (estimate)"
// TRACE: "Vector core 47 (estimate)"

int main(int argc, char **) {
  if (argc > 1) {
    run(toCube, 25, true);
    return 0;
  }
  runTwins(neverWait, 1);
  for (const Twin kernel :
       {toCube, toVectors, neighbours, everyone, leftover, overflow})
    runTwins(kernel, 2);
}
