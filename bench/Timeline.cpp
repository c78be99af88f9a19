//===- Timeline.cpp - Automatic sync against hand-written sync ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each workload comes in three forms with the same tiles, tensors and vector
// ops: automatic, double-buffered by hand, and with PIPE_ALL after every op.
// Compile it with -fplugin-arg-asc-check, and run it with ASC_TRACE set. It
// verifies the results and names the workloads; timeline.py makes the table.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

using asc::HardEvent;
using asc::PipeID;
using Floats = asc::LocalTensor<float>;
using Bytes = asc::LocalTensor<uint8_t>;

constexpr int64_t kBlocks = 2;
constexpr int64_t kPerBlock = int64_t{128} * 1024;

/// This block's part of an array.
template <class T>
static asc::GlobalTensor<T> share(T *array, int64_t count) {
  return asc::GlobalTensor<T>(array + (count * asc::get_block_idx()), count);
}

// What a form puts between two vector ops that depend on each other.
static void nothing() {}
static void vectorBarrier() { asc::pipe_barrier(PipeID::PIPE_V); }
static void drain() { asc::pipe_barrier(PipeID::PIPE_ALL); }

static void setBoth(HardEvent event) {
  asc::set_flag(event, 0);
  asc::set_flag(event, 1);
}

static void waitBoth(HardEvent event) {
  asc::wait_flag(event, 0);
  asc::wait_flag(event, 1);
}

static void handOver(HardEvent event, int64_t id) {
  asc::set_flag(event, id);
  asc::wait_flag(event, id);
}

// z = x + y

constexpr int64_t kAddTile = 4096;

[[asc::kernel]] static void addAutomatic(const float *x, const float *y,
                                         float *z, int64_t count) {
  const auto gx = share(x, count), gy = share(y, count);
  const auto gz = share(z, count);
  for (int64_t i = 0; i < count; i += kAddTile) {
    asc::LocalTensorAuto<float> a(kAddTile), b(kAddTile), c(kAddTile);
    asc::data_copy(a, gx[i], kAddTile);
    asc::data_copy(b, gy[i], kAddTile);
    asc::add(c, a, b, kAddTile);
    asc::data_copy(gz[i], c, kAddTile);
  }
}

[[asc::kernel, asc::manual_sync]] static void
addByHand(const float *x, const float *y, float *z, int64_t count) {
  const auto gx = share(x, count), gy = share(y, count);
  const auto gz = share(z, count);
  asc::LocalTensorAuto<float> as(2 * kAddTile), bs(2 * kAddTile),
      cs(2 * kAddTile);
  setBoth(HardEvent::V_MTE2);
  setBoth(HardEvent::MTE3_V);
  for (int64_t i = 0, id = 0; i < count; i += kAddTile, id ^= 1) {
    const int64_t at = id * kAddTile;
    asc::wait_flag(HardEvent::V_MTE2, id);
    asc::data_copy(as[at], gx[i], kAddTile);
    asc::data_copy(bs[at], gy[i], kAddTile);
    handOver(HardEvent::MTE2_V, id);
    asc::wait_flag(HardEvent::MTE3_V, id);
    asc::add(cs[at], as[at], bs[at], kAddTile);
    asc::set_flag(HardEvent::V_MTE2, id);
    handOver(HardEvent::V_MTE3, id);
    asc::data_copy(gz[i], cs[at], kAddTile);
    asc::set_flag(HardEvent::MTE3_V, id);
  }
  waitBoth(HardEvent::V_MTE2);
  waitBoth(HardEvent::MTE3_V);
}

[[asc::kernel, asc::manual_sync]] static void
addWithBarriers(const float *x, const float *y, float *z, int64_t count) {
  const auto gx = share(x, count), gy = share(y, count);
  const auto gz = share(z, count);
  asc::LocalTensorAuto<float> a(kAddTile), b(kAddTile), c(kAddTile);
  for (int64_t i = 0; i < count; i += kAddTile) {
    asc::data_copy(a, gx[i], kAddTile);
    drain();
    asc::data_copy(b, gy[i], kAddTile);
    drain();
    asc::add(c, a, b, kAddTile);
    drain();
    asc::data_copy(gz[i], c, kAddTile);
    drain();
  }
}

// z = x < y ? x : y / 2, in place as in examples/where.cpp

constexpr int64_t kWhereTile = 2048;

template <void (&order)()>
static void choose(const Floats &a, const Floats &b, const Bytes &less) {
  asc::compare(less, a, b, asc::CMPMODE::LT, kWhereTile);
  order();
  asc::muls(b, b, 0.5F, kWhereTile);
  order();
  asc::select(a, less, a, b, asc::SelMode::VSEL_TENSOR_TENSOR_MODE, kWhereTile);
}

