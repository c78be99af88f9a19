//===- Pack.inc - Operands in the microkernel's form ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The microkernel works on words of 32 bits. A word is a float, or two int16
// that are neighbours along k. A reader widens elements of one type: `readOne`
// and `readLanes` give each element a word of its own, and `readWords` fills
// the words from elements that are contiguous along k.
//
//===----------------------------------------------------------------------===//

template <ElementType Type, bool Rounds = false>
struct FloatReader {
  /// Elements in a word.
  static constexpr int64_t kDepth = 1;
  /// The offset of a vector must be a multiple of this.
  static constexpr int64_t kAlignment = 1;
  using Bits =
      std::conditional_t<Type == ElementType::Float, uint32_t, uint16_t>;

  Words widen(Vector<Bits> bits) const {
    if constexpr (Type == ElementType::Half)
      return castBits<Words>(convert<Floats>(castBits<Vector<_Float16>>(bits)));
    else if constexpr (Type == ElementType::BFloat16)
      return convert<Words>(bits) << 16;
    else if constexpr (Rounds)
      return roundOff<kHf32DroppedBits>(bits, tiesAway);
    else
      return bits;
  }
  uint32_t readOne(const uint8_t *data, int64_t at) const {
    return widen(load<Bits>(data + (at * sizeof(Bits))))[0];
  }
  Words readLanes(const uint8_t *data, int64_t at) const {
    return widen(load<Vector<Bits>>(data + (at * sizeof(Bits))));
  }
  Words readWords(const uint8_t *data, int64_t at) const {
    return readLanes(data, at);
  }

  static constexpr int kHf32DroppedBits = 12;
  bool tiesAway = false;
};

struct Int8Reader {
  static constexpr int64_t kDepth = 2;
  static constexpr int64_t kAlignment = 1;

  static uint32_t readOne(const uint8_t *data, int64_t at) {
    return static_cast<uint16_t>(load<int8_t>(data + at));
  }
  static Words readLanes(const uint8_t *data, int64_t at) {
    return convert<Words>(load<Vector<int8_t>>(data + at)) & 0xffffU;
  }
  static Words readWords(const uint8_t *data, int64_t at) {
    return castBits<Words>(
        convert<Vector<int16_t, 16>>(load<Vector<int8_t, 16>>(data + at)));
  }
};

struct Int4Reader {
  static constexpr int64_t kDepth = 2;
  static constexpr int64_t kAlignment = 2;

  template <class T>
  static T extend(T nibble) {
    return (((nibble & 15U) ^ 8U) - 8U) & 0xffffU;
  }
  static uint32_t readOne(const uint8_t *data, int64_t at) {
    return extend<uint32_t>(data[at >> 1] >> (4 * (at & 1)));
  }
  static Words readLanes(const uint8_t *data, int64_t at) {
    return extend(Words(load<uint32_t>(data + (at >> 1))) >>
                  Words{0, 4, 8, 12, 16, 20, 24, 28});
  }
  static Words readWords(const uint8_t *data, int64_t at) {
    const auto bytes = convert<Words>(load<Vector<uint8_t>>(data + (at >> 1)));
    return extend(bytes) | (extend(bytes >> 4) << 16);
  }
};

/// Reads a matrix in tiles of 8 by 8 words. Its layout has been transposed if
/// that makes the rows contiguous; `KAlongRows` tells where that left k.
template <class Reader, bool KAlongRows>
class TileReader {
public:
  static constexpr int64_t kRowDepth = KAlongRows ? 1 : Reader::kDepth;
  static constexpr int64_t kColumnDepth = KAlongRows ? Reader::kDepth : 1;
  static constexpr int64_t kRows = kLanes * kRowDepth;
  static constexpr int64_t kColumns = kLanes * kColumnDepth;

  /// For the tiles that start at `row` of a matrix of `height` by `width`.
  TileReader(Reader reader, const Operand &matrix, int64_t row, int64_t height,
             int64_t width)
      : reader(reader), data(matrix.data), columns(matrix.layout.columns),
        rows(std::min(height - row, kRows)), width(width) {
    for (int64_t i = 0; i < kRows; ++i) {
      starts[i] = matrix.layout.rows.getOffset(row + i);
      isContiguous &= starts[i] % Reader::kAlignment == 0;
    }
    isContiguous &= columns.step == 1;
  }

