// adv::Matmul agrees with a scalar model, and the checker finds nothing. The
// data are small integers, so every sum is exact.
//
// RUN: %asc_cxx -O1 -Wall -Wextra -Wpedantic -Werror %s -o %t
// RUN: %t | FileCheck %s
// RUN: %asc_checked -O1 %s -o %t.checked
// RUN: %t.checked | FileCheck %s
// RUN: %asc_device -O1 %s -o %t.device
// RUN: %on_device %t.device | FileCheck %s
//
// CHECK-NOT: wrong
// CHECK: done

#include "../exec/Inputs/Expect.h"
#include "Inputs/Products.h"

#include <algorithm>
#include <cmath>

/// A row-major matrix as `Type` stores it.
template <class Type, class T>
static vector<T> store(const vector<T> &matrix, int rows, int columns) {
  const int height = Type::is_trans ? columns : rows;
  const int width = Type::is_trans ? rows : columns, c0 = 32 / sizeof(T);
  const bool isNz = Type::format == F::NZ;
  vector<T> stored(isNz ? up(height, 16) * up(width, c0) : rows * columns);
  for (int r = 0; r < height; ++r)
    for (int c = 0; c < width; ++c)
      stored[isNz ? (c / c0 * up(height, 16) + r) * c0 + c % c0
                  : r * width + c] =
          Type::is_trans ? matrix[c * columns + r] : matrix[r * columns + c];
  return stored;
}

//===----------------------------------------------------------------------===//
// Types and formats, on a cube core
//===----------------------------------------------------------------------===//

template <class A, class B, class C, class Bias>
[[asc::kernel, asc::cube]] void
whole(const typename A::dtype *a, int sizeA, const typename B::dtype *b,
      int sizeB, const typename Bias::dtype *bias, const uint64_t *scales,
      typename C::dtype *c, int sizeC, TCubeTiling t, bool byTile, int atomic) {
  TPipe pipe;
  Matmul<A, B, C, Bias> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  mm.set_tensor_a(GlobalTensor(a, sizeA), A::is_trans);
  mm.set_tensor_b(GlobalTensor(b, sizeB), B::is_trans);
  mm.set_bias(GlobalTensor(bias, t.n));
  mm.set_quant_vector(GlobalTensor(scales, t.n));
  if (byTile)
    while (mm.iterate())
      mm.get_tensor_c(GlobalTensor(c, sizeC), atomic);
  else
    mm.iterate_all(GlobalTensor(c, sizeC), atomic);
  mm.end();
}

template <class A, class B, class C, class Bias>
static void testWhole(const char *what) {
  using In = typename A::dtype;
  using Out = typename C::dtype;
  const int shapes[][3] = {{1, 1, 1},      {15, 17, 1000}, {17, 1030, 15},
                           {1030, 15, 17}, {1, 100, 33},   {64, 64, 64}};
  int turn = 0;
  for (const auto &[m, n, k] : shapes)
    for (const bool byTile : {false, true}) {
      const int atomic = turn++ % 3 == 0 ? 1 + turn % 4 % 3 : 0;
      const auto a = draw<In>(m * k), b = draw<In>(k * n);
      const auto bias = draw<typename Bias::dtype>(n);
      const auto sa = store<A>(a, m, k), sb = store<B>(b, k, n);
      const int width = up(n, C::format == F::NZ         ? 16
                              : C::format == F::ND_ALIGN ? 32 / sizeof(Out)
                                                         : 1);
      // 0.5 and 2 in turn.
      vector<uint64_t> scales(n);
      for (int i = 0; i < n; ++i)
        scales[i] = i % 2 ? 0x40000000 : 0x3f000000;
      vector<Out> c(m * width, Out(1));
      vector<double> wanted(c.size(), atomic ? 1 : 0);
      const vector<double> sums = multiply(a.data(), b.data(), m, n, k);
      for (int i = 0; i < m * n; ++i) {
        const int r = i / n, column = i % n;
        double sum = sums[i] + double(bias[column]);
        if (sizeof(In) == 1 && sizeof(Out) == 2)
          sum *= column % 2 ? 2 : 0.5;
        sum = double(Out(sum));
        wanted[C::format == F::NZ ? (column / 16 * m + r) * 16 + column % 16
                                  : r * width + column] =
            atomic == 1   ? sum + 1
            : atomic == 2 ? std::max(sum, 1.0)
            : atomic == 3 ? std::min(sum, 1.0)
                          : sum;
      }
      launch(whole<A, B, C, Bias>, 1, sa.data(), sa.size(), sb.data(),
             sb.size(), bias.data(), scales.data(), c.data(), c.size(),
             makeTiling(m, n, k), byTile, atomic);
      expect(what, c, wanted);
    }
}

