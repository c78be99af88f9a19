//===- flash_attention.cpp - Attention, a block at a time -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// softmax(Q K^T / sqrt(d)) V without ever holding all the scores. Each vector
// core takes some queries through the keys, keeping a running maximum and sum
// for each, and two Matmuls do the products. The compiler adds the sync. Run it
// with scripts/run.
//
//===----------------------------------------------------------------------===//

#include <asc_builtins.h>

#include <cmath>
#include <cstdio>
#include <vector>

using asc::CubeFormat;
using asc::half;
using asc::LocalTensor;
using asc::LocalTensorAuto;
using asc::TPosition;
using asc::adv::MatmulType;
using asc::adv::TCubeTiling;

/// The queries of a core. A row of scores or results is one repeat of floats.
constexpr int64_t kRows = 32, kKeys = 64, kDepth = 64;
constexpr float kScale = 0.125f;

/// Calls `apply(matrix, matrix, column, ...)` so that each row of `matrix`
/// meets its element of `column`.
template <class Apply>
static void byRow(Apply apply, const LocalTensor<float> &matrix,
                  const LocalTensor<float> &column) {
  LocalTensorAuto<float> blocks(kRows * 8);
  asc::brcb(blocks, column, kRows / 8, {1, 8});
  apply(matrix, matrix, LocalTensor<float>(blocks), 64, kRows,
        asc::BinaryRepeatParams{1, 1, 0, 8, 8, 1});
}

[[asc::kernel, asc::mix]] void flashAttention(const half *q, const half *k,
                                              const half *v, float *out,
                                              int64_t length,
                                              TCubeTiling scoreTiling,
                                              TCubeTiling valueTiling) {
  using Global = MatmulType<TPosition::GM, CubeFormat::ND, half>;
  using Result = MatmulType<TPosition::VECIN, CubeFormat::ND, float>;
  asc::adv::Matmul<
      Global, MatmulType<TPosition::GM, CubeFormat::ND, half, true>, Result>
      scoring;
  asc::adv::Matmul<MatmulType<TPosition::VECOUT, CubeFormat::ND, half>, Global,
                   Result>
      weighing;
  asc::TPipe pipe;
  asc::adv::register_matmul(pipe, asc::get_sys_workspace(), scoring,
                            scoreTiling, weighing, valueTiling);

  const int64_t size = length * kDepth;
  const int64_t first = asc::get_block_idx() * kRows * kDepth;
  LocalTensorAuto<float> result(kRows * kDepth), max(kRows), sum(kRows);
  asc::duplicate(result, 0.0f, kRows * kDepth);
  asc::duplicate(max, -1e30f, kRows);
  asc::duplicate(sum, 0.0f, kRows);
  scoring.set_tensor_a(asc::GlobalTensor(q, size)[first]);

  for (int64_t key = 0; key < size; key += kKeys * kDepth) {
    LocalTensorAuto<float> scores(kRows * kKeys), part(kRows * kDepth);
    LocalTensorAuto<float> newMax(kRows), fade(kRows), newSum(kRows);
    LocalTensorAuto<half> weights(kRows * kKeys);
    scoring.set_tensor_b(asc::GlobalTensor(k, size)[key], true);
    scoring.iterate_all(scores);
    scoring.end();

    asc::muls(scores, scores, kScale, kRows * kKeys);
    asc::whole_reduce_max(newMax, scores, 64, kRows, 1, 1, 8,
                          asc::ReduceOrder::ORDER_ONLY_VALUE);
    asc::max(newMax, newMax, max, kRows);
    byRow([](const auto &...all) { asc::sub(all...); }, scores, newMax);
    asc::exp(scores, scores, kRows * kKeys);

    // What has been summed so far was relative to the old maximum.
    asc::sub(fade, max, newMax, kRows);
    asc::exp(fade, fade, kRows);
    asc::adds(max, newMax, 0.0f, kRows);
    asc::whole_reduce_sum(newSum, scores, 64, kRows, 1, 1, 8);
    asc::fused_mul_add(sum, fade, newSum, kRows);
    byRow([](const auto &...all) { asc::mul(all...); }, result, fade);

    asc::cast(weights, scores, asc::RoundMode::CAST_RINT, kRows * kKeys);
    weighing.set_tensor_a(weights);
    weighing.set_tensor_b(asc::GlobalTensor(v, size)[key]);
    weighing.iterate_all(part);
    weighing.end();
    asc::add(result, result, part, kRows * kDepth);
  }
  byRow([](const auto &...all) { asc::div(all...); }, result, sum);
  asc::data_copy(asc::GlobalTensor(out, size)[first], result, kRows * kDepth);
}

static TCubeTiling makeTiling(TPosition ofA, int n, int k, bool transposesB) {
  using asc::host::DataType;
  asc::host::MatmulApiTiling search(asc::host::get_ascendc_platform());
  search.set_a_type(ofA, CubeFormat::ND, DataType::DT_FLOAT16);
  search.set_b_type(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16,
                    transposesB);
  search.set_c_type(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
  search.set_shape(kRows, n, k);
  search.set_org_shape(kRows, n, k);
  TCubeTiling tiling;
  // If this fails, the kernel refuses the empty tiling.
  search.get_tiling(tiling);
  return tiling;
}

int main() {
  constexpr size_t length = 256, size = length * kDepth;
  std::vector<half> q(size), k(size), v(size);
  std::vector<float> out(size);
  for (size_t i = 0; i < size; ++i) {
    const auto x = static_cast<double>(i);
    q[i] = static_cast<half>(2 * std::sin(x * x));
    k[i] = static_cast<half>(2 * std::cos(3 * x * x));
    v[i] = static_cast<half>(std::sin(0.7 * x));
  }
  const asc::DeviceBuffer deviceQ(q.data(), q.size());
  const asc::DeviceBuffer deviceK(k.data(), k.size());
  const asc::DeviceBuffer deviceV(v.data(), v.size());
  asc::DeviceBuffer<float> deviceOut(out.size());
  asc::launch(flashAttention, length / kRows / 2, deviceQ.data(),
              deviceK.data(), deviceV.data(), deviceOut.data(), length,
              makeTiling(TPosition::GM, kKeys, kDepth, true),
              makeTiling(TPosition::VECOUT, kDepth, kKeys, false));
  deviceOut.copy_to(out.data());

  for (size_t row = 0; row < size; row += kDepth) {
    std::vector<double> expected(kDepth);
    double sum = 0;
    for (size_t key = 0; key < size; key += kDepth) {
      double score = 0;
      for (size_t d = 0; d < kDepth; ++d)
        score +=
            static_cast<double>(q[row + d]) * static_cast<double>(k[key + d]);
      const double weight = std::exp(score * kScale);
      sum += weight;
      for (size_t d = 0; d < kDepth; ++d)
        expected[d] += weight * static_cast<double>(v[key + d]);
    }
    for (size_t d = 0; d < kDepth; ++d)
      if (!(std::abs(out[row + d] - (expected[d] / sum)) <= 1e-3)) {
        std::printf("flash_attention: out[%zu] is %g, expected %g\n", row + d,
                    out[row + d], expected[d] / sum);
        return 1;
      }
  }
  std::printf("flash_attention: all %zu results are correct\n", size);
}
