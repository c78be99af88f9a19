//===- Kernels.cpp - The workloads as kernels -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each runs in two styles: with automatic tensors of a constant size, and as a
// class with double-buffered queues whose size is known only at run time.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <asc_builtins.h>

#include <stdexcept>

namespace bench {
namespace {

/// A tile is one row.
constexpr int64_t kTile = kColumns;
constexpr int kBlocks = 8;

template <typename T>
using Local = const asc::LocalTensor<T> &;

using Floats = Local<float>;

/// What the second input is to a workload.
enum class Second { Unused, Tiles, Weights };

/// A workload's `compute(z, x, y, count, tiling, temporaries...)` fills `z`,
/// which may be `x`. It may overwrite `y`, unless that holds weights.
template <Second second, int temporaries, typename Element = float>
struct Basics {
  static constexpr Second kSecond = second;
  static constexpr int kTemporaries = temporaries;
  using Temporary = Element;
  static constexpr int64_t temporarySize(int64_t tile) { return tile; }
  /// What the host prepares for a library call.
  using Tiling = int;
  static Tiling makeTiling() { return 0; }
};

struct Add : Basics<Second::Tiles, 0> {
  template <typename T>
  static void compute(Local<T> z, Local<T> x, Local<T> y, int64_t count,
                      Tiling) {
    asc::add(z, x, y, count);
  }
};

struct Where : Basics<Second::Tiles, 1, uint8_t> {
  static constexpr int64_t temporarySize(int64_t tile) { return tile / 8; }

  template <typename T>
  static void compute(Local<T> z, Local<T> x, Local<T> y, int64_t count, Tiling,
                      Local<uint8_t> less) {
    asc::compare(less, x, y, asc::CMPMODE::LT, count);
    asc::muls(y, y, 0.5f, count);
    asc::select(z, less, x, y, asc::SelMode::VSEL_TENSOR_TENSOR_MODE, count);
  }
};

struct SwiGlu : Basics<Second::Tiles, 3> {
  template <typename T>
  static void compute(Local<T> z, Local<T> x, Local<T> y, int64_t count, Tiling,
                      Floats gate, Floats value, Floats t) {
    asc::cast(gate, x, asc::RoundMode::CAST_NONE, count);
    asc::cast(value, y, asc::RoundMode::CAST_NONE, count);
    asc::muls(t, gate, -1.0f, count);
    asc::exp(t, t, count);
    asc::adds(t, t, 1.0f, count);
    asc::div(t, gate, t, count);
    asc::mul(t, t, value, count);
    asc::cast(z, t, asc::RoundMode::CAST_RINT, count);
  }
};

struct Gelu : Basics<Second::Unused, 1> {
  static void compute(Floats z, Floats x, Floats, int64_t count, Tiling,
                      Floats t) {
    asc::mul(t, x, x, count);
    asc::mul(t, t, x, count);
    asc::muls(t, t, kGeluCubic, count);
    asc::add(t, t, x, count);
    asc::muls(t, t, kGeluScale, count);
    asc::exp(t, t, count);
    asc::adds(t, t, 1.0f, count);
    asc::div(z, x, t, count);
  }
};

template <Second second>
struct LibraryCall : Basics<second, 1, uint8_t> {
  /// A row, and room for what it reduces to.
  static constexpr int64_t temporarySize(int64_t tile) {
    return 4 * tile + 512;
  }
};

struct RmsNorm : LibraryCall<Second::Weights> {
  using Tiling = asc::adv::RmsNormTiling;
  static Tiling makeTiling() {
    const asc::host::Shape row = {1, 1, kTile};
    Tiling tiling;
    if (!asc::host::get_rmsnorm_tiling_info(row, row, temporarySize(kTile),
                                            sizeof(float), tiling))
      throw std::logic_error("too little scratch for rmsnorm");
    return tiling;
  }

  static void compute(Floats z, Floats x, Floats gamma, int64_t,
                      const Tiling &tiling, Local<uint8_t> scratch) {
    asc::adv::rmsnorm(z, x, gamma, kEpsilon, tiling, scratch);
  }
};

struct Softmax : LibraryCall<Second::Unused> {
  using Tiling = asc::adv::SoftmaxTiling;
  static Tiling makeTiling() {
    Tiling tiling;
    asc::host::softmax_tiling_func({1, kTile}, sizeof(float),
                                   temporarySize(kTile), tiling);
    return tiling;
  }