//===----------------------------------------------------------------------===//
// The order of tiles, with manual sync
//===----------------------------------------------------------------------===//

[[asc::kernel, asc::mix_1_1, asc::manual_sync]] void
tiles(const half *a, const half *b, float *c, float *workspace, TCubeTiling t,
      bool sync) {
  TPipe pipe;
  Matmul<Gm<half>, Gm<half>, MatmulType<P::VECIN, F::ND, float>> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  TQue<P::VECOUT> out;
  pipe.init_buffer(out, 1, 512 * 4);
  mm.set_tensor_a(GlobalTensor(a));
  mm.set_tensor_b(GlobalTensor(b));
  mm.set_workspace(workspace);
  for (const int count : mm.iterate(false, sync)) {
    auto tile = out.alloc_tensor<float>();
    mm.get_tensor_c(tile, 0, true, sync);
    muls(tile, tile, 2.0f, 512);
    out.enque(tile);
    tile = out.deque<float>();
    const adv::MatrixOffset at = mm.get_offset_c();
    data_copy(GlobalTensor(c)[count * 512], tile, at.height * at.width);
    out.free_tensor(tile);
  }
}

static void testTiles() {
  const int m = 33, n = 72, k = 17;
  const auto a = draw<half>(m * k), b = draw<half>(k * n);
  const vector<double> sums = multiply(a.data(), b.data(), m, n, k);
  // Row and column of each tile, with steps of 2.
  const int orders[2][9] = {{0, 1, 10, 11, 20, 21, 2, 12, 22},
                            {0, 10, 1, 11, 2, 12, 20, 21, 22}};
  for (const int order : {0, 1})
    for (const bool sync : {true, false}) {
      TCubeTiling t = makeTiling(m, n, k);
      t.step_m = t.step_n = 2;
      t.iterate_order = order;
      vector<float> c(9 * 512), workspace(9 * 512);
      vector<double> wanted(c.size());
      for (int tile = 0; tile < 9; ++tile) {
        const int top = orders[order][tile] / 10 * 16;
        const int left = orders[order][tile] % 10 * 32;
        int at = tile * 512;
        for (int r = top; r < std::min(top + 16, m); ++r)
          for (int j = left; j < std::min(left + 32, n); ++j)
            wanted[at++] = 2 * sums[r * n + j];
      }
      launch(tiles, 1, a.data(), b.data(), c.data(), workspace.data(), t, sync);
      expect("tiles", c, wanted);
    }
}

//===----------------------------------------------------------------------===//
// Operands in UB, partial sums, scalars, HF32 and sharing C
//===----------------------------------------------------------------------===//

/// Each of two vector cores takes half of K, in two steps.
[[asc::kernel, asc::mix]] void splitK(const float *a, const float *b, float *c,
                                      float *sums, TCubeTiling t) {
  TPipe pipe;
  Matmul<MatmulType<P::VECOUT, F::ND, float>, Gm<float>, Gm<float>> mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  mm.set_org_shape(15, 17, 8, 32);
  mm.set_tail(15, -1, 8);
  mm.set_hf32(true);
  for (int step = 0; step < 2; ++step) {
    const int64_t depth = (get_block_idx() * 2 + step) * 8;
    LocalTensorAuto<float> part(15 * 8);
    data_copy(part, GlobalTensor(a)[depth], DataCopyParams{15, 1, 3, 0});
    mm.set_tensor_a(part);
    mm.set_tensor_b(GlobalTensor(b)[depth * 17]);
    mm.iterate(step != 0);
  }
  mm.get_tensor_c(GlobalTensor(c), 1);
  mm.set_single_shape(1, 17, 8);
  mm.set_tensor_a(2.0f);
  mm.iterate_all(GlobalTensor(sums)[get_block_idx() * 17]);
}

