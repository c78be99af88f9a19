//===- formats.h - Move a tensor from one format to another ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No scratch is needed. What a destination has beyond the data becomes 0.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_FORMATS_H
#define ASC_ASCENDC_LAYER_ADV_FORMATS_H

#include "../layout.h"
#include "../transpose.h"
#include "reorder_tilings.h"
#include "vector_call.h"

namespace AscendC {

template <class SrcLayout, class DstLayout>
struct TransDataParams {
  SrcLayout srcLayout;
  DstLayout dstLayout;
};

namespace detail {

constexpr int64_t inWholeFractals(int64_t count) {
  return (count + BLOCK_CUBE - 1) & -BLOCK_CUBE;
}

/// Where a matrix in strips of 16 columns has an element.
constexpr int64_t placeInStrips(int64_t rows, int64_t row, int64_t column) {
  return ((column & -BLOCK_CUBE) * rows) + (row * BLOCK_CUBE) +
         (column % BLOCK_CUBE);
}

/// A tensor of batches, each with `heads` matrices of `rows` by `depth`.
struct Heads {
  int64_t batches, heads, rows, depth;

  /// From the fields in which the vendor's tiling has them.
  static Heads of(TransposeType type, const ConfusionTransposeTiling &tiling) {
    const int64_t strips = type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N
                               ? +tiling.param7
                               : +tiling.param6;
    return {tiling.param1, tiling.param2,
            type <= TransposeType::TRANSPOSE_NZ2NZ_0213 ? tiling.param4
                                                        : strips * BLOCK_CUBE,
            tiling.param3};
  }
};

/// Swaps heads and rows, splits a wide matrix into heads, or joins them.
template <class T>
void transposeHeads(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    TransposeType type, const Heads &shape) {
  using Type = TransposeType;
  const int64_t heads = shape.heads, rows = shape.rows, depth = shape.depth;
  const int64_t headPitch = inWholeFractals(depth),
                widePitch = inWholeFractals(heads * depth);
  const bool splits = (type == Type::TRANSPOSE_NZ2NZ_012_WITH_N) |
                      (type == Type::TRANSPOSE_NZ2ND_012_WITH_N);
  const bool joins = type >= Type::TRANSPOSE_NZ2ND_012_WITHOUT_N;
  const int64_t srcBatch = rows * (splits ? widePitch : heads * headPitch);
  const int64_t dstBatch = rows * (joins ? widePitch : heads * headPitch);
  if (splits | joins)
    asc::duplicate(dst, 0, shape.batches * dstBatch);

  const auto target = [&](int64_t head, int64_t row, int64_t i) {
    if (type == Type::TRANSPOSE_NZ2ND_0213)
      return (((row * heads) + head) * headPitch) + i;
    if (type == Type::TRANSPOSE_NZ2NZ_0213)
      return (row * heads * headPitch) + placeInStrips(heads, head, i);
    if (type == Type::TRANSPOSE_NZ2NZ_012_WITH_N)
      return (head * rows * headPitch) + placeInStrips(rows, row, i);
    if (type == Type::TRANSPOSE_NZ2ND_012_WITH_N)
      return (((head * rows) + row) * headPitch) + i;
    if (type == Type::TRANSPOSE_NZ2ND_012_WITHOUT_N)
      return (row * widePitch) + (head * depth) + i;
    return placeInStrips(rows, row, (head * depth) + i);
  };
  for (int64_t batch = 0; batch < shape.batches; ++batch)
    for (int64_t head = 0; head < heads; ++head)
      for (int64_t row = 0; row < rows; ++row)
        for (int64_t i = 0; i < depth; ++i) {
          const int64_t source = placeInStrips(
              rows, row, (head * (splits ? depth : headPitch)) + i);
          dst.set_value((batch * dstBatch) + target(head, row, i),
                        src.get_value((batch * srcBatch) + source));
        }
}

/// Between NCDHW, whose planes are padded to whole blocks, and `Tiled`.
template <DataFormat Tiled, bool IsToTiled, class T, class Extents>
void tileChannels(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                  const Extents &ncdhw) {
  static_assert(Std::tuple_size_v<Extents> == 5,
                "an NCDHW layout has five axes");
  constexpr bool isFractal = Tiled == DataFormat::FRACTAL_Z_3D;
  static_assert(isFractal || Tiled == DataFormat::NDC1HWC0,
                "'TransData' goes between NCDHW and NDC1HWC0 or FRACTAL_Z_3D");
  const int64_t batches = Std::get<0>(ncdhw), channels = Std::get<1>(ncdhw),
                depth = Std::get<2>(ncdhw);
  const int64_t plane =
      static_cast<int64_t>(Std::get<3>(ncdhw)) * Std::get<4>(ncdhw);
  const int64_t planePitch = inWholeFractals(plane),
                allChannels = inWholeFractals(channels);
  const int64_t allBatches = isFractal ? inWholeFractals(batches) : batches;
  asc::duplicate(dst.template reinterpret_as<uint16_t>(), 0,
                 depth * (IsToTiled ? allBatches * allChannels * plane
                                    : batches * channels * planePitch));
  for (int64_t n = 0; n < batches; ++n)
    for (int64_t c = 0; c < channels; ++c)
      for (int64_t d = 0; d < depth; ++d)
        for (int64_t i = 0; i < plane; ++i) {
          const int64_t plain =
              (((((n * channels) + c) * depth) + d) * planePitch) + i;
          const int64_t tiled =
              isFractal
                  ? placeInStrips(plane * allBatches, (i * allBatches) + n,
                                  (d * allChannels) + c)
                  : placeInStrips(plane, i,
                                  (((n * depth) + d) * allChannels) + c);
          dst.set_value(IsToTiled ? tiled : plain,
                        src.get_value(IsToTiled ? plain : tiled));
        }
}

} // namespace detail

template <class T>
ASC_BUILTIN void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           TransposeType type,
                           const ConfusionTransposeTiling &tiling) {
  static_assert(SupportBytes<T, 2, 4>(),
                "'Transpose' takes elements of 16 or 32 bits");
  asc::detail::require(
      (type >= TransposeType::TRANSPOSE_NZ2ND_0213) &
          (type <= TransposeType::TRANSPOSE_ND2ND_ONLY),
      "the 910B has no 'Transpose' of this type with a tiling");
  asc::detail::require(dst.get_phy_addr() != src.get_phy_addr(),
                       "'Transpose' with a tiling does not work in place");
  detail::asVectorOpWithScalars([&] {
    if (type != TransposeType::TRANSPOSE_ND2ND_ONLY) {
      detail::transposeHeads(dst, src, type, detail::Heads::of(type, tiling));
      return;
    }
    const int64_t rows = tiling.param1, columns = tiling.param2;
    for (int64_t row = 0; row < rows; ++row)
      for (int64_t i = 0; i < columns; ++i)
        dst.set_value((i * rows) + row, src.get_value((row * columns) + i));
  });
}

