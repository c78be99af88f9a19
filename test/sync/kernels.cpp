// Kernels without sync of their own get what they need, and no more: they run
// clean under the checker, and give the results of program order.
//
// RUN: rm -rf %t.dir
// RUN: %asc_cxx -fplugin-arg-asc-check -fplugin-arg-asc-save=%t.dir %s -o %t
// RUN: %t
// RUN: FileCheck %s < %t.dir/kernels.opt.mlir

#include "../exec/Inputs/Expect.h"

#include <asc_builtins.h>

#include <numeric>
#include <vector>

using namespace asc;

constexpr int64_t kTile = 64;

// CHECK-LABEL: asc.kernel = "alternates"
// CHECK-COUNT-2: asc.set_flag {{.*}} event(mte3_mte2)
// CHECK: scf.while
// CHECK: asc.reserve {{.*}} bytes(512) name("x")
// CHECK: asc.wait_flag {{.*}} event(mte3_mte2)
[[asc::kernel]] void alternates(const float *from, float *to, int64_t tiles) {
  // Each turn overwrites it, so it need not be declared in the loop.
  const LocalTensorAuto<float> x(kTile);
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    data_copy(x, GlobalTensor(from + at), kTile);
    adds(x, x, 1, kTile);
    data_copy(GlobalTensor(to + at), x, kTile);
  }
}

// CHECK-LABEL: asc.kernel = "carries"
// CHECK: asc.reserve {{.*}} bytes(256) name("sum")
[[asc::kernel]] void carries(const float *from, float *to, int64_t tiles) {
  const LocalTensorAuto<float> sum(kTile);
  duplicate(sum, 0, kTile);
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    const LocalTensorAuto<float> x(kTile);
    data_copy(x, GlobalTensor(from + at), kTile);
    add(sum, sum, x, kTile);
    data_copy(GlobalTensor(to), sum, kTile);
  }
}

// Only global memory is left to guard.
// CHECK-LABEL: asc.kernel = "queues"
// CHECK: asc.alloc_tensor
// CHECK-NOT: asc.inserted
// CHECK: scf.if
// CHECK: asc.enque
// CHECK-NOT: asc.inserted
// CHECK: scf.if
// CHECK: asc.destroy_pipe
[[asc::kernel]] void queues(const float *from, float *to, int64_t tiles) {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> in;
  TQue<TPosition::VECOUT, 2> out;
  pipe.init_buffer(in, 2, kTile * sizeof(float));
  pipe.init_buffer(out, 2, kTile * sizeof(float));
  for (int64_t at = 0; at < tiles * kTile; at += kTile) {
    auto x = in.alloc_tensor<float>();
    data_copy(x, GlobalTensor(from + at), kTile);
    in.enque(x);
    x = in.deque<float>();
    auto y = out.alloc_tensor<float>();
    adds(y, x, 1, kTile);
    in.free_tensor(x);
    out.enque(y);
    y = out.deque<float>();
    data_copy(GlobalTensor(to + at), y, kTile);
    out.free_tensor(y);
  }
}

// Turns that take other rows or columns need no barrier, but the next loop
// does.
// CHECK-LABEL: asc.kernel = "stripes"
// CHECK: scf.while
// CHECK-NOT: asc.pipe_barrier
// CHECK: asc.duplicate
// CHECK: asc.pipe_barrier pipe(v)
// CHECK-NEXT: scf.while
// CHECK-NOT: asc.pipe_barrier
// CHECK: asc.adds
// CHECK: scf.while
// CHECK: asc.pipe_barrier pipe(v)
// CHECK-NEXT: asc.muls
[[asc::kernel]] void stripes(const float *, float *to, int64_t width) {
  const LocalTensorAuto<float> x(4 * kTile);
  for (int64_t at = 0; at < 4 * kTile; at += width)
    duplicate(x[at], 1, width);
  for (int64_t column = 0; column < 2 * kTile; column += kTile)
    adds(x[column], x[column], 1, kTile, 2, {1, 1, 16, 16});
  // These overlap.
  for (int64_t at = 0; at < 2 * width; at += width)
    muls(x[at], x[at], 2, 2 * width);
  data_copy(GlobalTensor(to), x, 4 * kTile);
}

// The counter wraps, so turns meet again.
[[asc::kernel]] void wraps(const float *from, float *, int64_t turns) {
  const LocalTensorAuto<float> x(int64_t{256} * 8);
  uint8_t row = 0;
  for (int64_t turn = 0; turn < turns; ++turn, ++row)
    data_copy(x[int64_t{row} * 8], GlobalTensor(from), 8);
}

