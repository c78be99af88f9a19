// `mmad` and `fixpipe` give the bits of a scalar reference.

// RUN: %asc_cxx -O1 -c %s -o %t.o
// RUN: %asc_cxx %t.o -o %t && %t | FileCheck %s
// RUN: %asc_checked %s -o %t.checked && %t.checked | FileCheck %s
// RUN: %asc_device %s -o %t.device && %on_device %t.device | FileCheck %s

// The same with the kernels for CPUs without AVX2.
// RUN: %asc_cxx -DASC_GEMM_PORTABLE -I%S/../../runtime %t.o -o %t.portable \
// RUN:   %S/../../runtime/Cube/Gemm.cpp %S/../../runtime/Cube/Mmad.cpp
// RUN: %t.portable | FileCheck %s

// CHECK-NOT: wrong
// CHECK: {{[1-9][0-9]+}} cases are right

#include <asc_builtins.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

using namespace asc;
using Bytes = std::vector<uint8_t>;
using Q = QuantModes;

static std::mt19937 generator(7);
static int cases = 0;

static int draw(int low, int high) {
  return std::uniform_int_distribution<int>(low, high)(generator);
}
static int64_t roundUp(int64_t size, int64_t unit) {
  return (size + unit - 1) / unit * unit;
}
static void expect(const Bytes &got, const Bytes &wanted, const char *what,
                   int64_t m, int64_t n) {
  ++cases;
  if (got != wanted)
    std::printf("wrong: %s, %ld by %ld, case %d\n", what, m, n, cases);
}

template <class T>
constexpr int64_t kC0 = 32 / sizeof(T);
template <>
constexpr int64_t kC0<int4b_t> = 64;

template <class T>
void put(Bytes &bytes, int64_t at, double value) {
  if constexpr (std::is_same_v<T, int4b_t>) {
    const int shift = 4 * (at % 2);
    bytes[at / 2] &= ~(15 << shift);
    bytes[at / 2] |= (static_cast<int>(value) & 15) << shift;
  } else {
    const auto element = static_cast<T>(value);
    std::memcpy(&bytes.at(at * sizeof(T)), &element, sizeof(T));
  }
}

template <class T>
double drawElement() {
  if constexpr (std::is_same_v<T, int4b_t>)
    return draw(-8, 7);
  else if constexpr (std::is_integral_v<T>)
    return draw(-128, 127);
  else // One in eight is a tie for HF32.
    return static_cast<T>(draw(0, 7) ? draw(-99999, 99999) / 33333.0
                                     : draw(4096, 8191) / -4096.0);
}

template <class T>
LocalTensor<T> fetch(TPosition position, const uint8_t *from, int64_t bytes,
                     int64_t offset = 0) {
  const LocalTensor<uint8_t> tensor(position, offset, bytes);
  load_data(tensor, GlobalTensor(from, bytes),
            LoadData2DParams{0, bytes / 512, 1});
  return tensor.reinterpret_as<T>();
}

// Products

constexpr int64_t kL0 = 64 * 1024;
enum Start { Zero, Twice, BiasOperand, BiasTable };

/// Where a bias operand lies in its table. For `int4b_t` it must be the start.
template <class T>
constexpr int kBiasStart = std::is_same_v<T, int4b_t> ? 0 : 16;

struct Product {
  int64_t m, n, k;
  Start start = Zero;
  int hf32 = 0;
  bool alignsK = false;
};

template <class T, class Sum>
[[asc::kernel]] void product(const uint8_t *a, const uint8_t *b,
                             const uint8_t *bias, Sum *c, Product p) {
  const auto left = fetch<T>(TPosition::A2, a, kL0);
  const auto right = fetch<T>(TPosition::B2, b, kL0);
  const LocalTensor<Sum> sums(TPosition::CO1, 0, 32 * 1024);
  const LocalTensor<Sum> table(TPosition::C2, 0, 256);
  data_copy(table, fetch<Sum>(TPosition::C1, bias, 1024), 256);
  set_hf32_mode(p.hf32 != 0);
  set_hf32_trans_mode(p.hf32 == 2);
  set_mm_layout_transform(p.alignsK);

  MmadParams params{p.m, p.n, p.k, 0, p.start == BiasTable, p.start <= Twice};
  params.k_direction_align = p.alignsK;
  if (p.start == BiasOperand)
    mmad(sums, left, right, table[kBiasStart<T>], params);
  else
    mmad(sums, left, right, params);
  params.cmatrix_init_val = false;
  if (p.start == Twice)
    mmad(sums, left, right, params);
  fixpipe(GlobalTensor(c, p.m * p.n), sums, {p.n, p.m, roundUp(p.m, 16), p.n});
}