  /// What lies beyond the matrix is zero.
  [[gnu::always_inline]] void read(int64_t column,
                                   Words (&tile)[kLanes]) const {
    const int64_t at = columns.getOffset(column);
    if (!isContiguous || at % Reader::kAlignment != 0 ||
        std::min(width - column, columns.getRun(column)) < kColumns) {
      uint32_t words[kLanes][kLanes] = {};
      readElements(column, words);
      for (int64_t i = 0; i < kLanes; ++i)
        tile[i] = load<Words>(words[i]);
    } else if (rows == kRows) {
      readVectors(at, kRows, tile);
    } else {
      readVectors(at, rows, tile);
    }
  }

private:
  [[gnu::always_inline]] void readVectors(int64_t at, int64_t count,
                                          Words (&tile)[kLanes]) const {
#pragma unroll
    for (int64_t i = 0; i < kLanes; ++i) {
      const int64_t row = i * kRowDepth;
      if (row >= count)
        tile[i] = 0;
      else if constexpr (KAlongRows)
        tile[i] = reader.readWords(data, starts[row] + at);
      else
        tile[i] = reader.readLanes(data, starts[row] + at);
      if constexpr (kRowDepth == 2)
        if (row + 1 < count)
          tile[i] |= reader.readLanes(data, starts[row + 1] + at) << 16;
    }
  }

  [[gnu::noinline]] void readElements(int64_t column,
                                      uint32_t (&words)[kLanes][kLanes]) const {
    for (int64_t j = 0; j < std::min(width - column, kColumns); ++j) {
      const int64_t at = columns.getOffset(column + j);
      for (int64_t i = 0; i < rows; ++i)
        words[i / kRowDepth][j / kColumnDepth] |=
            reader.readOne(data, starts[i] + at)
            << (16 * ((i % kRowDepth) + (j % kColumnDepth)));
    }
  }

  Reader reader;
  const uint8_t *data;
  Axis columns;
  int64_t rows, width;
  int64_t starts[kRows];
  bool isContiguous = true;
};

/// The words of k that are packed at a time.
constexpr int64_t kBlockWords = 128;

/// Packed A has rows of `kBlockWords`.
struct PackedA {
  static constexpr bool kHasKAlongRows = true;
  static constexpr int64_t kPitch = kBlockWords;
  uint32_t *getTile(int64_t row, int64_t word) const {
    return words + (row * kPitch) + word;
  }
  uint32_t *words;
};

/// Packed B has strips of 16 columns, each row major.
struct PackedB {
  static constexpr bool kHasKAlongRows = false;
  static constexpr int64_t kPitch = kFractalSide;
  uint32_t *getTile(int64_t column, int64_t word) const {
    return words + ((column & -kPitch) * height) + (word * kPitch) +
           (column & (kPitch - 1));
  }
  uint32_t *words;
  int64_t height;
};

template <bool KAlongRows, class Reader, class Packed>
void packTiles(Reader reader, const Operand &matrix, int64_t height,
               int64_t width, Packed packed) {
  using Tiles = TileReader<Reader, KAlongRows>;
  // B needs whole strips.
  constexpr int64_t kUnit = Packed::kHasKAlongRows ? 1 : kFractalSide;
  const int64_t endRow = KAlongRows ? roundUp(height, kUnit) : height;
  const int64_t endColumn = KAlongRows ? width : roundUp(width, kUnit);
  for (int64_t i = 0; i * Tiles::kRowDepth < endRow; i += kLanes) {
    const Tiles tiles(reader, matrix, i * Tiles::kRowDepth, height, width);
    for (int64_t j = 0; j * Tiles::kColumnDepth < endColumn; j += kLanes) {
      Words tile[kLanes];
      tiles.read(j * Tiles::kColumnDepth, tile);
      if constexpr (KAlongRows != Packed::kHasKAlongRows)
        transpose(tile);
      uint32_t *to = KAlongRows ? packed.getTile(i, j) : packed.getTile(j, i);
      for (int64_t row = 0; row < kLanes; ++row)
        store(to + (row * Packed::kPitch), tile[row]);
    }
  }
}

/// Packs a matrix of `extent` by `k`, which is A or the transpose of B.
template <class Reader, class Packed>
[[gnu::noinline]] void pack(Reader reader, const Operand &matrix,
                            int64_t extent, int64_t k, Packed packed) {
  if (matrix.layout.columns.step == 1)
    packTiles<true>(reader, matrix, extent, k, packed);
  else
    packTiles<false>(reader, {matrix.data, matrix.layout.transposed()}, k,
                     extent, packed);
}