[[asc::kernel]] static void whereAutomatic(const float *x, const float *y,
                                           float *z, int64_t count) {
  const auto gx = share(x, count), gy = share(y, count);
  const auto gz = share(z, count);
  for (int64_t i = 0; i < count; i += kWhereTile) {
    asc::LocalTensorAuto<float> a(kWhereTile), b(kWhereTile);
    asc::LocalTensorAuto<uint8_t> less(kWhereTile / 8);
    asc::data_copy(a, gx[i], kWhereTile);
    asc::data_copy(b, gy[i], kWhereTile);
    choose<nothing>(a, b, less);
    asc::data_copy(gz[i], a, kWhereTile);
  }
}

[[asc::kernel, asc::manual_sync]] static void
whereByHand(const float *x, const float *y, float *z, int64_t count) {
  const auto gx = share(x, count), gy = share(y, count);
  const auto gz = share(z, count);
  asc::LocalTensorAuto<float> as(2 * kWhereTile), bs(2 * kWhereTile);
  asc::LocalTensorAuto<uint8_t> less(2 * kWhereTile / 8);
  setBoth(HardEvent::MTE3_MTE2);
  for (int64_t i = 0, id = 0; i < count; i += kWhereTile, id ^= 1) {
    const int64_t at = id * kWhereTile;
    asc::wait_flag(HardEvent::MTE3_MTE2, id);
    asc::data_copy(as[at], gx[i], kWhereTile);
    asc::data_copy(bs[at], gy[i], kWhereTile);
    handOver(HardEvent::MTE2_V, id);
    choose<vectorBarrier>(as[at], bs[at], less[at / 8]);
    handOver(HardEvent::V_MTE3, id);
    asc::data_copy(gz[i], as[at], kWhereTile);
    asc::set_flag(HardEvent::MTE3_MTE2, id);
  }
  waitBoth(HardEvent::MTE3_MTE2);
}

[[asc::kernel, asc::manual_sync]] static void
whereWithBarriers(const float *x, const float *y, float *z, int64_t count) {
  const auto gx = share(x, count), gy = share(y, count);
  const auto gz = share(z, count);
  asc::LocalTensorAuto<float> a(kWhereTile), b(kWhereTile);
  asc::LocalTensorAuto<uint8_t> less(kWhereTile / 8);
  for (int64_t i = 0; i < count; i += kWhereTile) {
    asc::data_copy(a, gx[i], kWhereTile);
    drain();
    asc::data_copy(b, gy[i], kWhereTile);
    drain();
    choose<drain>(a, b, less);
    drain();
    asc::data_copy(gz[i], a, kWhereTile);
    drain();
  }
}

// Softmax over rows, in two ways

constexpr int64_t kRows = 8, kColumns = 512, kSoftmaxTile = kRows * kColumns;
constexpr int64_t kLanes = 64, kWorkFloats = kSoftmaxTile + 1024;

/// Keeps maxima and sums in UB, so that S never waits for V.
struct VectorSoftmax {
  template <void (&order)()>
  static void run(const Floats &dst, const Floats &src, const Floats &work) {
    constexpr int64_t parts = kColumns / kLanes, pitch = kColumns / 8;
    const Floats partial = work, perRow = work[kLanes];
    const Floats spread = work[2 * kLanes];
    // A repeat is 64 columns of one row, against that row's block of `spread`.
    const asc::BinaryRepeatParams byRow = {1, 1, 0, pitch, pitch, 1};

    asc::whole_reduce_max(partial, src, kLanes, kRows * parts, 1, 1, 8,
                          asc::ReduceOrder::ORDER_ONLY_VALUE);
    order();
    asc::block_reduce_max(perRow, partial, 1, kLanes, 1, 1, 8);
    order();
    asc::brcb(spread, perRow, 1, {});
    order();
    for (int64_t i = 0; i < kColumns; i += kLanes) {
      asc::sub(dst[i], src[i], spread, kLanes, kRows, byRow);
      if (&order == &drain || i + kLanes == kColumns)
        order();
    }
    asc::exp(dst, dst, kSoftmaxTile);
    order();
    asc::whole_reduce_sum(partial, dst, kLanes, kRows * parts, 1, 1, 8);
    order();
    asc::block_reduce_sum(perRow, partial, 1, kLanes, 1, 1, 8);
    order();
    asc::brcb(spread, perRow, 1, {});
    order();
    for (int64_t i = 0; i < kColumns; i += kLanes) {
      asc::div(dst[i], dst[i], spread, kLanes, kRows, byRow);
      if (&order == &drain && i + kLanes < kColumns)
        order();
    }
  }
};

/// The library's, which works row by row.
struct LibrarySoftmax {
  template <void (&order)()>
  static void run(const Floats &dst, Floats src, const Floats &work) {
    src.set_shape_info(asc::ShapeInfo({kRows, kColumns}));
    asc::adv::softmax(dst, src, {}, work.reinterpret_as<uint8_t>());
  }
};

template <class Softmax>
[[asc::kernel]] static void softmaxAutomatic(const float *x, const float *,
                                             float *z, int64_t count) {
  const auto gx = share(x, count);
  const auto gz = share(z, count);
  for (int64_t i = 0; i < count; i += kSoftmaxTile) {
    asc::LocalTensorAuto<float> in(kSoftmaxTile), out(kSoftmaxTile);
    asc::LocalTensorAuto<float> work(kWorkFloats);
    asc::data_copy(in, gx[i], kSoftmaxTile);
    Softmax::template run<nothing>(out, in, work);
    asc::data_copy(gz[i], out, kSoftmaxTile);
  }
}