static double toHf32(double value, int mode) {
  int exponent;
  const double scaled = std::ldexp(std::frexp(value, &exponent), 12);
  return mode == 0
             ? value
             : std::ldexp(mode == 1 ? std::rint(scaled) : std::round(scaled),
                          exponent - 12);
}

/// Where Zz has an element, if its rows are padded to `width`.
static int64_t findInZz(int64_t i, int64_t l, int64_t c0, int64_t width) {
  return (i / 16 * 16 * width) + (l / c0 * 16 * c0) + (i % 16 * c0) + (l % c0);
}
static int64_t findInZn(int64_t l, int64_t j, int64_t c0, int64_t n) {
  return (l / c0 * c0 * roundUp(n, 16)) + (j * c0) + (l % c0);
}

template <class T, class Sum>
void testProduct(Product p) {
  const auto [m, n, k, start, mode, alignsK] = p;
  constexpr bool isFloat = std::is_same_v<T, float>;
  // The padding is NaN, or -1.
  Bytes a(kL0, 0xff), b(kL0, 0xff), bias(1024), c(m * n * 4), wanted = c;
  std::vector<double> x(m * k), y(k * n), z(256);
  const int64_t width = roundUp(k, isFloat && alignsK ? 16 : kC0<T>);
  for (int64_t l = 0; l < k; ++l) {
    for (int64_t i = 0; i < m; ++i)
      put<T>(a, m == 1 ? l : findInZz(i, l, kC0<T>, width),
             x[(i * k) + l] = drawElement<T>());
    for (int64_t j = 0; j < n; ++j)
      put<T>(b, findInZn(l, j, kC0<T>, n), y[(l * n) + j] = drawElement<T>());
  }
  for (int64_t j = 0; j < 256; ++j)
    put<Sum>(bias, j, z[j] = drawElement<Sum>());
  for (std::vector<double> *operand : {&x, &y})
    for (double &value : *operand)
      value = toHf32(value, isFloat ? mode : 0);

  for (int64_t i = 0; i < m * n; ++i) {
    // Sums of these integers are exact in float too.
    float sum = start <= Twice
                    ? 0
                    : z[(i % n) + (start == BiasOperand ? kBiasStart<T> : 0)];
    for (int64_t l = 0; l < (start == Twice ? 2 * k : k); ++l)
      sum = std::fmaf(x[(i / n * k) + (l % k)], y[(l % k * n) + (i % n)], sum);
    put<Sum>(wanted, i, sum);
  }
  launch(product<T, Sum>, 1, a.data(), b.data(), bias.data(),
         reinterpret_cast<Sum *>(c.data()), p);
  expect(c, wanted, "mmad", m, n);
}

template <class T, class Sum>
void testProducts() {
  constexpr int64_t kEven = std::is_same_v<T, int4b_t>;
  for (const Product p : {Product{1, 1, 1 + kEven},
                          {1, 15, 1000, Twice},
                          {15, 1000, 15 + kEven},
                          {1000, 17, 1 + kEven, Twice},
                          {17, 17, 17 + kEven, BiasOperand, 1, true},
                          {31, 33, 36, BiasTable, 2, true},
                          {8, 144, 100},
                          {64, 64, 64, Twice}})
    testProduct<T, Sum>(p);
}

[[asc::kernel]] void sparse(const uint8_t *a, const uint8_t *b,
                            const uint8_t *indices, int32_t *c, Product p) {
  const LocalTensor<int8_t> right(TPosition::B2, 0, 32 * 512);
  const LocalTensor<int32_t> sums(TPosition::CO1, 0, 32 * 1024);
  load_data_with_sparse(right, fetch<int8_t>(TPosition::B1, b, 32 * 512),
                        fetch<uint8_t>(TPosition::B1, indices, 32 * 128, kL0),
                        LoadData2DParams{0, 32});
  mmad_with_sparse(sums, fetch<int8_t>(TPosition::A2, a, kL0), right,
                   {p.m, p.n, p.k, false, 0, false, false, false});
  fixpipe(GlobalTensor(c, p.m * p.n), sums, {p.n, p.m, roundUp(p.m, 16), p.n});
}

