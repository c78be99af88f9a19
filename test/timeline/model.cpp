// The times that follow from the costs in docs/timeline.md.

// RUN: %asc_cxx -O2 -fplugin-arg-asc-check %s -o %t
// RUN: env ASC_TRACE=%t.json ASC_THREADS=1 %t 2> %t.summary
// RUN: %python %S/Inputs/slices.py %t.json | FileCheck %s
// RUN: FileCheck %s --check-prefix=SUMMARY --input-file %t.summary

// Threads change nothing.
// RUN: env ASC_TRACE=%t.3.json ASC_THREADS=3 %t 2> %t.3.summary
// RUN: cmp %t.json %t.3.json
// RUN: cmp %t.summary %t.3.summary

// Without the variable there is no summary.
// RUN: %t 2>&1 | not grep AscTimeline

#include <asc_builtins.h>

#include <vector>

using asc::HardEvent;
using asc::PipeID;
using asc::TPosition;

// A copy takes 16 + 4096 / 64 cycles, and the second overlaps the latency of
// the first. The flag is seen 400 + 20 cycles after it.
// CHECK-LABEL: launch flags: 1206
[[asc::kernel, asc::manual_sync]] void flags(float *x) {
  asc::GlobalTensor g(x, 4096);
  asc::LocalTensorAuto<float> a(1024), b(1024);
  // CHECK-NEXT: core 0 MTE2 4..84 op data_copy {{.*}}model.cpp:[[@LINE+1]]:3
  asc::data_copy(a, g, 1024);
  // CHECK-NEXT: MTE2 84..164 op data_copy {{.*}}:[[@LINE+1]]:3
  asc::data_copy(b, g[1024], 1024);
  // CHECK-NEXT: V 16..584 wait wait_flag for MTE2 {{.*}}:[[@LINE+2]]:3 {{.*}}:[[@LINE+1]]:3
  asc::set_flag(HardEvent::MTE2_V);
  asc::wait_flag(HardEvent::MTE2_V);
  // CHECK-NEXT: V 584..602 op add
  asc::add(a, a, b, 1024);
  // CHECK-NEXT: V 602..628 wait pipe_barrier
  asc::pipe_barrier(PipeID::PIPE_V);
  // CHECK-NEXT: V 628..662 op exp
  asc::exp(a, a, 1024);
  // CHECK-NEXT: MTE3 36..698 wait wait_flag for V
  asc::set_flag(HardEvent::V_MTE3);
  asc::wait_flag(HardEvent::V_MTE3);
  // CHECK-NEXT: MTE3 698..778 op data_copy
  asc::data_copy(g[2048], a, 1024);
  // CHECK-NEXT: S 44..1188 wait pipe_barrier
  asc::pipe_barrier(PipeID::PIPE_ALL);
  // CHECK-NEXT: S 1192..1197 op get_value
  // CHECK-NEXT: S 1201..1206 op
  x[3072] = a.get_value(0);
}
// SUMMARY:      AscTimeline: kernel 'flags': an estimated 1206 cycles (0.7 us) for 1 block on 1 core
// SUMMARY-NEXT:   Estimated utilisation: S 5%, V 4%, MTE2 13%, MTE3 7%
// SUMMARY-NEXT:   Estimated bottleneck: MTE2, but even that pipe is idle most of the time

// The second set is raised while V is still busy before the first wait. Each
// wait gets its own set.
// CHECK-LABEL: launch fifo:
// CHECK-NEXT: V 4..518 op exp
// CHECK-NEXT: MTE2 8..88 op data_copy
// CHECK-NEXT: MTE2 88..168 op data_copy
// CHECK-NEXT: V 518..588 wait wait_flag for MTE2
[[asc::kernel, asc::manual_sync]] void fifo(float *x) {
  asc::LocalTensorAuto<float> big(16384), a(2048);
  asc::exp(big, big, 16384);
  for (int i = 0; i < 2048; i += 1024) {
    asc::data_copy(a[i], asc::GlobalTensor(x + i, 1024), 1024);
    asc::set_flag(HardEvent::MTE2_V);
    asc::wait_flag(HardEvent::MTE2_V);
  }
}

