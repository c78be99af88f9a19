//===- shape.h - The shape that an Ascend C tensor carries ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_SHAPE_H
#define ASC_ASCENDC_LAYER_SHAPE_H

#include "../../asc/shape.h"
#include "constants.h"

#include <utility>

namespace AscendC {

using asc::DataFormat;

struct ShapeInfo {
  ShapeInfo() = default;

  ShapeInfo(uint8_t shapeDim, const uint32_t shape[], uint8_t originalShapeDim,
            const uint32_t originalShape[], DataFormat dataFormat)
      : shapeDim(shapeDim), originalShapeDim(originalShapeDim),
        dataFormat(dataFormat) {
    forEachAxis([&](int axis) {
      this->shape[axis] = axis < shapeDim ? shape[axis] : 0;
      this->originalShape[axis] =
          axis < originalShapeDim ? originalShape[axis] : 0;
    });
  }

  ShapeInfo(uint8_t shapeDim, const uint32_t shape[],
            DataFormat dataFormat = DataFormat::ND)
      : ShapeInfo(shapeDim, shape, shapeDim, shape, dataFormat) {}

  ASC_BUILTIN ShapeInfo(const asc::ShapeInfo &info)
      : shapeDim(static_cast<uint8_t>(info.rank())),
        originalShapeDim(static_cast<uint8_t>(info.original_rank())),
        dataFormat(info.data_format()) {
    forEachAxis([&](int axis) {
      shape[axis] = static_cast<uint32_t>(info.shape(axis));
      originalShape[axis] = static_cast<uint32_t>(info.original_shape(axis));
    });
  }

  ASC_BUILTIN operator asc::ShapeInfo() const {
    return {list(shape, shapeDim), list(originalShape, originalShapeDim),
            dataFormat};
  }

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[K_MAX_DIM] = {};
  uint32_t originalShape[K_MAX_DIM] = {};
  DataFormat dataFormat = DataFormat::ND;

private:
  /// No loop, which would keep the arrays in memory and a shape from folding.
  template <int Axis = 0, class Visit>
  static void forEachAxis(const Visit &visit) {
    if constexpr (Axis < K_MAX_DIM) {
      visit(Axis);
      forEachAxis<Axis + 1>(visit);
    }
  }

  static asc::detail::ExtentList list(const uint32_t (&extents)[K_MAX_DIM],
                                      uint8_t rank) {
    asc::detail::require(rank <= K_MAX_DIM, "a shape has at most 8 axes");
    uint32_t used[K_MAX_DIM];
    forEachAxis(
        [&](int axis) { used[axis] = axis < rank ? extents[axis] : 0; });
    asc::detail::ExtentList result = used;
    result.rank = rank;
    return result;
  }
};

ASC_BUILTIN uint64_t GetShapeSize(const ShapeInfo &shapeInfo) {
  return asc::detail::leadingSize(shapeInfo, shapeInfo.shapeDim, false);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_SHAPE_H