static void testSplitK() {
  const auto a = draw<float>(15 * 32), b = draw<float>(32 * 17);
  // HF32 drops what this adds.
  vector<float> noisy = b, c(15 * 17), sums(2 * 17);
  for (float &value : noisy)
    value *= 1 + 0x1p-16f;
  launch(splitK, 1, a.data(), noisy.data(), c.data(), sums.data(),
         makeTiling(16, 17, 32));
  expect("split K", c, multiply(a.data(), b.data(), 15, 17, 32));
  vector<double> wanted(sums.size());
  for (int i = 0; i < 32 * 17; ++i)
    if (i / 17 % 16 >= 8)
      wanted[i / 17 / 16 * 17 + i % 17] += 2 * b[i];
  expect("scalar", sums, wanted);
}

//===----------------------------------------------------------------------===//
// Batches
//===----------------------------------------------------------------------===//

static constexpr adv::MatmulConfig kManyBatches =
    adv::get_normal_config(false, true);

template <LayoutMode L>
[[asc::kernel, asc::mix_1_1]] void
batches(const half *a, const half *b, const float *bias, float *c,
        TCubeTiling t, int loops, int countA, int countB) {
  TPipe pipe;
  Matmul<Gm<half, F::ND, false, L>, Gm<half, F::ND, true, L>,
         Gm<float, F::ND, false, L>, Gm<float>, kManyBatches>
      mm;
  adv::register_matmul(pipe, nullptr, mm, t);
  mm.set_tensor_a(GlobalTensor(a));
  mm.set_tensor_b(GlobalTensor(b), true);
  mm.set_bias(GlobalTensor(bias));
  mm.set_workspace(c);
  if (loops == 1)
    mm.iterate_batch(GlobalTensor(c), countA, countB, false);
  else if constexpr (L != LayoutMode::NORMAL || !kOnDevice)
    mm.iterate_n_batch(loops, countA, countB, false);
}

template <LayoutMode L>
static void testBatches(const char *what) {
  const int m = 15, n = 17, k = 9, heads = 2;
  // Element (s, d) of a matrix in a batch of `loops` by `count`.
  const auto find = [](int loop, int loops, int index, int count, int s,
                       int rows, int d, int columns) {
    if (L == LayoutMode::BSNGD)
      return ((loop * rows + s) * count + index) * columns + d;
    if (L == LayoutMode::SBNGD)
      return ((s * loops + loop) * count + index) * columns + d;
    return ((loop * count + index) * rows + s) * columns + d;
  };
  const int cases[][4] = {
      {1, 3, 3, 3}, {2, 1, 3, 3}, {1, 3, 1, 3}, {2, 3, 1, 1}};
  for (const auto &[loops, ga, gb, gc] : cases) {
    if (L == LayoutMode::NORMAL && (gc == 1 || (kOnDevice && loops > 1)))
      continue;
    TCubeTiling t = makeTiling(m, n, k);
    t.a_layout_info_b = t.b_layout_info_b = t.c_layout_info_b = loops;
    t.a_layout_info_n = t.b_layout_info_n = t.c_layout_info_n = heads;
    t.a_layout_info_s = t.c_layout_info_s1 = m;
    t.b_layout_info_s = t.c_layout_info_s2 = n;
    t.a_layout_info_d = t.b_layout_info_d = k;
    t.a_layout_info_g = ga;
    t.b_layout_info_g = gb;
    t.c_layout_info_g = gc;
    const int all = loops * heads;
    const auto a = draw<half>(all * ga * m * k),
               b = draw<half>(all * gb * n * k);
    const auto bias = draw<float>(all * gc * n);
    vector<float> c(all * gc * m * n);
    vector<double> wanted(c.size());
    for (int p = 0; p < all * 3; ++p)
      for (int i = 0; i < m * n; ++i) {
        const int loop = p / 3 / heads, head = p / 3 % heads, g = p % 3;
        double sum = bias[(p / 3 * gc + g % gc) * n + i % n];
        for (int j = 0; j < k; ++j)
          sum += double(a[find(loop, loops, head * ga + g % ga, heads * ga,
                               i / n, m, j, k)]) *
                 double(b[find(loop, loops, head * gb + g % gb, heads * gb,
                               i % n, n, j, k)]);
        wanted[find(loop, loops, head * gc + g % gc, heads * gc, i / n, m,
                    i % n, n)] += sum;
      }
    launch(batches<L>, 1, a.data(), b.data(), bias.data(), c.data(), t, loops,
           heads * ga, heads * gb);
    expect(what, c, wanted);
  }
}

