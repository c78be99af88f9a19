//===- Multiply.inc - The blocking and the microkernel --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A packed block of B stays in the level 2 cache. A few rows of A at a time are
// packed, and meet each of its strips in the level 1 cache.
//
//===----------------------------------------------------------------------===//

/// Its 12 vectors of sums leave 4 of AVX2's registers for the operands.
constexpr int64_t kMicroRows = 6;
/// Whole microkernels, and whole tiles.
constexpr int64_t kBlockRows = 24;
constexpr int64_t kPackedBWords = int64_t{16} * 1024;
constexpr int64_t kSumRowBytes = kFractalSide * sizeof(uint32_t);

Floats multiplyAdd(Floats a, Floats b, Floats sum) {
  return __builtin_elementwise_fma(a, b, sum);
}

Words multiplyAdd(Words a, Words b, Words sum) {
#ifdef ASC_GEMM_AVX2
  return sum + castBits<Words>(_mm256_madd_epi16(castBits<__m256i>(a),
                                                 castBits<__m256i>(b)));
#else
  using Shorts = Vector<int16_t, 16>;
  const auto products = convert<Vector<int32_t, 16>>(castBits<Shorts>(a)) *
                        convert<Vector<int32_t, 16>>(castBits<Shorts>(b));
  return sum + castBits<Words>(products.even + products.odd);
#endif
}

/// Where a microkernel's sums start: C, or one row for all.
struct Start {
  const uint8_t *data;
  int64_t pitch;
};

/// `Rows` rows of a strip of C, over `words` of k.
template <class Sums, int Rows>
void multiplyRows(const uint32_t *a, const uint32_t *b, int64_t words,
                  Start start, uint8_t *c) {
  using Lane =
      std::conditional_t<std::is_same_v<Sums, Floats>, float, uint32_t>;
  Sums left[Rows], right[Rows];
#pragma unroll
  for (int64_t i = 0; i < Rows; ++i) {
    left[i] = load<Sums>(start.data + (i * start.pitch));
    right[i] = load<Sums>(start.data + (i * start.pitch) + sizeof(Sums));
  }
#pragma unroll 4
  for (int64_t word = 0; word < words; ++word, b += PackedB::kPitch) {
    const auto bLeft = load<Sums>(b), bRight = load<Sums>(b + kLanes);
#pragma unroll
    for (int64_t i = 0; i < Rows; ++i) {
      const Sums factor = load<Lane>(a + (i * PackedA::kPitch) + word);
      left[i] = multiplyAdd(factor, bLeft, left[i]);
      right[i] = multiplyAdd(factor, bRight, right[i]);
    }
  }
#pragma unroll
  for (int64_t i = 0; i < Rows; ++i) {
    store(c + (i * kSumRowBytes), left[i]);
    store(c + (i * kSumRowBytes) + sizeof(Sums), right[i]);
  }
}

/// Up to `kBlockRows` rows of a strip of C.
template <class Sums>
void multiplyStrip(const uint32_t *a, const uint32_t *b, int64_t rows,
                   int64_t words, Start start, uint8_t *c) {
  static constexpr decltype(&multiplyRows<Sums, 1>) kKernels[kMicroRows] = {
      multiplyRows<Sums, 1>, multiplyRows<Sums, 2>, multiplyRows<Sums, 3>,
      multiplyRows<Sums, 4>, multiplyRows<Sums, 5>, multiplyRows<Sums, 6>};
  for (int64_t row = 0; row < rows;) {
    // With fewer than 4 rows, each multiply-add waits for the one before.
    const int64_t rest = rows - row;
    const int64_t count = rest <= kMicroRows      ? rest
                          : rest < kMicroRows + 4 ? 4
                                                  : kMicroRows;
    kKernels[count - 1](a + (row * PackedA::kPitch), b, words,
                        {start.data + (row * start.pitch), start.pitch},
                        c + (row * kSumRowBytes));
    row += count;
  }
}

/// The bias of the strip at `column`, and zero where there is none.
void readBias(const Product &p, int64_t column, uint32_t (&row)[kFractalSide]) {
  std::memset(row, 0, sizeof(row));
  if (!p.bias)
    return;
  for (int64_t i = 0; i < std::min(p.n - column, kFractalSide); ++i)
    row[i] = p.biasType == ElementType::Half
                 ? FloatReader<ElementType::Half>().readOne(p.bias, column + i)
                 : load<uint32_t>(p.bias + ((column + i) * sizeof(uint32_t)));
}

template <class Reader>
[[gnu::noinline]] void multiplyBlocks(const Product &p, Reader reader) {
  using Sums = std::conditional_t<Reader::kDepth == 1, Floats, Words>;
  constexpr int64_t kBlockDepth = kBlockWords * Reader::kDepth;
  alignas(64) uint32_t aWords[kBlockRows * kBlockWords];
  alignas(64) uint32_t bWords[kPackedBWords];
  const auto countWords = [](int64_t depth) {
    return (depth + Reader::kDepth - 1) / Reader::kDepth;
  };
  const PackedA a{aWords};
  const PackedB b{
      bWords,
      roundUp(countWords(std::clamp<int64_t>(p.k, 1, kBlockDepth)), kLanes)};
  const int64_t blockColumns = (kPackedBWords / b.height) & -kFractalSide;

  for (int64_t j = 0; j < p.n; j += blockColumns) {
    const int64_t columns = std::min(p.n - j, blockColumns);
    for (int64_t k = 0; k == 0 || k < p.k; k += kBlockDepth) {
      const int64_t depth = std::min(p.k - k, kBlockDepth);
      pack(reader, {p.b.data, p.b.layout.from(k, j).transposed()}, columns,
           depth, b);
      for (int64_t i = 0; i < p.m; i += kBlockRows) {
        const int64_t rows = std::min(p.m - i, kBlockRows);
        pack(reader, {p.a.data, p.a.layout.from(i, k)}, rows, depth, a);
        for (int64_t strip = 0; strip < columns; strip += kFractalSide) {
          uint8_t *c =
              p.c.data +
              (((j + strip) / kFractalSide * p.c.height) + i) * kSumRowBytes;
          Start start{c, kSumRowBytes};
          uint32_t bias[kFractalSide];
          if (k == 0 && !p.accumulates) {
            readBias(p, j + strip, bias);
            start = {reinterpret_cast<const uint8_t *>(bias), 0};
          }
          multiplyStrip<Sums>(aWords, b.getTile(strip, 0), rows,
                              countWords(depth), start, c);
        }
      }
    }
  }
}

void multiplyAny(const Product &p) {
  switch (p.type) {
  case ElementType::Int4:
    return multiplyBlocks(p, Int4Reader());
  case ElementType::Int8:
    return multiplyBlocks(p, Int8Reader());
  case ElementType::Half:
    return multiplyBlocks(p, FloatReader<ElementType::Half>());
  case ElementType::BFloat16:
    return multiplyBlocks(p, FloatReader<ElementType::BFloat16>());
  default:
    if (p.hf32 == Hf32::Off)
      return multiplyBlocks(p, FloatReader<ElementType::Float>());
    return multiplyBlocks(
        p, FloatReader<ElementType::Float, true>{p.hf32 == Hf32::NearestAway});
  }
}