/// Asks for the next tile before it computes this one, as S may get no further
/// until V is nearly done.
template <class Softmax>
[[asc::kernel, asc::manual_sync]] static void
softmaxByHand(const float *x, const float *, float *z, int64_t count) {
  const auto gx = share(x, count);
  const auto gz = share(z, count);
  asc::LocalTensorAuto<float> in(2 * kSoftmaxTile), out(2 * kSoftmaxTile);
  asc::LocalTensorAuto<float> work(2 * kWorkFloats);
  const auto load = [&](int64_t i, int64_t id) {
    asc::wait_flag(HardEvent::V_MTE2, id);
    asc::data_copy(in[id * kSoftmaxTile], gx[i], kSoftmaxTile);
    asc::set_flag(HardEvent::MTE2_V, id);
  };
  setBoth(HardEvent::V_MTE2);
  setBoth(HardEvent::MTE3_V);
  load(0, 0);
  for (int64_t i = 0, id = 0; i < count; i += kSoftmaxTile, id ^= 1) {
    const int64_t at = id * kSoftmaxTile;
    if (i + kSoftmaxTile < count)
      load(i + kSoftmaxTile, id ^ 1);
    asc::wait_flag(HardEvent::MTE2_V, id);
    asc::wait_flag(HardEvent::MTE3_V, id);
    Softmax::template run<vectorBarrier>(out[at], in[at],
                                         work[id * kWorkFloats]);
    asc::set_flag(HardEvent::V_MTE2, id);
    handOver(HardEvent::V_MTE3, id);
    asc::data_copy(gz[i], out[at], kSoftmaxTile);
    asc::set_flag(HardEvent::MTE3_V, id);
  }
  waitBoth(HardEvent::V_MTE2);
  waitBoth(HardEvent::MTE3_V);
}

template <class Softmax>
[[asc::kernel, asc::manual_sync]] static void
softmaxWithBarriers(const float *x, const float *, float *z, int64_t count) {
  const auto gx = share(x, count);
  const auto gz = share(z, count);
  asc::LocalTensorAuto<float> in(kSoftmaxTile), out(kSoftmaxTile);
  asc::LocalTensorAuto<float> work(kWorkFloats);
  for (int64_t i = 0; i < count; i += kSoftmaxTile) {
    asc::data_copy(in, gx[i], kSoftmaxTile);
    drain();
    Softmax::template run<drain>(out, in, work);
    drain();
    asc::data_copy(gz[i], out, kSoftmaxTile);
    drain();
  }
}

using Kernel = void (*)(const float *, const float *, float *, int64_t);
using Values = std::vector<float>;

static void compare(const char *workload, std::initializer_list<Kernel> forms,
                    const Values &x, const Values &y, const Values &expected) {
  for (const Kernel kernel : forms) {
    Values z(x.size(), NAN);
    asc::launch(kernel, kBlocks, x.data(), y.data(), z.data(), kPerBlock);
    for (size_t i = 0; i < z.size(); ++i)
      if (!(std::abs(z[i] - expected[i]) <= 1e-5F * std::abs(expected[i]))) {
        std::fprintf(stderr, "%s: z[%zu] is %g, expected %g\n", workload, i,
                     z[i], expected[i]);
        std::exit(1);
      }
  }
  std::puts(workload);
}

int main() {
  constexpr int64_t count = kBlocks * kPerBlock;
  Values x(count), y(count), sum(count), chosen(count), softmax(count);
  for (int64_t i = 0; i < count; ++i) {
    x[i] = (static_cast<float>(i % 101) / 10) - 5;
    y[i] = (static_cast<float>(i % 37) / 4) - 4;
    sum[i] = x[i] + y[i];
    chosen[i] = x[i] < y[i] ? x[i] : y[i] / 2;
  }
  for (int64_t row = 0; row < count; row += kColumns) {
    double total = 0;
    for (int64_t i = row; i < row + kColumns; ++i)
      total += std::exp(double{x[i]});
    for (int64_t i = row; i < row + kColumns; ++i)
      softmax[i] = static_cast<float>(std::exp(double{x[i]}) / total);
  }

  compare("add", {addAutomatic, addByHand, addWithBarriers}, x, y, sum);
  compare("where", {whereAutomatic, whereByHand, whereWithBarriers}, x, y,
          chosen);
  compare("softmax",
          {softmaxAutomatic<VectorSoftmax>, softmaxByHand<VectorSoftmax>,
           softmaxWithBarriers<VectorSoftmax>},
          x, y, softmax);
  compare("adv::softmax",
          {softmaxAutomatic<LibrarySoftmax>, softmaxByHand<LibrarySoftmax>,
           softmaxWithBarriers<LibrarySoftmax>},
          x, y, softmax);
}