template <class T>
ASC_BUILTIN void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,
                           TransposeType type,
                           const ConfusionTransposeTiling &tiling) {
  AscendC::Transpose(dst, src, type, tiling);
}

template <class T>
ASC_BUILTIN void
ConfusionTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                   TransposeType type, const ConfusionTransposeTiling &tiling) {
  AscendC::Transpose(dst, src, type, tiling);
}

template <class T>
ASC_BUILTIN void
ConfusionTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                   const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,
                   TransposeType type, const ConfusionTransposeTiling &tiling) {
  AscendC::Transpose(dst, src, type, tiling);
}

template <const TransDataConfig &Config, class T, class SrcLayout,
          class DstLayout>
ASC_BUILTIN void
TransData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const TransDataParams<SrcLayout, DstLayout> &params) {
  static_assert(sizeof(T) == 2, "'TransData' takes elements of 16 bits");
  static_assert(Config.srcFormat == DataFormat::NCDHW ||
                    Config.dstFormat == DataFormat::NCDHW,
                "'TransData' goes from or to NCDHW");
  detail::asVectorOpWithScalars([&] {
    if constexpr (Config.srcFormat == DataFormat::NCDHW)
      detail::tileChannels<Config.dstFormat, true>(dst, src,
                                                   params.srcLayout.GetShape());
    else
      detail::tileChannels<Config.srcFormat, false>(
          dst, src, params.dstLayout.GetShape());
  });
}

template <const TransDataConfig &Config, class T, class SrcLayout,
          class DstLayout>
ASC_BUILTIN void
TransData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const LocalTensor<uint8_t> & /*sharedTmpBuffer*/,
          const TransDataParams<SrcLayout, DstLayout> &params) {
  AscendC::TransData<Config>(dst, src, params);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_FORMATS_H