//===----------------------------------------------------------------------===//
// Packed integers, and a static tiling
//===----------------------------------------------------------------------===//

static constexpr adv::MatmulApiStaticTiling kStatic = [] {
  adv::MatmulApiStaticTiling t;
  t.single_core_m = 15;
  t.single_core_n = 17;
  t.single_core_k = 40;
  t.base_m = t.base_n = 16;
  t.base_k = 64;
  t.depth_a1 = t.depth_b1 = t.step_m = t.step_n = 1;
  return t;
}();

[[asc::kernel, asc::cube]] void packed(const int8_t *a4, const int8_t *b4,
                                       const int8_t *a, const int8_t *kept,
                                       const uint8_t *index, int32_t *c4,
                                       int8_t *c) {
  TPipe pipe;
  Matmul<Gm<int4b_t>, Gm<int4b_t, F::ND, true>, Gm<int32_t>, Gm<int32_t>,
         kStatic>
      nibbles;
  Matmul<Gm<int8_t>, Gm<int8_t, F::ND, true>, Gm<int8_t>, Gm<int32_t>, kStatic>
      sparse;
  adv::register_matmul(pipe, nullptr, nibbles);
  sparse.init({});
  nibbles.set_tensor_a(GlobalTensor(a4, 300).reinterpret_as<const int4b_t>());
  nibbles.set_tensor_b(GlobalTensor(b4, 340).reinterpret_as<const int4b_t>(),
                       true);
  nibbles.iterate_all(GlobalTensor(c4, 15 * 17));
  sparse.set_tensor_a(GlobalTensor(a, 15 * 40));
  sparse.set_tensor_b(GlobalTensor(kept, 17 * 20), true);
  sparse.set_sparse_index(GlobalTensor(index, 32 * 8));
  // Times 8, to signed bytes.
  sparse.set_quant_scalar(0x41000000 | uint64_t{1} << 46);
  while (sparse.iterate())
    sparse.get_tensor_c(GlobalTensor(c, 15 * 17));
}

static void testPacked() {
  const int m = 15, n = 17, k = 40;
  const auto a = draw<int8_t>(m * k), kept = draw<int8_t>(n * k / 2);
  vector<int8_t> b(k * n), a4(m * k / 2), b4(n * k / 2), c(m * n);
  vector<uint8_t> index(32 * 8);
  for (int i = 0; i < n * k / 2; ++i) {
    const int column = i / 20, j = i % 20, first = (i / 2) % 3;
    const int place = j % 2 == 0 ? first : std::max(first, i / 6 % 3);
    index[column * 8 + j / 4] |= place << (j % 4 * 2);
    b[(j / 2 * 4 + j % 2 + place) * n + column] = kept[i];
  }
  for (int i = 0; i < m * k; ++i)
    a4[i / 2] |= (a[i] & 15) << (i % 2 * 4);
  for (int i = 0; i < n * k; ++i)
    b4[i / 2] |= (b[i % k * n + i / k] & 15) << (i % 2 * 4);
  vector<int32_t> c4(m * n);
  launch(packed, 1, a4.data(), b4.data(), a.data(), kept.data(), index.data(),
         c4.data(), c.data());
  vector<double> wanted = multiply(a.data(), b.data(), m, n, k);
  expect("int4", c4, wanted);
  for (double &value : wanted)
    value = std::clamp(8 * value, -128.0, 127.0);
  expect("sparse", c, wanted);
}

int main() {
  testWhole<Gm<half>, Gm<half>, Gm<float>, Gm<half>>("half");
  testWhole<Gm<bfloat16, F::NZ, true>, Gm<bfloat16, F::NZ>, Gm<bfloat16, F::NZ>,
            Gm<float>>("bfloat16");
  testWhole<Gm<float, F::ND, true>, Gm<float, F::NZ, true>,
            Gm<float, F::ND_ALIGN>, Gm<float>>("float");
  testWhole<Gm<int8_t, F::NZ>, Gm<int8_t>, Gm<half>, Gm<int32_t>>("int8");
  testTiles();
  testSplitK();
  testBatches<LayoutMode::NORMAL>("NORMAL");
  testBatches<LayoutMode::BSNGD>("BSNGD");
  testBatches<LayoutMode::SBNGD>("SBNGD");
  testBatches<LayoutMode::BNGS1S2>("BNGS1S2");
  testPacked();
  std::puts("done");
}
