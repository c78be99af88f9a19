//===- CopyLayout.h - Copies that change the layout -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Their parameters outnumber the fields of a Call, so they travel in global
// memory, as `Call::extra`.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_COPYLAYOUT_H
#define ORACLE_COPYLAYOUT_H

#include "Copy.h"

#include <cstring>

namespace oracle {

/// `Op` has `Params`, draws them with `drawParams(Random &)`, and calls
/// `move(to, from)` for each element in `forEach(params, move)`. Those are
/// indices, and a `from` of -1 stands for a zero.
template <typename Op, typename T, Route route>
struct LayoutCopy {
  static constexpr int64_t kBytes = sizeof(T);

  static void draw(Case &drawn) {
    const typename Op::Params params = Op::drawParams(drawn.random);
    int64_t dstEnd = 0, srcEnd = 0;
    Op::forEach(params, [&](int64_t to, int64_t from) {
      dstEnd = std::max(dstEnd, to + 1);
      srcEnd = std::max(srcEnd, from + 1);
    });
    drawn.placeGlobal(drawn.call.extra, sizeof(params), 8);
    std::memcpy(&drawn.memory[drawn.call.extra.offset], &params,
                sizeof(params));
    placeRows(drawn, route, {1, srcEnd * kBytes, dstEnd * kBytes, 0, 0},
              kBytes);
  }

  static void issue(const Call &call, uint8_t *memory) {
    const auto &params = *reinterpret_cast<const typename Op::Params *>(
        memory + call.extra.offset);
    if constexpr (route == Route::In)
      Op::copy(local<T>(call.dst), global<const T>(memory, call.src0), params);
    else
      Op::copy(global<T>(memory, call.dst), local<T>(call.src0), params);
  }

  static void model(const Call &call, Machine &machine) {
    typename Op::Params params;
    std::memcpy(&params, &machine.memory[call.extra.offset], sizeof(params));
    Op::forEach(params, [&](int64_t to, int64_t from) {
      const uint64_t bits =
          from < 0 ? 0
                   : machine.loadBits(8 * (call.src0.offset + from * kBytes),
                                      8 * kBytes);
      machine.storeBits(8 * (call.dst.offset + to * kBytes), 8 * kBytes, bits);
    });
  }

  template <typename Dst, typename Src, typename Params>
  static void copy(const Dst &dst, const Src &src, const Params &params) {
    asc::data_copy(dst, src, params);
  }
};

template <typename T, Route route>
struct SliceCopy : LayoutCopy<SliceCopy<T, route>, T, route> {
  static constexpr int64_t kPerBlock = kBlock / sizeof(T);
  using Axes = asc::SliceInfo[3];
  struct Params {
    Axes dst, src;
    int64_t rank;
  };

  static std::string name() {
    return nameOf<T>("data_copy of slices") + nameOf(route);
  }

  static Params drawParams(Random &random) {
    Params params{};
    params.rank = random.between(1, 3);
    for (int axis = 0; axis < params.rank; ++axis) {
      const int64_t pieces = random.between(1, 3);
      const int64_t burst = axis == 0 ? random.between(1, 3) : 1;
      const int64_t length = axis == 0 ? burst * kPerBlock : 1;
      const auto drawAxis = [&](bool inUb) {
        const auto drawGap = [&] {
          return axis == 0 && inUb ? kPerBlock * random.between(0, 2)
                                   : random.between(0, axis == 0 ? 11 : 2);
        };
        const int64_t start = drawGap(), stride = drawGap();
        const int64_t end = start + pieces * (length + stride) - stride;
        return asc::SliceInfo{start, end - 1, stride, burst, end + drawGap()};
      };
      params.dst[axis] = drawAxis(route == Route::In);
      params.src[axis] = drawAxis(route == Route::Out);
    }
    return params;
  }

