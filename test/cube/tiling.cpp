// Seeded requests for tilings, judged by the documented constraints, and the
// messages for impossible ones. The host API needs no plugin.

// RUN: %clangxx -std=c++17 -Wall -Wextra -Wpedantic -Werror %s -o %t \
// RUN:   -L%asc_prefix/lib -lasc_runtime -Wl,-rpath,%asc_prefix/lib
// RUN: %t 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=PRINTED < %t.err

#include <asc/host.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

using namespace asc::host;
using asc::adv::TCubeTiling;
using D = DataType;

static_assert(offsetof(TCubeTiling, trans_length) == 4 * 16);
static_assert(offsetof(TCubeTiling, step_k_a) == 4 * 26);
static_assert(offsetof(TCubeTiling, mx_type_para) == 4 * 49);
static_assert(offsetof(asc::adv::MatmulApiStaticTiling, cfg) == 184);
static_assert(get_ascendc_platform().calc_tsch_num_blocks(47, 24, 48) == 24);

static std::mt19937 rng(6);
static long pick(long low, long high) { return low + rng() % (high - low + 1); }
static bool oneIn(long n) { return pick(1, n) == 1; }
static long up(long a, long b) { return (a + b - 1) / b; }

static int trial;
#define EXPECT(condition)                                                      \
  if (!(condition)) {                                                          \
    std::printf("trial %d: not %s\n", trial, #condition);                      \
    std::exit(1);                                                              \
  }

static MultiCoreMatmulTiling make(long m, long n, long k, long dim = 1) {
  MultiCoreMatmulTiling t(get_ascendc_platform());
  t.set_a_type(TPosition::GM, CubeFormat::ND, D::DT_FLOAT16);
  t.set_b_type(TPosition::GM, CubeFormat::ND, D::DT_FLOAT16);
  t.set_shape(m, n, k);
  t.set_dim(dim);
  return t;
}

/// Returns whether there was a tiling.
static bool tryRandomRequest() {
  const auto size = [] {
    const long odd[] = {1, 15, 17, 1000};
    return oneIn(4) ? odd[pick(0, 3)] : pick(1, 1L << pick(4, 17));
  };
  const long m = size(), n = size(), k = size(), dim = pick(1, 48);
  const long kind = pick(0, 4);
  const D types[] = {D::DT_FLOAT16, D::DT_BF16, D::DT_FLOAT, D::DT_INT8,
                     D::DT_INT4};
  const D type = types[kind];
  const long bits = kind < 2 ? 16 : kind == 2 ? 32 : kind == 3 ? 8 : 4;
  const long c0 = 256 / bits;
  const D wide = bits < 16 ? D::DT_INT32 : D::DT_FLOAT;
  const bool transA = oneIn(2), transB = oneIn(2), bias = oneIn(2);
  const bool nzA = oneIn(4), splitK = oneIn(4), toUb = oneIn(4);
  const bool doubles = !oneIn(8), nFirst = oneIn(2);
  const auto maybe = [](long value) { return oneIn(5) ? value : -1; };
  const long baseM = maybe(16 * pick(1, 20)), baseN = maybe(16 * pick(1, 20));
  const long baseK = maybe(64 * pick(1, 4)), maxBaseM = maybe(pick(64, 200));
  const long l1 = maybe(pick(1, 512 << 10)), l0c = maybe(pick(1, 128 << 10));
  const long ub = maybe(pick(1, 192 << 10)), table = maybe(pick(1, 1024));
  const long singleM = maybe(std::min(m, 64 * pick(1, up(m, 64))));
  const long alignN = maybe(pick(1, 100)), maxN = maybe(pick(1, 2 * n));
  const long minM = maybe(pick(1, m));

  MultiCoreMatmulTiling s = make(m, n, k, dim);
  s.set_a_type(TPosition::GM, nzA ? CubeFormat::NZ : CubeFormat::ND, type,
               transA);
  s.set_b_type(TPosition::GM, CubeFormat::ND, type, transB);
  s.set_c_type(toUb ? TPosition::VECIN : TPosition::GM, CubeFormat::ND, wide);
  s.set_bias_type(TPosition::GM, CubeFormat::ND, wide);
  // An NZ product may end only in the last fractal of its matrix.
  const long wholeM = nzA ? up(m, 8) * 8 : m + 1;
  const long wholeK = nzA ? up(k, 8) * 8 : k + 3;
  s.set_org_shape(wholeM, n + 2, wholeK, k + 4);
  s.enable_bias(bias);
  s.enable_multi_core_split_k(splitK);
  s.set_fix_split(baseM, baseN, baseK);
  s.set_split_range(maxBaseM);
  s.set_buffer_space(l1, l0c, ub, table);
  s.set_single_shape(singleM);
  s.set_align_split(-1, alignN, -1);
  s.set_single_range(-1, maxN, -1, minM);
  s.set_double_buffer(doubles, doubles, doubles, true);
  s.set_traverse(nFirst ? MatrixTraverse::FIRSTN : MatrixTraverse::FIRSTM);

  const long l1Room = l1 < 0 ? (512 << 10) - 256 : l1;
  const long l0cRoom = l0c < 0 ? 128 << 10 : l0c;
  const long ubRoom = !toUb ? 1L << 40 : ub < 0 ? (192 << 10) - 256 : ub;
  const long tableRoom = table < 0 ? 1024 : table;
  const auto fits = [&](long bm, long bn, long bk, const TCubeTiling &t) {
    return bm * bk * bits / 8 * t.db_l0a <= 65536 &&
           bn * bk * bits / 8 * t.db_l0b <= 65536 &&
           bm * bn * 4 * t.db_l0c <= l0cRoom && bm * bn * 4 <= ubRoom &&
           bias * bn * 4 <= tableRoom &&
           (bm * t.depth_a1 + bn * t.depth_b1) * bk * bits / 8 +
                   bias * bn * 4 <=
               l1Room;
  };

  TCubeTiling t;
  if (s.get_tiling(t) != 0) {
    EXPECT(*s.get_error() && t.m == 0);
    // Either the cores are limited, or even the least block does not fit.
    const long wideUnit = std::max(16L, c0);
    t.db_l0a = t.db_l0b = t.db_l0c = t.depth_a1 = t.depth_b1 = 1;
    EXPECT(up(m, singleM < 0 ? m : singleM) > dim || (maxN > 0 && maxN < n) ||
           !fits(baseM > 0 ? baseM
                 : transA  ? wideUnit
                           : 16,
                 baseN > 0 ? baseN
                 : transB  ? 16
                           : wideUnit,
                 baseK > 0 ? baseK : wideUnit, t));
    return false;
  }

  EXPECT(t.m == wholeM && t.n == n + 2 && t.k_a == wholeK && t.k_b == k + 4);
  EXPECT(t.single_core_m > 0 && t.single_core_m <= m);
  EXPECT(t.single_core_n > 0 && t.single_core_n <= n);
  EXPECT(t.single_core_k > 0 && t.single_core_k <= k);
  EXPECT(splitK || t.single_core_k == k);
  const auto [cores, mDim, nDim] = s.get_core_num();
  EXPECT(mDim == up(m, t.single_core_m) && nDim == up(n, t.single_core_n));
  EXPECT(cores == mDim * nDim * up(k, t.single_core_k));
  EXPECT(t.used_core_num == cores && cores <= dim);
  EXPECT(!nzA || mDim == 1 || t.single_core_m % (transA ? c0 : 16) == 0);

  EXPECT(t.base_m > 0 && t.base_m % 16 == 0 && t.base_m == s.get_base_m());
  EXPECT(t.base_n > 0 && t.base_n % 16 == 0 && t.base_n == s.get_base_n());
  EXPECT(t.base_k > 0 && t.base_k % (!transA && transB ? c0 : 16) == 0);
  EXPECT(fits(t.base_m, t.base_n, t.base_k, t));
  for (const int db :
       {t.db_l0a, t.db_l0b, t.db_l0c, t.depth_a1 / (t.step_m * t.step_k_a),
        t.depth_b1 / (t.step_n * t.step_k_b)})
    EXPECT(db == 1 || (db == 2 && doubles));
  EXPECT(t.depth_a1 % (t.step_m * t.step_k_a) == 0);
  EXPECT(t.depth_b1 % (t.step_n * t.step_k_b) == 0);
  const long aLoads = up(t.single_core_k, t.base_k * t.step_k_a);
  const long bLoads = up(t.single_core_k, t.base_k * t.step_k_b);
  EXPECT((aLoads == 1 || t.step_m == 1) && (bLoads == 1 || t.step_n == 1));
  EXPECT(aLoads % bLoads == 0 || bLoads % aLoads == 0);

  EXPECT(t.is_bias == bias && t.iterate_order == nFirst);
  EXPECT(baseM < 0 ? maxBaseM < 0 || t.base_m <= maxBaseM : t.base_m == baseM);
  EXPECT((baseN < 0 || t.base_n == baseN) && (baseK < 0 || t.base_k == baseK));
  EXPECT(singleM < 0 ? t.single_core_m >= minM : t.single_core_m == singleM);
  EXPECT(alignN < 0 || nDim == 1 || t.single_core_n % alignN == 0);
  EXPECT(maxN < 0 || t.single_core_n <= maxN);
  return true;
}

/// The share of the cores' time that is work, if all wait for the busiest.
static void measureBusyness(long low, long high, double floor) {
  double worst = 1, sum = 0;
  for (trial = 0; trial < 500; ++trial) {
    const long m = pick(low, high), n = pick(low, high), dim = 24 * pick(1, 2);
    TCubeTiling t;
    EXPECT(make(m, n, 1024, dim).get_tiling(t) == 0);
    EXPECT(t.db_l0a == 2 && t.db_l0b == 2 && t.depth_a1 == 2 * t.step_k_a);
    const double busy =
        double(up(m, 16) * up(n, 16)) /
        (dim * up(t.single_core_m, 16) * up(t.single_core_n, 16));
    worst = std::min(worst, busy);
    sum += busy;
  }
  std::printf("busy from %ld to %ld: mean %.3f, worst %.3f\n", low, high,
              sum / 500, worst);
  EXPECT(worst >= floor);
}

static void show(MatmulApiTilingBase &s) {
  TCubeTiling t;
  if (s.get_tiling(t) == -1)
    std::printf("error: %s\n", s.get_error());
  else
    std::printf("%d cores, share %dx%dx%d, base %dx%dx%d, steps %d %d %d\n",
                t.used_core_num, t.single_core_m, t.single_core_n,
                t.single_core_k, t.base_m, t.base_n, t.base_k, t.step_m,
                t.step_n, t.step_k_a);
}

#define SHOW(...)                                                              \
  {                                                                            \
    MultiCoreMatmulTiling s = make(1024, 1024, 1024);                          \
    __VA_ARGS__;                                                               \
    show(s);                                                                   \
  }

int main() {
  EXPECT(get_ascendc_platform().get_core_num_aic() == 24);
  // CHECK: 1 cores, share 1024x1024x1024, base 128x256x64, steps 1 1 4
  SHOW();
  // CHECK: 16 cores, share 256x256x1024
  SHOW(s.set_dim(16));
  // CHECK: 8 cores, share 16x16x1024
  SHOW(s.set_shape(16, 16, 8192), s.set_dim(8),
       s.enable_multi_core_split_k(true));
  // Equal shares are worth some idle cores.
  // CHECK: 40 cores, share 128x128x1024
  SHOW(s.set_shape(640, 1024, 1024), s.set_dim(48));
  // CHECK: 16 cores, share 64x128x1024
  SHOW(s.set_shape(256, 512, 1024), s.set_dim(24));
  // CHECK: 24 cores
  SHOW(s.set_dim(24));
  // CHECK: 2 cores, share 512x1024x1024
  SHOW(s.set_dim(2));
  // CHECK: 2 cores, share 1024x128x1024
  SHOW(s.set_shape(1024, 256, 1024), s.set_dim(2), s.set_fix_split(64, 32));
  // CHECK: 4 cores, share 64x16x64
  SHOW(s.set_shape(64, 64, 64), s.set_dim(24),
       s.set_a_type(TPosition::TSCM, CubeFormat::NZ, D::DT_FLOAT16));
  // CHECK: 4 cores, share 128x128x1024
  SHOW(s.set_dim(4), s.set_single_shape(128, 128));
  // CHECK: base {{[0-9]+x[0-9]+}}x64, steps 1 2 1
  SHOW(s.set_shape(512, 512, 64),
       s.set_matmul_config_params(1, false, ScheduleType::OUTER_PRODUCT));

  // PRINTED: asc: no Matmul tiling: base_m is 20, but must be a multiple of 16
  // CHECK: error: base_m is 20, but must be a multiple of 16
  SHOW(EXPECT(s.set_fix_split(20) == -1));
  // CHECK: error: base_m * base_n * db_l0c in bytes is 262144, but must fit the 131072 of L0C
  SHOW(s.set_fix_split(256, 256));
  // CHECK: error: {{.*}} is 1024, but must fit the 1000 bytes of L1
  SHOW(s.set_buffer_space(1000));
  // CHECK: error: l1_size is 1048576, but must be from -1 to 524288
  SHOW(EXPECT(s.set_buffer_space(1 << 20) == -1));
  // CHECK: error: dim is 49, but must be from 1 to 48
  SHOW(EXPECT(s.set_dim(49) == -1));
  // CHECK: error: m is 0, but must be from 1 to
  SHOW(s.set_shape(0, 1, 1));
  // CHECK: error: n is 1024, but must be from 1 to 512
  SHOW(s.set_org_shape(1024, 512, 1024));
  // CHECK: error: single_core_m is 17, but a part of an NZ matrix must be a multiple of 16
  SHOW(s.set_a_type(TPosition::GM, CubeFormat::NZ, D::DT_FLOAT16),
       s.set_org_shape(1024, 1024, 1024), s.set_shape(17, 1024, 1024));
  // CHECK: error: the limits on the single-core shape need 8 cores, but dim is 4
  SHOW(s.set_dim(4), s.set_single_shape(128));
  // CHECK: error: A and B must have the same data type
  SHOW(s.set_b_type(TPosition::GM, CubeFormat::ND, D::DT_INT8));
  // CHECK: error: the 910B has no MXMODE
  SHOW(s.set_mad_type(MatrixMadType::MXMODE));
  // CHECK: error: batch_a is 2 and batch_b is 3, but one must divide the other
  SHOW(s.set_batch_info_for_normal(2, 3, 1024, 1024, 1024));
  // CHECK: error: batch_num is 2, but that many of A and B must fit
  SHOW(s.set_a_layout(1, 1024, 1, 2, 1024), s.set_batch_num(2));
  // CHECK: 48 cores
  SHOW(s.set_shape(INT32_MAX, INT32_MAX, INT32_MAX), s.set_dim(48));

  BatchMatmulTiling batch(get_ascendc_platform());
  batch.set_shape(32, 48, 64);
  batch.set_batch_info_for_normal(2, 6, 32, 48, 64);
  batch.set_batch_num(6);
  TCubeTiling t;
  EXPECT(batch.get_tiling(t) == 0 && batch.get_core_num().dim == 1);
  EXPECT(t.a_layout_info_b == 2 && t.b_layout_info_s == 48 &&
         t.c_layout_info_b == 6 && t.c_layout_info_s2 == 48 &&
         t.batch_num == 6);

  int found = 0;
  for (trial = 0; trial < 5000; ++trial)
    found += tryRandomRequest();
  EXPECT(found > 4000 && found < 5000);
  measureBusyness(1024, 8192, 0.85);
  measureBusyness(256, 1024, 0.7);
  // CHECK: done
  std::puts("done");
}