static void testSparse(int64_t m, int64_t n, int64_t k) {
  Bytes a(kL0), b(kL0), indices(kL0), c(m * n * 4), wanted = c;
  for (Bytes *operand : {&a, &b})
    for (uint8_t &byte : *operand)
      byte = draw(0, 255);
  for (uint8_t &byte : indices)
    for (int shift = 0; shift < 8; shift += 2)
      byte |= draw(0, 2) << shift;
  for (int64_t i = 0; i < m * n; ++i) {
    int sum = 0;
    for (int64_t l = 0; l < k / 2; ++l) {
      const int64_t at = findInZn(l, i % n, 32, n);
      const int64_t from =
          (l / 2 * 4) + (l % 2) + ((indices[at / 4] >> (at % 4 * 2)) & 3);
      sum +=
          int8_t(a[findInZz(i / n, from, 32, roundUp(k, 64))]) * int8_t(b[at]);
    }
    put<int32_t>(wanted, i, sum);
  }
  launch(sparse, 1, a.data(), b.data(), indices.data(),
         reinterpret_cast<int32_t *>(c.data()), Product{m, n, k});
  expect(c, wanted, "mmad_with_sparse", m, n);
}

// Results

constexpr int64_t kRows = 32, kColumns = 96, kOutputBytes = 32 * 1024;
enum Way { Fixpipe, DataCopy, ThroughL1, Atomically };

/// The sums are the products of a column and a row.
template <class T, class Sum, class Result>
[[asc::kernel]] void drain(const uint8_t *a, const uint8_t *b,
                           const uint8_t *words, Result *c, FixpipeParamsV220 p,
                           FixpipeConfig config, bool hasTable, Way way) {
  const LocalTensor<Sum> sums(TPosition::CO1, 0, kRows * kColumns);
  mmad(sums, fetch<T>(TPosition::A2, a, 1024), fetch<T>(TPosition::B2, b, 3072),
       {kRows, kColumns, 1});
  const auto table = fetch<uint64_t>(TPosition::C1, words, 1024, kL0);
  const GlobalTensor out(c, kOutputBytes / sizeof(Result));
  if (way == DataCopy) {
    const LocalTensor<uint64_t> inBuffer(TPosition::C2PIPE2GM, 128, 128);
    data_copy(inBuffer, table, 128);
    set_fix_pipe_config(inBuffer);
    set_fix_pipe_pre_quant_flag(p.deq_scalar);
    set_fix_pipe_nz2nd_flag(p.nd_num, p.src_nd_stride, p.dst_nd_stride);
    data_copy(out, sums,
              DataCopyCO12DstParams{p.n_size, p.m_size, p.dst_stride,
                                    p.src_stride, p.quant_pre, p.relu_en,
                                    p.is_channel_split,
                                    config.layout != CO2Layout::NZ});
    return;
  }
  const auto send = [&](const auto &dst) {
    if (hasTable)
      fixpipe(dst, sums, table, p, config);
    else
      fixpipe(dst, sums, p, config);
  };
  if constexpr (sizeof(Result) <= 2) {
    if (way == ThroughL1) {
      const auto staged = fetch<Result>(
          TPosition::A1, reinterpret_cast<uint8_t *>(c), kOutputBytes);
      send(staged);
      return data_copy(out, staged, out.get_size());
    }
  }
  if constexpr (sizeof(Result) == 4)
    if (way == Atomically)
      set_atomic_add<Result>();
  send(out);
  set_atomic_none();
}

struct Quantiser {
  float scale;
  int shift, offset;
  bool isSigned;

  uint64_t pack() const {
    // The low 13 bits of the scale are ignored.
    return __builtin_bit_cast(uint32_t, scale) | 0x1fff |
           (shift ? uint64_t(15 + shift) << 32 : 0) |
           (uint64_t(offset & 511) << 37) | (uint64_t{isSigned} << 46);
  }
};

template <class Sum, class Result>
double convert(double sum, const Quantiser &q) {
  constexpr bool isInteger = std::is_integral_v<Sum>;
  if (sizeof(Result) == 4 || (sizeof(Result) == 2 && !isInteger))
    return sum;
  if (isInteger)
    sum = std::floor(std::ldexp(sum, -q.shift));
  const double scaled = static_cast<float>(sum * q.scale);
  if (sizeof(Result) == 2)
    return std::clamp(scaled, -65504.0, 65504.0);
  const double whole = std::rint(std::clamp(scaled, -256.0, 255.0)) + q.offset;
  return q.isSigned ? std::clamp(whole, -128.0, 127.0)
                    : std::clamp(whole, 0.0, 255.0);
}