  static void compute(Floats z, asc::LocalTensor<float> x, Floats,
                      int64_t count, const Tiling &tiling,
                      Local<uint8_t> scratch) {
    x.set_shape_info(asc::ShapeInfo({1, count}));
    asc::adv::softmax(z, x, tiling, scratch);
  }
};

struct WrittenRmsNorm : Basics<Second::Weights, 3> {
  static void compute(Floats z, Floats x, Floats gamma, int64_t count, Tiling,
                      Floats squares, Floats sum, Floats scratch) {
    asc::mul(squares, x, x, count);
    asc::reduce_sum(sum, squares, scratch, count);
    asc::muls(sum, sum, 1.0f / static_cast<float>(count), 1);
    asc::adds(sum, sum, kEpsilon, 1);
    asc::sqrt(sum, sum, 1);
    asc::muls(z, x, 1.0f / sum.get_value(0), count);
    asc::mul(z, z, gamma, count);
  }
};

struct WrittenSoftmax : Basics<Second::Unused, 2> {
  static void compute(Floats z, Floats x, Floats, int64_t count, Tiling,
                      Floats result, Floats scratch) {
    asc::reduce_max(result, x, scratch, count);
    asc::adds(z, x, -result.get_value(0), count);
    asc::exp(z, z, count);
    asc::reduce_sum(result, z, scratch, count);
    asc::muls(z, z, 1.0f / result.get_value(0), count);
  }
};

/// Adds automatic tensors to `temporaries` until the workload has enough.
template <typename Workload, typename T, typename... Temporaries>
void computeAutomatic(Local<T> x, Local<T> y,
                      const typename Workload::Tiling &tiling,
                      const Temporaries &...temporaries) {
  if constexpr (sizeof...(temporaries) == Workload::kTemporaries) {
    Workload::compute(x, x, y, kTile, tiling, temporaries...);
  } else {
    constexpr int64_t size = Workload::temporarySize(kTile);
    asc::LocalTensorAuto<typename Workload::Temporary> another(size);
    computeAutomatic<Workload, T>(x, y, tiling, temporaries..., another);
  }
}

template <typename Workload, typename T>
[[asc::kernel]] void automatic(const T *x, const T *y, T *z, int64_t perBlock,
                               typename Workload::Tiling tiling) {
  const int64_t start = perBlock * asc::get_block_idx();
  const asc::GlobalTensor gx(x + start, perBlock), gy(y + start, perBlock);
  const asc::GlobalTensor gz(z + start, perBlock);
  asc::LocalTensorAuto<T> a(kTile), b(kTile);
  if constexpr (Workload::kSecond == Second::Weights)
    asc::data_copy(b, asc::GlobalTensor(y, kTile), kTile);
  for (int64_t i = 0; i < perBlock; i += kTile) {
    asc::data_copy(a, gx[i], kTile);
    if constexpr (Workload::kSecond == Second::Tiles)
      asc::data_copy(b, gy[i], kTile);
    computeAutomatic<Workload, T>(a, b, tiling);
    asc::data_copy(gz[i], a, kTile);
  }
}

template <typename Workload, typename T>
class Pipeline {
public:
  using Tiling = typename Workload::Tiling;

  Pipeline(const T *x, const T *y, T *z, int64_t length, int64_t tile,
           const Tiling &tiling)
      : gx(x, length), gy(y, length), gz(z, length), length(length), tile(tile),
        tiling(tiling) {
    pipe.init_buffer(queueX, kBuffers, tile * sizeof(T));
    if constexpr (kSecond != Second::Unused)
      pipe.init_buffer(queueY, kSecond == Second::Tiles ? kBuffers : 1,
                       tile * sizeof(T));
    pipe.init_buffer(queueZ, kBuffers, tile * sizeof(T));
    const int64_t bytes = Workload::temporarySize(tile) * sizeof(Temporary);
    if constexpr (Workload::kTemporaries > 0)
      pipe.init_buffer(first, bytes);
    if constexpr (Workload::kTemporaries > 1)
      pipe.init_buffer(second, bytes);
    if constexpr (Workload::kTemporaries > 2)
      pipe.init_buffer(third, bytes);
  }

