//===- formats.h - Move a tensor from one format to another ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a destination has beyond the data becomes 0.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_FORMATS_H
#define ASC_ASCENDC_LAYER_ADV_FORMATS_H

#include "../layout.h"
#include "../transpose.h"
#include "library_call.h"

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

  /// The elements of a batch whose heads lie apart, or in one wide matrix.
  int64_t getBatch(bool isWide) const {
    return rows * (isWide ? inWholeFractals(heads * depth)
                          : heads * inWholeFractals(depth));
  }
};

constexpr bool splitsHeads(TransposeType type) {
  return (type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N) |
         (type == TransposeType::TRANSPOSE_NZ2ND_012_WITH_N);
}

constexpr bool joinsHeads(TransposeType type) {
  return type >= TransposeType::TRANSPOSE_NZ2ND_012_WITHOUT_N;
}

/// Swaps heads and rows, splits a wide matrix into heads, or joins them.
template <class T>
void transposeHeads(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                    TransposeType type, const Heads &shape) {
  using Type = TransposeType;
  const int64_t heads = shape.heads, rows = shape.rows, depth = shape.depth;
  const int64_t headPitch = inWholeFractals(depth),
                widePitch = inWholeFractals(heads * depth);
  const bool splits = splitsHeads(type), joins = joinsHeads(type);
  const int64_t srcBatch = shape.getBatch(splits),
                dstBatch = shape.getBatch(joins);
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
void tileChannels(const TransDataConfig &config, const OptionalScratch &given,
                  const LocalTensor<T> &dst, const LocalTensor<T> &src,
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
  const int64_t tiledCount = depth * allBatches * allChannels * plane,
                plainCount = depth * batches * channels * planePitch;
  const int64_t dstCount = IsToTiled ? tiledCount : plainCount;
  const auto move = [&](const Scratch &) {
    asc::duplicate(dst.template reinterpret_as<uint16_t>(), 0, dstCount);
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
  };
  runCallWithScalars(
      ASC_DETAIL_TEXTS(TransData), given,
      getTransDataScratch(config, batches, channels, depth, plane),
      {result(dst, dstCount), source(src, IsToTiled ? plainCount : tiledCount)},
      move);
}

} // namespace detail

template <class T>
ASC_BUILTIN void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const detail::OptionalScratch &sharedTmpBuffer,
                           TransposeType type,
                           const ConfusionTransposeTiling &tiling) {
  static_assert(SupportBytes<T, 2, 4>(),
                "'Transpose' takes elements of 16 or 32 bits");
  asc::detail::require(
      (type >= TransposeType::TRANSPOSE_NZ2ND_0213) &
          (type <= TransposeType::TRANSPOSE_ND2ND_ONLY),
      "the 910B has no 'Transpose' of this type with a tiling");
  const bool hasHeads = type != TransposeType::TRANSPOSE_ND2ND_ONLY;
  const auto heads = detail::Heads::of(type, tiling);
  const auto countOf = [&](bool isWide) {
    return hasHeads ? heads.batches * heads.getBatch(isWide)
                    : int64_t{tiling.param1} * tiling.param2;
  };
  detail::runCallWithScalars(
      ASC_DETAIL_TEXTS(Transpose), sharedTmpBuffer,
      detail::getTransposeScratch(static_cast<int64_t>(type), heads.rows,
                                  sizeof(T))
          .least,
      {detail::result(dst, countOf(detail::joinsHeads(type))),
       detail::source(src, countOf(detail::splitsHeads(type)))},
      [&](const detail::Scratch &) {
        if (hasHeads)
          return detail::transposeHeads(dst, src, type, heads);
        const int64_t rows = tiling.param1, columns = tiling.param2;
        for (int64_t row = 0; row < rows; ++row)
          for (int64_t i = 0; i < columns; ++i)
            dst.set_value((i * rows) + row, src.get_value((row * columns) + i));
      });
}

template <class T>
ASC_BUILTIN void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           TransposeType type,
                           const ConfusionTransposeTiling &tiling) {
  AscendC::Transpose(dst, src, detail::OptionalScratch(), type, tiling);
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
                   const LocalTensor<uint8_t> &sharedTmpBuffer,
                   TransposeType type, const ConfusionTransposeTiling &tiling) {
  AscendC::Transpose(dst, src, sharedTmpBuffer, type, tiling);
}

template <const TransDataConfig &Config, class T, class SrcLayout,
          class DstLayout>
ASC_BUILTIN void
TransData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const detail::OptionalScratch &sharedTmpBuffer,
          const TransDataParams<SrcLayout, DstLayout> &params) {
  static_assert(sizeof(T) == 2, "'TransData' takes elements of 16 bits");
  static_assert(Config.srcFormat == DataFormat::NCDHW ||
                    Config.dstFormat == DataFormat::NCDHW,
                "'TransData' goes from or to NCDHW");
  if constexpr (Config.srcFormat == DataFormat::NCDHW)
    detail::tileChannels<Config.dstFormat, true>(
        Config, sharedTmpBuffer, dst, src, params.srcLayout.GetShape());
  else
    detail::tileChannels<Config.srcFormat, false>(
        Config, sharedTmpBuffer, dst, src, params.dstLayout.GetShape());
}

template <const TransDataConfig &Config, class T, class SrcLayout,
          class DstLayout>
ASC_BUILTIN void
TransData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const TransDataParams<SrcLayout, DstLayout> &params) {
  AscendC::TransData<Config>(dst, src, detail::OptionalScratch(), params);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_FORMATS_H