template <class T, class Sum, class Result>
void testDrain(FixpipeParamsV220 p, CO2Layout layout, bool hasTable, Way way) {
  Bytes a(1024), b(3072), words(1024), c(kOutputBytes), wanted = c;
  double x[kRows], y[kColumns];
  Quantiser quantisers[kColumns];
  for (int64_t i = 0; i < kRows; ++i)
    put<T>(a, i * kC0<T>, x[i] = drawElement<T>());
  for (int64_t j = 0; j < kColumns; ++j) {
    put<T>(b, j * kC0<T>, y[j] = drawElement<T>());
    const int exponent = sizeof(T) == 1 && sizeof(Result) == 1 ? -14 : -6;
    quantisers[j] = {std::ldexp(float(draw(-2047, 2047)), exponent), draw(0, 3),
                     draw(-100, 100), std::is_signed_v<Result>};
    const uint64_t word = quantisers[j].pack();
    std::memcpy(&words[8 * j], &word, 8);
  }
  p.deq_scalar = quantisers[0].pack();
  const int blocks = way == Atomically ? 2 : 1;
  const int64_t strip = p.is_channel_split ? 8 : sizeof(Result) == 1 ? 32 : 16;
  for (int64_t batch = 0; batch < p.nd_num; ++batch)
    for (int64_t i = 0; i < p.m_size; ++i)
      for (int64_t j = 0; j < p.n_size; ++j) {
        double sum = (x[i] * y[(batch * p.src_nd_stride * 8) + j]) + 0.0;
        sum = p.relu_en && sum < 0 ? 0 : sum;
        const int64_t width = std::min(strip, p.n_size - (j / strip * strip));
        const int64_t at =
            layout == CO2Layout::NZ
                ? (j / strip * p.dst_stride * kC0<Result>)+(i * width) +
                      (j % strip)
                : (batch * p.dst_nd_stride) + (i * p.dst_stride) + j;
        put<Result>(
            wanted, at,
            blocks * convert<Sum, Result>(sum, quantisers[hasTable ? j : 0]));
      }
  launch(drain<T, Sum, Result>, blocks, a.data(), b.data(), words.data(),
         reinterpret_cast<Result *>(c.data()), p, FixpipeConfig{layout},
         hasTable, way);
  expect(c, wanted, "fixpipe", p.m_size, p.n_size);
}

template <class T, class Sum, class Result>
void testDrains(Q plain, Q perColumn) {
  constexpr auto kNd = CO2Layout::ROW_MAJOR, kNz = CO2Layout::NZ;
  const auto test = testDrain<T, Sum, Result>;
  for (const Q mode : {plain, perColumn}) {
    const bool hasTable = mode != plain;
    for (const Way way : {Fixpipe, DataCopy}) {
      test({1, 1, kRows, 1, mode}, kNd, hasTable, way);
      test({95, 17, kRows, 101, mode, 0, 1, 0, 0, true}, kNd, hasTable, way);
      test({17, 15, kRows, 19, mode, 0, 3, 4, 300}, kNd, hasTable, way);
      test({80, 31, kRows, 70, mode}, kNz, hasTable, way);
      if (std::is_same_v<Result, float>)
        test({24, 17, kRows, 20, mode, 0, 1, 0, 0, false, 0, true}, kNz, false,
             way);
    }
    if (sizeof(Result) <= 2)
      test({48, 17, kRows, 32, mode}, kNz, hasTable, ThroughL1);
    else
      test({95, 17, kRows, 101, mode}, kNd, hasTable, Atomically);
  }
}

int main() {
  testProducts<half, float>();
  testProducts<bfloat16, float>();
  testProducts<float, float>();
  testProducts<int8_t, int32_t>();
  testProducts<int4b_t, int32_t>();
  testSparse(16, 32, 64);
  testSparse(17, 70, 200);

  testDrains<half, float, float>(Q::NoQuant, Q::NoQuant);
  testDrains<half, float, half>(Q::F322F16, Q::F322F16);
  testDrains<half, float, bfloat16>(Q::F322BF16, Q::F322BF16);
  testDrains<half, float, int8_t>(Q::QF322B8_PRE, Q::VQF322B8_PRE);
  testDrains<int8_t, int32_t, int32_t>(Q::NoQuant, Q::NoQuant);
  testDrains<int8_t, int32_t, half>(Q::DEQF16, Q::VDEQF16);
  testDrains<int8_t, int32_t, uint8_t>(Q::REQ8, Q::VREQ8);
  std::printf("%d cases are right\n", cases);
}