// The three would take 288 KiB at once.
// CHECK-LABEL: asc.automatic_bytes = 196608 {{.*}} asc.kernel = "byLiveness"
[[asc::kernel]] void byLiveness(const float *from, float *to, int64_t) {
  constexpr int64_t size = int64_t{24} * 1024;
  const LocalTensorAuto<float> a(size), b(size), c(size);
  data_copy(a, GlobalTensor(from), kTile);
  adds(b, a, 2, kTile);
  adds(c, b, -1, kTile);
  data_copy(GlobalTensor(to), c, kTile);
}

// Each turn overwrites the tensors, so none has to outlive it.
// CHECK-LABEL: asc.automatic_bytes = 196608 {{.*}} asc.kernel = "withinTurns"
[[asc::kernel]] void withinTurns(const float *from, float *to, int64_t tiles) {
  constexpr int64_t size = int64_t{24} * 1024;
  const LocalTensorAuto<float> a(size), b(size), c(size), unused(size);
  for (int64_t i = 0; i < tiles; ++i) {
    duplicate(a, from[i], size);
    adds(b, a, 2, size);
    adds(c, b, -1, size);
    data_copy(GlobalTensor(to + (i * kTile)), c, kTile);
  }
}

[[asc::kernel]] void throughTheCache(const float *from, float *to, int64_t) {
  const LocalTensorAuto<float> x(kTile);
  to[0] = from[0];
  data_copy(x, GlobalTensor(to), kTile);
  adds(x, x, 1, kTile);
  data_copy(GlobalTensor(to), x, kTile);
  to[1] = to[0] + 1;
}

[[asc::kernel]] void inOneLine(float *to) {
  const LocalTensorAuto<float> x(8);
  duplicate(x, 2, 8);
  to[0] = 1;
  data_copy(GlobalTensor(to + 8), x, 8);
}

// A library call orders its own ops.
[[asc::kernel, asc::manual_sync]] void manual(const float *, float *to,
                                              int64_t) {
  LocalTensorAuto<float> x(kTile);
  x.set_shape_info(ShapeInfo({1, kTile}));
  duplicate(x, 3, kTile);
  for (int round = 0; round < 2; ++round) {
    pipe_barrier(PipeID::PIPE_V);
    adv::erf(x, x, kTile);
    pipe_barrier(PipeID::PIPE_V);
    adv::softmax(x, x, adv::SoftmaxTiling{});
  }
  set_flag(HardEvent::V_MTE3);
  wait_flag(HardEvent::V_MTE3);
  data_copy(GlobalTensor(to), x, kTile);
}

/// Runs on 0, 1, 2, ..., with the output `shift` tiles after the input.
static std::vector<float> run(void (*kernel)(const float *, float *, int64_t),
                              int64_t tiles, int64_t shift) {
  std::vector<float> data(16 * kTile);
  std::iota(data.begin(), data.end(), 0.0f);
  launch(kernel, 1, data.data(), data.data() + (shift * kTile), tiles);
  return {data.begin() + (shift * kTile), data.end()};
}

int main() {
  for (const auto kernel : {alternates, queues}) {
    EXPECT(run(kernel, 0, 0)[0] == 0);
    EXPECT(run(kernel, 5, 0)[4 * kTile] == (4 * kTile) + 1);
    EXPECT(run(kernel, 5, 8)[4 * kTile] == (4 * kTile) + 1);
    // Each turn reads what the last has written.
    EXPECT(run(kernel, 5, 1)[4 * kTile] == 5);
  }
  EXPECT(run(carries, 3, 8)[1] == 3 + (3 * kTile));
  EXPECT(run(stripes, 32, 0)[32] == 8);
  EXPECT(run(wraps, 600, 0)[1] == 1);
  EXPECT(run(byLiveness, 1, 8)[5] == 6);
  EXPECT(run(withinTurns, 3, 8)[2 * kTile] == 3);
  EXPECT(run(throughTheCache, 1, 8)[1] == 2);
  // Here the copy is in another line of the host's.
  alignas(64) float lines[24] = {};
  launch(inOneLine, 1, lines + 8);
  EXPECT(lines[8] == 1 && lines[16] == 2);
  EXPECT(run(manual, 1, 0)[7] == 1.0f / kTile);
}