  /// The indices that the axes up to `axis` select, in order.
  static std::vector<int64_t> select(const Axes &axes, int64_t axis) {
    const asc::SliceInfo &info = axes[axis];
    const int64_t length = axis == 0 ? info.burst_len * kPerBlock : 1;
    int64_t pitch = 1;
    for (int64_t inner = 0; inner < axis; ++inner)
      pitch *= axes[inner].shape_value;
    std::vector<int64_t> indices;
    for (int64_t i = info.start_index; i <= info.end_index; ++i)
      if ((i - info.start_index) % (length + info.stride) < length)
        for (const int64_t inner :
             axis == 0 ? std::vector<int64_t>{0} : select(axes, axis - 1))
          indices.push_back(i * pitch + inner);
    return indices;
  }

  template <typename Move>
  static void forEach(const Params &params, Move move) {
    const std::vector<int64_t> to = select(params.dst, params.rank - 1);
    const std::vector<int64_t> from = select(params.src, params.rank - 1);
    for (size_t i = 0; i < from.size(); ++i)
      move(to.at(i), from[i]);
  }

  template <typename Dst, typename Src>
  static void copy(const Dst &dst, const Src &src, const Params &params) {
    asc::data_copy(dst, src, params.dst, params.src, params.rank);
  }
};

template <typename T>
struct Nd2Nz : LayoutCopy<Nd2Nz<T>, T, Route::In> {
  using Params = asc::Nd2NzParams;
  static constexpr int64_t kPerBlock = kBlock / sizeof(T);
  static constexpr int64_t kStrip = std::is_same_v<T, float> ? 16 : kPerBlock;

  static std::string name() { return nameOf<T>("data_copy ND to NZ"); }

  static Params drawParams(Random &random) {
    // More rows than one padded copy takes.
    if (random.oneIn(30))
      return {1, 4100, 3, 0, 3, 1, 1, 0};
    Params p;
    p.nd_num = random.between(0, 3);
    p.n_value = random.between(0, 20);
    p.d_value = random.between(0, 3 * kStrip);
    p.src_nd_matrix_stride = random.between(0, 900);
    p.src_d_value = p.d_value + random.between(p.d_value == 0, 9);
    p.dst_nz_n_stride = kStrip / kPerBlock + random.between(0, 2);
    p.dst_nz_c0_stride =
        p.n_value * p.dst_nz_n_stride + random.between(p.n_value == 0, 2);
    p.dst_nz_matrix_stride =
        (3 * p.dst_nz_c0_stride + random.between(0, 2)) * kPerBlock;
    return p;
  }

  template <typename Move>
  static void forEach(const Params &p, Move move) {
    for (int64_t m = 0; m < p.nd_num; ++m)
      for (int64_t n = 0; n < p.n_value; ++n)
        for (int64_t d = 0; d < roundUp(p.d_value, kPerBlock); ++d)
          move(m * p.dst_nz_matrix_stride +
                   (d / kStrip * p.dst_nz_c0_stride + n * p.dst_nz_n_stride) *
                       kPerBlock +
                   d % kStrip,
               d < p.d_value
                   ? m * p.src_nd_matrix_stride + n * p.src_d_value + d
                   : -1);
  }
};

template <typename T>
struct Nz2Nd : LayoutCopy<Nz2Nd<T>, T, Route::Out> {
  using Params = asc::Nz2NdParamsFull;

  static std::string name() { return nameOf<T>("data_copy NZ to ND"); }

  static Params drawParams(Random &random) {
    Params p;
    p.nd_num = random.between(0, 3);
    p.n_value = random.between(1, 20);
    p.d_value = 16 * random.between(1, 3);
    p.src_nd_matrix_stride = random.between(1, 5);
    p.src_n_stride = random.between(0, 24);
    p.dst_d_stride = p.d_value + random.between(0, 9);
    p.dst_nd_matrix_stride = p.n_value * p.dst_d_stride + random.between(0, 9);
    return p;
  }

  template <typename Move>
  static void forEach(const Params &p, Move move) {
    for (int64_t m = 0; m < p.nd_num; ++m)
      for (int64_t n = 0; n < p.n_value; ++n)
        for (int64_t d = 0; d < p.d_value; ++d)
          move(m * p.dst_nd_matrix_stride + n * p.dst_d_stride + d,
               m * p.src_nd_matrix_stride * 256 +
                   (d / 16 * p.src_n_stride + n) * 16 + d % 16);
  }
};

} // namespace oracle

#endif // ORACLE_COPYLAYOUT_H