  void process() {
    if constexpr (kSecond == Second::Weights) {
      copyIn(queueY, gy);
      weights = queueY.deque<T>();
    }
    for (int64_t offset = 0; offset < length; offset += tile) {
      copyIn(queueX, gx[offset]);
      if constexpr (kSecond == Second::Tiles)
        copyIn(queueY, gy[offset]);
      compute();
      copyOut(offset);
    }
    if constexpr (kSecond == Second::Weights)
      queueY.free_tensor(weights);
  }

private:
  static constexpr int kBuffers = 2;
  static constexpr Second kSecond = Workload::kSecond;
  using Temporary = typename Workload::Temporary;
  using InputQueue = asc::TQue<asc::TPosition::VECIN, kBuffers>;

  void copyIn(InputQueue &queue, const asc::GlobalTensor<const T> &from) {
    const auto local = queue.alloc_tensor<T>();
    asc::data_copy(local, from, tile);
    queue.enque(local);
  }

  void compute() {
    const auto x = queueX.deque<T>();
    const auto y = kSecond == Second::Tiles ? queueY.deque<T>() : weights;
    const auto z = queueZ.alloc_tensor<T>();
    const auto run = [&](auto &...buffers) {
      Workload::compute(z, x, y, tile, tiling,
                        buffers.template get<Temporary>()...);
    };
    if constexpr (Workload::kTemporaries == 0)
      run();
    else if constexpr (Workload::kTemporaries == 1)
      run(first);
    else if constexpr (Workload::kTemporaries == 2)
      run(first, second);
    else
      run(first, second, third);
    queueZ.enque(z);
    queueX.free_tensor(x);
    if constexpr (kSecond == Second::Tiles)
      queueY.free_tensor(y);
  }

  void copyOut(int64_t offset) {
    const auto z = queueZ.deque<T>();
    asc::data_copy(gz[offset], z, tile);
    queueZ.free_tensor(z);
  }

  asc::GlobalTensor<const T> gx, gy;
  asc::GlobalTensor<T> gz;
  int64_t length, tile;
  Tiling tiling;
  asc::LocalTensor<T> weights;
  asc::TPipe pipe;
  InputQueue queueX, queueY;
  asc::TQue<asc::TPosition::VECOUT, kBuffers> queueZ;
  asc::TBuf<asc::TPosition::VECCALC> first, second, third;
};

template <typename Workload, typename T>
[[asc::kernel]] void queues(const T *x, const T *y, T *z, int64_t perBlock,
                            int64_t tile, typename Workload::Tiling tiling) {
  const int64_t start = perBlock * asc::get_block_idx();
  if constexpr (Workload::kSecond == Second::Tiles)
    y += start;
  Pipeline<Workload, T>(x + start, y, z + start, perBlock, tile, tiling)
      .process();
}

template <typename Workload, typename T>
void launchAutomatic(const T *x, const T *y, T *z, int64_t count) {
  static const auto tiling = Workload::makeTiling();
  asc::launch(automatic<Workload, T>, kBlocks, x, y, z, count / kBlocks,
              tiling);
}

template <typename Workload, typename T>
void launchQueues(const T *x, const T *y, T *z, int64_t count) {
  static const auto tiling = Workload::makeTiling();
  asc::launch(queues<Workload, T>, kBlocks, x, y, z, count / kBlocks, kTile,
              tiling);
}

template <typename Workload, typename T>
void enter(std::vector<Contender> &all, const char *workload) {
  all.push_back(
      {workload, "asc automatic", untyped<T, launchAutomatic<Workload, T>>});
  all.push_back(
      {workload, "asc queues", untyped<T, launchQueues<Workload, T>>});
}

} // namespace

std::vector<Contender> kernelContenders() {
  std::vector<Contender> all;
  enter<Add, float>(all, "add float");
  enter<Add, asc::half>(all, "add half");
  enter<Where, float>(all, "where float");
  enter<Where, asc::half>(all, "where half");
  enter<SwiGlu, asc::bfloat16>(all, "swiglu bfloat16");
  enter<Gelu, float>(all, "gelu float");
  enter<RmsNorm, float>(all, "rmsnorm float");
  enter<WrittenRmsNorm, float>(all, "rmsnorm float, written out");
  enter<Softmax, float>(all, "softmax float");
  enter<WrittenSoftmax, float>(all, "softmax float, written out");
  return all;
}

} // namespace bench
