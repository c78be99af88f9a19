//===- Transpose.cpp - Transposes -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ops/Words.h"
#include "asc/abi/ops.h"
#include "asc/abi/reorder.h"

#include <algorithm>

using namespace asc_runtime;
using asc_abi::kBlockBytes;
using asc_abi::kListedBlocks;

/// Transposes the 16 rows at `src(i)`, and writes the result in 16 pieces to
/// `dst(i)`. It reads all before it writes any, so it works in place.
template <class Word, class Dst, class Src>
static void transposeTile(Dst dst, Src src) {
  constexpr int64_t kColumns =
      std::min<int64_t>(kBlockBytes / sizeof(Word), kListedBlocks);
  Word in[kListedBlocks][kColumns];
  for (int64_t row = 0; row < kListedBlocks; ++row)
    std::memcpy(in[row], src(row), sizeof(in[row]));
  Word out[kColumns * kListedBlocks];
  for (int64_t column = 0; column < kColumns; ++column)
    for (int64_t row = 0; row < kListedBlocks; ++row)
      out[column * kListedBlocks + row] = in[row][column];
  for (int64_t piece = 0; piece < kListedBlocks; ++piece)
    std::memcpy(dst(piece), &out[piece * kColumns], sizeof(in[0]));
}

void asc_abi::asc_rt_transpose(Core *, Site, ElementType, uint8_t *dst,
                               const uint8_t *src) {
  transposeTile<uint16_t>([=](int64_t i) { return dst + i * kBlockBytes; },
                          [=](int64_t i) { return src + i * kBlockBytes; });
}

void asc_abi::asc_rt_trans_data_to_5hd(Core *, Site, ElementType type,
                                       uint8_t *const *rows, int64_t repeats,
                                       int64_t dstPitch, int64_t srcPitch) {
  withWord(type, [=](auto word) {
    for (int64_t repeat = 0; repeat < repeats; ++repeat)
      transposeTile<decltype(word)>(
          [=](int64_t i) { return rows[i] + repeat * dstPitch; },
          [=](int64_t i) {
            return rows[kListedBlocks + i] + repeat * srcPitch;
          });
  });
}

void asc_abi::asc_rt_transpose_4d(Core *, Site, ElementType type, uint8_t *dst,
                                  const uint8_t *src, uint8_t *, int64_t nSize,
                                  int64_t cSize, int64_t hSize, int64_t wSize,
                                  int64_t toNchw) {
  const int64_t rows = toNchw ? hSize * wSize : cSize;
  const int64_t columns = toNchw ? cSize : hSize * wSize;
  const int64_t size = rows * columns;
  withWord(type, [=](auto word) {
    for (int64_t image = 0; image < nSize * size; image += size)
      for (int64_t column = 0; column < columns; ++column)
        for (int64_t row = 0; row < rows; ++row)
          storeWord(
              dst, image + column * rows + row,
              loadWord<decltype(word)>(src, image + row * columns + column));
  });
}
