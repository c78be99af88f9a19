//===- Image.cpp - Image preprocessing ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/image.h"
#include "asc/abi/ops.h"
#include "asc/types.h"

#include <algorithm>
#include <array>
#include <cstring>

using namespace asc_abi;

namespace {

using Words = std::array<int64_t, 3>;
using Colour = std::array<int, 3>;

uint16_t getField(int64_t word, int index) {
  return static_cast<uint16_t>(word >> (16 * index));
}

float getHalfField(int64_t word, int index) {
  return __builtin_bit_cast(asc::half, getField(word, index));
}

/// Gives the colours of a source image after the swaps and the conversion.
struct Source {
  bool isRgb() const { return pixelBytes > 1; }
  int countColours() const {
    return isRgb() || chroma || (options & kImageConvertsColours) ? 3 : 1;
  }

  Colour read(int64_t x, int64_t y) const {
    const uint8_t *pixel = pixels + (((y * width) + x) * pixelBytes);
    Colour colour = {pixel[0], 0, 0};
    if (isRgb()) {
      if (pixelBytes == 4 && (options & kImageSwapsAx))
        ++pixel;
      colour = {pixel[0], pixel[1], pixel[2]};
      if (options & kImageSwapsRb)
        std::swap(colour[0], colour[2]);
    } else if (chroma) {
      const uint8_t *uv = chroma + (y / 2 * width) + (x & ~int64_t{1});
      colour = {pixel[0], uv[0], uv[1]};
      if (options & kImageSwapsUv)
        std::swap(colour[1], colour[2]);
    }
    return (options & kImageConvertsColours) ? convert(colour) : colour;
  }

  Colour convert(Colour colour) const {
    for (int i = 0; i < 3 && !isRgb(); ++i)
      colour[i] -= getField(csc[i], 3) & 255;
    Colour result;
    for (int row = 0; row < 3; ++row) {
      int sum = 128;
      for (int i = 0; i < 3; ++i)
        sum += static_cast<int16_t>(getField(csc[row], i)) * colour[i];
      const int bias = isRgb() ? getField(csc[row], 3) >> 8 : 0;
      result[row] = std::clamp((sum >> 8) + bias, 0, 255);
    }
    return result;
  }

  const uint8_t *pixels, *chroma;
  int64_t pixelBytes, width, options;
  Words csc;
};

/// One axis of the crop, with its borders.
struct Axis {
  /// The source index that index `i` of the crop, or of its border, shows.
  int64_t find(int64_t i, int64_t mode) const {
    if (mode == 2)
      i = (i + size) % size;
    else if (mode == 3 && (i < 0 || i >= size))
      i = (i < 0 ? 0 : 2 * size) - 1 - i;
    return start + std::clamp<int64_t>(i, 0, size - 1);
  }

  int64_t start, size, before, after;
};

/// The bits that a channel's `value` becomes: an int8_t's, or a half's.
template <class Bits>
Bits normalize(int value, int64_t channel) {
  value -= getField(channel, 0);
  if constexpr (sizeof(Bits) == 1) {
    return static_cast<Bits>(std::clamp(value, -128, 127));
  } else {
    const float shifted = static_cast<asc::half>(static_cast<float>(value) -
                                                 getHalfField(channel, 1));
    return __builtin_bit_cast(
        Bits, static_cast<asc::half>(shifted * getHalfField(channel, 2)));
  }
}

template <class Bits>
void load(uint8_t *dst, const Source &source, const Axis &columns,
          const Axis &rows, int64_t channelCount, const Words &channels) {
  Bits tables[3][256];
  std::array<Bits, kBlockBytes> pixel;
  pixel.fill(static_cast<Bits>(getField(source.options, 1)));
  auto border = pixel;
  for (int k = 0; k < 3; ++k) {
    border[k] = static_cast<Bits>(getField(channels[k], 3));
    for (int value = 0; value < 256; ++value)
      tables[k][value] = normalize<Bits>(value, channels[k]);
  }
  border[3] = static_cast<Bits>(getField(source.options, 2));

  const int64_t mode = source.options & kImageBorderMask;
  const size_t bytes = channelCount * sizeof(Bits);
  for (int64_t y = -rows.before; y < rows.size + rows.after; ++y) {
    const int64_t row = rows.find(y, mode);
    for (int64_t x = -columns.before; x < columns.size + columns.after; ++x) {
      const Colour colour = source.read(columns.find(x, mode), row);
      for (int k = 0; k < source.countColours(); ++k)
        pixel[k] = tables[k][colour[k]];
      const bool isConstant = mode == 0 && (x < 0 || x >= columns.size);
      std::memcpy(dst, isConstant ? border.data() : pixel.data(), bytes);
      dst += bytes;
    }
  }
}

} // namespace

void asc_abi::asc_rt_load_image_to_local(
    Core *, Site, ElementType type, uint8_t *dst, const uint8_t *src0,
    const uint8_t *src1, int64_t pixelBytes, int64_t hasChroma,
    int64_t channels, int64_t horizSize, int64_t vertSize,
    int64_t horizStartPos, int64_t vertStartPos, int64_t srcHorizSize,
    int64_t top, int64_t botPadSize, int64_t left, int64_t right,
    int64_t options, int64_t channel0, int64_t channel1, int64_t channel2,
    int64_t csc0, int64_t csc1, int64_t csc2) {
  const Source source = {src0,       hasChroma ? src1 : nullptr,
                         pixelBytes, srcHorizSize,
                         options,    {csc0, csc1, csc2}};
  (type == ElementType::Half
       ? load<uint16_t>
       : load<uint8_t>)(dst, source, {horizStartPos, horizSize, left, right},
                        {vertStartPos, vertSize, top, botPadSize}, channels,
                        {channel0, channel1, channel2});
}
