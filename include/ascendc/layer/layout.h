//===- layout.h - Shapes, strides and coordinates -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each is a tuple, whose entries are integers or again tuples.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_LAYOUT_H
#define ASC_ASCENDC_LAYER_LAYOUT_H

#include "traits.h"

namespace AscendC {

template <class... Extents>
using Shape = Std::tuple<Extents...>;
template <class... Steps>
using Stride = Std::tuple<Steps...>;
template <class... Indices>
using Coord = Std::tuple<Indices...>;

template <class... Extents>
constexpr Shape<Extents...> MakeShape(const Extents &...extents) {
  return {extents...};
}

template <class... Steps>
constexpr Stride<Steps...> MakeStride(const Steps &...steps) {
  return {steps...};
}

template <class... Indices>
constexpr Coord<Indices...> MakeCoord(const Indices &...indices) {
  return {indices...};
}

namespace detail {

template <class T>
constexpr auto countElements(const T &shape) {
  if constexpr (Std::is_tuple_v<T>)
    return std::apply(
        [](const auto &...parts) { return (1 * ... * countElements(parts)); },
        shape);
  else
    return shape;
}

/// The elements that the axes from `Axis` on span. Of nested axes, the last is
/// the outermost.
template <size_t Axis = 0, class S, class D>
constexpr size_t findSpan(const S &shape, const D &stride) {
  if constexpr (!Std::is_tuple_v<S>)
    return static_cast<size_t>(shape) * static_cast<size_t>(stride);
  else if constexpr (Axis < Std::tuple_size_v<S> && Axis < Std::tuple_size_v<D>)
    return Std::max(findSpan(Std::get<Axis>(shape), Std::get<Axis>(stride)),
                    findSpan<Axis + 1>(shape, stride));
  else
    return 0;
}

template <class T>
inline constexpr bool kIsStatic = std::is_empty_v<T>;
template <class... Entries>
inline constexpr bool kIsStatic<Std::tuple<Entries...>> =
    (kIsStatic<Entries> && ...);

/// The part of `coord`'s offset that is due to the axes from `Axis` on. An
/// integer for several axes counts through them, the first one fastest.
template <size_t Axis = 0, class C, class S, class D>
constexpr auto findOffset(const C &coord, const S &shape, const D &stride) {
  if constexpr (!Std::is_tuple_v<S>) {
    return coord * stride;
  } else {
    static_assert(Std::tuple_size_v<S> == Std::tuple_size_v<D>,
                  "the shape and the stride differ in rank");
    constexpr bool isLast = Axis + 1 == Std::tuple_size_v<S>;
    const auto along = [&](const auto &index) {
      return findOffset(index, Std::get<Axis>(shape), Std::get<Axis>(stride));
    };
    if constexpr (Std::is_tuple_v<C>) {
      static_assert(Std::tuple_size_v<C> == Std::tuple_size_v<S>,
                    "the coordinate and the shape differ in rank");
      if constexpr (isLast)
        return along(Std::get<Axis>(coord));
      else
        return along(Std::get<Axis>(coord)) +
               findOffset<Axis + 1>(coord, shape, stride);
    } else if constexpr (isLast) {
      return along(coord);
    } else {
      const auto count = countElements(Std::get<Axis>(shape));
      return along(coord % count) +
             findOffset<Axis + 1>(coord / count, shape, stride);
    }
  }
}

/// All of `tuple`, or if `Axes` are named, those.
template <size_t... Axes, class Tuple>
constexpr auto pickAxes(const Tuple &tuple) {
  if constexpr (sizeof...(Axes) == 0)
    return tuple;
  else
    return Std::make_tuple(Std::get<Axes>(tuple)...);
}

} // namespace detail

/// The offset of `coord`. If all is a `Std::Int`, so is the result.
template <class C, class S, class D>
constexpr auto Crd2Idx(const C &coord, const S &shape, const D &stride) {
  if constexpr (detail::kIsStatic<Std::tuple<C, S, D>>)
    return Std::Int<detail::findOffset(C{}, S{}, D{})>{};
  else
    return detail::findOffset(coord, shape, stride);
}

template <class S, class D>
class Layout {
  static_assert(Std::is_tuple_v<S> && Std::is_tuple_v<D>,
                "a layout takes a Shape and a Stride");

public:
  /// `GetSize()` for a layout of `Std::Int`s.
  static constexpr size_t size = detail::findSpan(S{}, D{});

  constexpr Layout(const S &shape = {}, const D &stride = {})
      : shape(shape), stride(stride) {}

  constexpr const Layout &layout() const { return *this; }

  constexpr uint32_t GetSize() const {
    return static_cast<uint32_t>(detail::findSpan(shape, stride));
  }

  template <size_t... Axes>
  constexpr auto GetShape() const {
    return detail::pickAxes<Axes...>(shape);
  }

  template <size_t... Axes>
  constexpr auto GetStride() const {
    return detail::pickAxes<Axes...>(stride);
  }

  template <class C>
  constexpr auto operator()(const C &coord) const {
    return Crd2Idx(coord, shape, stride);
  }

private:
  S shape;
  D stride;
};

template <class S, class D>
constexpr Layout<S, D> MakeLayout(const S &shape, const D &stride) {
  return {shape, stride};
}

template <class C, class S, class D>
constexpr auto Crd2Idx(const C &coord, const Layout<S, D> &layout) {
  return layout(coord);
}

template <class T>
struct is_layout : Std::false_type {};
template <class S, class D>
struct is_layout<Layout<S, D>> : Std::true_type {};
template <class T>
inline constexpr bool is_layout_v = is_layout<T>::value;

/// In place of an element type, it gives a tensor a position and a layout.
template <class T, asc::TPosition Position = asc::TPosition::GM,
          class L = Layout<Shape<>, Stride<>>>
class TensorTrait {
public:
  using LiteType = T;
  using LiteLayoutType = L;
  static constexpr asc::TPosition tPos = Position;

  constexpr TensorTrait(const L &layout = {}) : layout(layout) {}

  constexpr L &GetLayout() { return layout; }
  constexpr const L &GetLayout() const { return layout; }
  constexpr void SetLayout(const L &other) { layout = other; }
  constexpr auto GetShape() const { return layout.GetShape(); }
  constexpr auto GetStride() const { return layout.GetStride(); }

private:
  L layout;
};

template <class T, asc::TPosition Position, class L>
constexpr TensorTrait<T, Position, L> MakeTensorTrait(const L &layout) {
  return layout;
}

template <class T>
struct is_tensorTrait : Std::false_type {};
template <class T, asc::TPosition Position, class L>
struct is_tensorTrait<TensorTrait<T, Position, L>> : Std::true_type {};
template <class T>
inline constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_LAYOUT_H