// With one buffer, the second copy waits until V has freed it.
// CHECK-LABEL: launch queue:
// CHECK-NEXT: MTE2 4..84 op data_copy
// CHECK-NEXT: V 12..504 wait deque for MTE2
// CHECK-NEXT: V 504..522 op abs
// CHECK-NEXT: MTE2 84..558 wait alloc_tensor for V
// CHECK-NEXT: MTE2 558..638 op data_copy
[[asc::kernel, asc::manual_sync]] void queue(float *x) {
  asc::TPipe pipe;
  asc::TQue<TPosition::VECIN, 1> in;
  pipe.init_buffer(in, 1, 4096);
  for (int i = 0; i < 2; ++i) {
    auto tile = in.alloc_tensor<float>();
    asc::data_copy(tile, asc::GlobalTensor(x, 1024), 1024);
    in.enque(tile);
    tile = in.deque<float>();
    asc::abs(tile, tile, 1024);
    in.free_tensor(tile);
  }
}

// 48 cores share 973 bytes a cycle, and block 48 follows block 0. S stalls on
// the 34th copy, until the second has started.
// CHECK-LABEL: launch waves: 15700
// CHECK-NEXT: core 0 MTE2 4..223 op data_copy
// CHECK:      core 0 S 132..223 wait full queue
// CHECK:      core 47 MTE2 4..223 op data_copy
// CHECK:      core 0 MTE2 7854..8073 op data_copy
[[asc::kernel, asc::manual_sync]] void waves(float *x) {
  asc::LocalTensorAuto<float> a(34 * 1024);
  for (int i = 0; i < 34; ++i)
    asc::data_copy(a[i * 1024], asc::GlobalTensor(x, 1024), 1024);
}
// SUMMARY:      kernel 'waves': an estimated 15700 cycles (8.5 us) for 49 blocks on 48 cores
// SUMMARY-NEXT: S 1%, V 0%, MTE2 48%, MTE3 0%

/// Keeps V of block 1 busy until cycle 518, and its op is complete at 534.
static void delayBlock1(const asc::LocalTensor<float> &big) {
  if (asc::get_block_idx() == 1)
    asc::exp(big, big, 16384);
}

// CHECK-LABEL: launch counters:
// CHECK: core 0 S 4..934 wait cross_core_wait_flag
// CHECK: core 0 S {{[0-9]+}}..1348 wait sync_all
[[asc::kernel, asc::manual_sync]] void counters() {
  asc::LocalTensorAuto<float> big(16384);
  delayBlock1(big);
  asc::cross_core_set_flag(3, 0, PipeID::PIPE_V);
  asc::cross_core_wait_flag(3);
  asc::sync_all();
}

// CHECK-LABEL: launch slots:
// CHECK: core 0 S {{[0-9]+}}..962 wait ib_wait
[[asc::kernel, asc::manual_sync]] void slots(int32_t *words) {
  asc::LocalTensorAuto<float> big(16384);
  asc::LocalTensorAuto<int32_t> work(16);
  const asc::GlobalTensor g(words, 16);
  delayBlock1(big);
  if (asc::get_block_idx() == 1)
    asc::ib_set(g, work, 1, 0);
  else
    asc::ib_wait(g, work, 1, 0);
}

// CHECK-LABEL: launch polls:
// CHECK: core 0 S {{[0-9]+}}..953 wait polling
[[asc::kernel, asc::manual_sync]] void polls(int32_t *word) {
  asc::LocalTensorAuto<float> big(16384);
  const asc::GlobalTensor g(word, 1);
  delayBlock1(big);
  if (asc::get_block_idx() == 1) {
    asc::pipe_barrier(PipeID::PIPE_ALL);
    g.set_value(0, 1);
    asc::data_cache_clean_and_invalid(asc::CacheLine::SINGLE_CACHE_LINE, g);
    return;
  }
  do
    asc::data_cache_clean_and_invalid(asc::CacheLine::SINGLE_CACHE_LINE, g);
  while (*static_cast<volatile int32_t *>(word) == 0);
}

int main() {
  std::vector<float> x(4096);
  alignas(64) int32_t words[16] = {};
  asc::launch(flags, 1, x.data());
  asc::launch(fifo, 1, x.data());
  asc::launch(queue, 1, x.data());
  asc::launch(waves, 49, x.data());
  asc::launch(counters, 2);
  asc::launch(slots, 2, words);
  asc::launch(polls, 2, words);
}
