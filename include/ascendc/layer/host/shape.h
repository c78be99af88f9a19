//===- shape.h - The shapes and types that host functions take ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_HOST_SHAPE_H
#define ASC_ASCENDC_LAYER_HOST_SHAPE_H

#include <stddef.h>
#include <stdint.h>
#include <utility>
#include <vector>

namespace ge {

/// The values are those of the `ORIG_DTYPE_...` macros of a kernel's build.
enum DataType : uint8_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 6,
  DT_UINT16 = 7,
  DT_UINT32 = 8,
  DT_INT64 = 9,
  DT_UINT64 = 10,
  DT_DOUBLE = 11,
  DT_BOOL = 12,
  DT_COMPLEX64 = 16,
  DT_COMPLEX128 = 17,
  DT_BF16 = 27,
  DT_UNDEFINED = 28,
  DT_INT4 = 29,
  DT_COMPLEX32 = 33,
};

/// The extents of a tensor, outermost first.
class Shape {
public:
  Shape() = default;
  explicit Shape(std::vector<int64_t> dims) : dims(std::move(dims)) {}

  size_t GetDimNum() const { return dims.size(); }
  std::vector<int64_t> GetDims() const { return dims; }

  /// 0 for an axis that the shape lacks.
  int64_t GetDim(size_t axis) const {
    return axis < dims.size() ? dims[axis] : 0;
  }

  /// 0 without axes, and -1 if an extent is unknown, which is to say negative.
  int64_t GetShapeSize() const {
    int64_t size = dims.empty() ? 0 : 1;
    for (const int64_t extent : dims) {
      if (extent < 0)
        return -1;
      size *= extent;
    }
    return size;
  }

private:
  std::vector<int64_t> dims;
};

} // namespace ge

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_HOST_SHAPE_H
