//===- shape.h - The shape that a tensor carries --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_SHAPE_H
#define ASC_SHAPE_H

#include "detail/builtin.h"

namespace asc {

/// How the elements of a tensor are laid out.
enum class DataFormat : uint8_t {
  ND,
  NZ,
  NCHW,
  NC1HWC0,
  NHWC,
  NCDHW,
  NDC1HWC0,
  FRACTAL_Z_3D
};

namespace detail {

inline constexpr int64_t kMaxRank = 8;

/// Eight 32-bit extents. Every tensor carries two such sets, so they take few
/// scalars, and no array: a run-time index would keep the tensor in memory.
struct PackedExtents {
  int64_t operator[](int64_t axis) const {
    require(static_cast<uint64_t>(axis) < kMaxRank,
            "the axis of a shape must be in [0, 7]");
    const uint64_t low = axis & 2 ? +w1 : +w0, high = axis & 2 ? +w3 : +w2;
    const uint64_t word = axis & 4 ? +high : +low;
    return static_cast<int64_t>(axis & 1 ? word >> 32 : word & 0xffffffff);
  }

  uint64_t w0 = 0, w1 = 0, w2 = 0, w3 = 0;
};

/// An integer of any type, so that a braced list may mix them.
struct Extent {
  Extent() = default;

  template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
  Extent(T extent)
      : value(static_cast<uint64_t>(extent) & 0xffffffff), isGiven(1) {
    require(value == static_cast<uint64_t>(extent),
            "an extent must be in [0, 4294967295]");
  }

  uint64_t value = 0;
  uint32_t isGiven = 0;
};

/// The extents of a shape, from a braced list or an array.
struct ExtentList {
  ExtentList(Extent a, Extent b = {}, Extent c = {}, Extent d = {},
             Extent e = {}, Extent f = {}, Extent g = {}, Extent h = {})
      : words{a.value | b.value << 32, c.value | d.value << 32,
              e.value | f.value << 32, g.value | h.value << 32},
        rank(a.isGiven + b.isGiven + c.isGiven + d.isGiven + e.isGiven +
             f.isGiven + g.isGiven + h.isGiven) {}

  template <class T, int Rank>
  ExtentList(const T (&array)[Rank])
      : ExtentList(at<0>(array), at<1>(array), at<2>(array), at<3>(array),
                   at<4>(array), at<5>(array), at<6>(array), at<7>(array)) {
    static_assert(Rank <= kMaxRank, "a shape has at most 8 axes");
  }

  template <int Axis, class T, int Rank>
  static Extent at(const T (&array)[Rank]) {
    if constexpr (Axis < Rank)
      return array[Axis];
    else
      return {};
  }

  PackedExtents words;
  uint32_t rank;
};

} // namespace detail

/// Up to 8 extents, outermost first, as in `ShapeInfo({2, 3})`. They are a
/// braced list or an array, of any integer types.
class ShapeInfo {
public:
  /// No shape: its rank is 0.
  ShapeInfo() = default;

  /// A shape without padding, which is its own original.
  ASC_BUILTIN explicit ShapeInfo(const detail::ExtentList &shape,
                                 DataFormat format = DataFormat::ND)
      : ShapeInfo(shape, shape, format) {}

  /// A padded shape, and the one that holds the data.
  ASC_BUILTIN ShapeInfo(const detail::ExtentList &shape,
                        const detail::ExtentList &original_shape,
                        DataFormat format = DataFormat::ND)
      : padded(shape.words), original(original_shape.words),
        header(shape.rank | original_shape.rank << 8 |
               static_cast<uint32_t>(format) << 16) {}

  /// The number of axes.
  ASC_BUILTIN int64_t rank() const { return header & 0xff; }
  /// The number of axes of the original shape.
  ASC_BUILTIN int64_t original_rank() const { return header >> 8 & 0xff; }
  /// The extent of axis `dim`, or 0 beyond the rank.
  ASC_BUILTIN int64_t shape(int64_t dim) const { return padded[dim]; }
  /// The original extent of axis `dim`, or 0 beyond the rank.
  ASC_BUILTIN int64_t original_shape(int64_t dim) const {
    return original[dim];
  }
  /// The layout.
  ASC_BUILTIN DataFormat data_format() const {
    return static_cast<DataFormat>(header >> 16);
  }

private:
  detail::PackedExtents padded, original;
  /// A byte each for the two ranks and the format.
  uint64_t header = 0;
};

namespace detail {

/// The product of the first `count` extents, without a loop so that it folds.
template <int64_t Axis = 0>
int64_t leadingSize(const ShapeInfo &info, int64_t count, bool isOriginal) {
  if constexpr (Axis == kMaxRank) {
    return 1;
  } else {
    const int64_t extent =
        isOriginal ? info.original_shape(Axis) : info.shape(Axis);
    return (Axis < count ? extent : 1) *
           leadingSize<Axis + 1>(info, count, isOriginal);
  }
}

} // namespace detail

/// The product of the extents, or 0 if there are none.
template <class = void>
ASC_BUILTIN int64_t get_shape_size(const ShapeInfo &shape_info) {
  const int64_t rank = shape_info.rank();
  return rank == 0 ? 0 : detail::leadingSize(shape_info, rank, false);
}

} // namespace asc

#endif // ASC_SHAPE_H
