//===- matmul_callbacks.h - A Matmul whose kernel moves the blocks itself -===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_MATMUL_CALLBACKS_H
#define ASC_ASCENDC_LAYER_ADV_MATMUL_CALLBACKS_H

#include "../../../asc/adv/matmul.h"
#include "../pipe.h"
#include "matmul_config.h"

namespace AscendC {

/// What a `DataCopyOut` callback is told of its tile.
struct DataCopyOutParams {
  uint8_t quantMode = 0;
  /// The tile's strips in `CO1`, and the blocks of each.
  uint16_t cBurstNum = 0, burstLen = 0;
  uint16_t srcStride = 0;
  /// Elements from row to row of ND, or blocks from strip to strip of NZ.
  uint32_t dstStride = 0;
  /// The columns of an ND tile.
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0;
  int curM = 0, curN = 0;
  uint64_t cbufWorkspaceAddr = 0;
};

namespace detail {
using CopyOutCallback = void (*)(const void *, const LocalTensor<int8_t> &,
                                 const void *, uint64_t, uint64_t);
using CopyInCallback = void (*)(const LocalTensor<int8_t> &, const void *, int,
                                int, int, int, uint64_t, uint64_t);
} // namespace detail

template <detail::CopyOutCallback DataCopyOut = nullptr,
          detail::CopyInCallback CopyA1 = nullptr,
          detail::CopyInCallback CopyB1 = nullptr>
struct MatmulCallBackFunc {
  static constexpr auto DataCopyOutPtr = DataCopyOut;
  static constexpr auto CopyA1Ptr = CopyA1;
  static constexpr auto CopyB1Ptr = CopyB1;
};

namespace detail {

/// `Type`, or its NZ form at `Position` if a callback moves it.
template <bool IsMoved, TPosition Position, class Type,
          class T = typename Type::dtype>
using MovedTo = std::conditional_t<
    IsMoved, asc::adv::MatmulType<Position, CubeFormat::NZ, T, Type::is_trans>,
    Type>;

template <class Type>
using SumOf = typename GetMmDstType<typename Type::dtype>::Type;

template <class A, class B, class C, class Bias, const auto &Config,
          asc::MatmulPolicy Policy, class Callbacks>
using CallbackBase = asc::adv::Matmul<
    MovedTo<Callbacks::CopyA1Ptr != nullptr, TPosition::TSCM, A>,
    MovedTo<Callbacks::CopyB1Ptr != nullptr, TPosition::TSCM, B>,
    MovedTo<Callbacks::DataCopyOutPtr != nullptr, TPosition::CO1, C, SumOf<A>>,
    Bias, Config, Policy>;

/// Has the callbacks bring each base block of A or B into L1, and take each
/// tile out of L0C. It replaces the calls of `asc::adv::Matmul` that do so.
template <class A, class B, class C, class Bias, const auto &Config,
          asc::MatmulPolicy Policy, class Callbacks>
class CallbackMatmul
    : public CallbackBase<A, B, C, Bias, Config, Policy, Callbacks> {
  using Base = CallbackBase<A, B, C, Bias, Config, Policy, Callbacks>;
  using In = typename A::dtype;
  using Out = typename C::dtype;
  using Tile = asc::detail::matmul::Tile;
  using Place = asc::detail::matmul::Place;
  static constexpr bool kCopiesA = Callbacks::CopyA1Ptr != nullptr;
  static constexpr bool kCopiesB = Callbacks::CopyB1Ptr != nullptr;
  static constexpr bool kCopiesC = Callbacks::DataCopyOutPtr != nullptr;
  static_assert(A::layout == asc::LayoutMode::NONE,
                "callbacks are not implemented for batches");
  static_assert(!kCopiesC || (asc::detail::elementBits<Out> == 32) ||
                    (asc::detail::elementBits<Out> == 16 &&
                     asc::detail::elementBits<In> >= 16),
                "'DataCopyOut' is not implemented for a quantised C");

protected:
  using Base::engine;

public:
  void init(const asc::adv::TCubeTiling &given) {
    Base::init(given);
    const asc::adv::TCubeTiling &t = engine.tiling;
    const auto reserve = [](auto &buffer, int64_t count, int64_t bits) {
      asc::get_tpipe_ptr()->init_buffer(buffer, count * bits / 8);
    };
    constexpr int64_t bits = asc::detail::elementBits<In>;
    if constexpr (kCopiesA)
      reserve(blockOfA, int64_t{t.base_m} * t.base_k, bits);
    if constexpr (kCopiesB)
      reserve(blockOfB, int64_t{t.base_k} * t.base_n, bits);
    if constexpr (kCopiesC)
      reserve(tileOfC, engine.getBaseSize(), 32);
  }

  void set_user_def_info(uint64_t value) { userInfo = value; }
  void set_self_define_data(uint64_t value) { userData = value; }

  void set_tensor_a(const asc::GlobalTensor<const In> &tensor, bool transpose) {
    if constexpr (kCopiesA) {
      addressOfA = tensor.get_phy_addr();
      Base::set_tensor_a(blockOfA.template get<In>(), transpose);
    } else {
      Base::set_tensor_a(tensor, transpose);
    }
  }

  void set_tensor_b(const asc::GlobalTensor<const In> &tensor, bool transpose) {
    if constexpr (kCopiesB) {
      addressOfB = tensor.get_phy_addr();
      Base::set_tensor_b(blockOfB.template get<In>(), transpose);
    } else {
      Base::set_tensor_b(tensor, transpose);
    }
  }

  /// An operand in local memory needs no copy, so it can have no callback.
  void set_tensor_a(const asc::LocalTensor<In> &tensor, bool transpose) {
    static_assert(!kCopiesA, "'CopyA1' needs an A in global memory");
    Base::set_tensor_a(tensor, transpose);
  }

  void set_tensor_b(const asc::LocalTensor<In> &tensor, bool transpose) {
    static_assert(!kCopiesB, "'CopyB1' needs a B in global memory");
    Base::set_tensor_b(tensor, transpose);
  }

  bool iterate(bool isPartialSum, bool sync) {
    asc::detail::require(sync, "callbacks need a synchronous 'Iterate'");
    engine.requireReady();
    engine.requireOneTile(isPartialSum);
    if (!engine.advance(engine.next))
      return false;
    if (engine.isSkipped())
      return true;
    const Tile &tile = engine.current;
    const int64_t step = engine.tiling.base_k;
    for (int64_t done = 0; done < tile.k; done += step)
      addBlock({tile.row, tile.column, tile.m, tile.n, tile.depth + done,
                asc::detail::lesser(step, tile.k - done)},
               isPartialSum || done != 0);
    return true;
  }

  template <class Tensor>
  void get_tensor_c(const Tensor &c, int64_t atomic, bool isPacked, bool sync) {
    if constexpr (kCopiesC)
      copyOut(c, atomic, isPacked);
    else
      Base::get_tensor_c(c, atomic, isPacked, sync);
  }

  template <class Tensor>
  void iterate_all(const Tensor &c, int64_t atomic, bool, bool isPacked = false,
                   bool = false, bool isFake = false) {
    for (int64_t offset = 0; !isFake && iterate(false, true);
         offset += isPacked ? engine.getBaseSize() : 0)
      get_tensor_c(c[offset], atomic, isPacked, true);
    engine.rewind();
  }

private:
  /// Has `Copy` fill `buffer` with the block at (`row`, `column`), and returns
  /// where the whole operand would then lie.
  template <CopyInCallback Copy, class Input>
  Place copyIn(Input &input, const asc::TBuf<TPosition::A1> &buffer,
               const void *address, int64_t row, int64_t column, int64_t rows,
               int64_t columns, int64_t baseRows, int64_t baseColumns,
               bool storesKOutermost) {
    // The vendor's queue orders the copy with the products on both sides.
    asc::detail::matmul::drain<asc::PipeID::PIPE_ALL>();
    Copy(buffer.template get<int8_t>(), address,
         static_cast<int>(row / baseRows),
         static_cast<int>(column / baseColumns), static_cast<int>(rows),
         static_cast<int>(columns), userInfo, userData);
    asc::detail::matmul::drain<asc::PipeID::PIPE_ALL>();
    input.set(engine.handle, buffer.template get<In>(), input.isTransposed);
    // The cube transposes narrow elements in square blocks.
    const int64_t unit =
        storesKOutermost && Input::kFractal > 16 ? Input::kFractal : 16;
    const Place block = {
        0, asc::detail::matmul::alignUp(input.getPitch(rows, columns), unit)};
    const int64_t outer = input.isTransposed ? column : row;
    const int64_t inner = input.isTransposed ? row : column;
    return {-block.getPart(Input::kFractal, outer, inner, 0, 0).offset,
            block.pitch};
  }

  void addBlock(const Tile &block, bool isPartialSum) {
    const asc::adv::TCubeTiling &t = engine.tiling;
    auto at = engine.getPlaces();
    if constexpr (kCopiesA)
      at.a = copyIn<Callbacks::CopyA1Ptr>(
          engine.a, blockOfA, addressOfA, block.row, block.depth, block.m,
          block.k, t.base_m, t.base_k, engine.a.isTransposed);
    if constexpr (kCopiesB)
      at.b = copyIn<Callbacks::CopyB1Ptr>(
          engine.b, blockOfB, addressOfB, block.depth, block.column, block.k,
          block.n, t.base_k, t.base_n, !engine.b.isTransposed);
    asc::detail::matmul::post();
    engine.compute(block, at, isPartialSum);
  }

  void copyOut(const asc::GlobalTensor<Out> &c, int64_t atomic, bool isPacked) {
    using asc::detail::matmul::alignUp;
    using asc::detail::matmul::order;
    asc::detail::require(atomic == 0,
                         "'DataCopyOut' is not implemented with 'enAtomic'");
    if (engine.isSkipped())
      return;
    const auto sums = tileOfC.template get<SumOf<A>>();
    engine.store(sums, 0, true);
    order<HardEvent::M_FIX>();

    const Tile &tile = engine.current;
    constexpr bool isNz = C::format == CubeFormat::NZ;
    constexpr int64_t perBlock = asc_abi::kBlockBytes / sizeof(Out);
    const int64_t wholeRow =
        alignUp(engine.orgKc, C::format == CubeFormat::ND_ALIGN ? perBlock : 1);
    const int64_t packedPitch = isNz ? alignUp(tile.m, 16) : tile.n;
    const int64_t wholePitch = isNz ? engine.orgM : wholeRow;
    const Place place = {0, isPacked ? packedPitch : wholePitch};
    DataCopyOutParams params;
    params.cBurstNum = static_cast<uint16_t>(alignUp(tile.n, 16) / 16);
    params.burstLen = static_cast<uint16_t>(2 * tile.m);
    params.dstStride =
        static_cast<uint32_t>(isNz ? place.pitch * 16 / perBlock : place.pitch);
    params.oriNSize = static_cast<uint16_t>(isNz ? 0 : tile.n);
    params.curM = static_cast<int>(tile.row / engine.tiling.base_m);
    params.curN = static_cast<int>(tile.column / engine.tiling.base_n);
    const int64_t offset =
        place.getPart(isNz ? 16 : 0, tile.row, tile.column, 0, 0).offset;
    Callbacks::DataCopyOutPtr(c.get_phy_addr(isPacked ? 0 : offset),
                              sums.template reinterpret_as<int8_t>(), &params,
                              userInfo, userData);
    order<HardEvent::FIX_M>();
  }

  asc::TBuf<TPosition::A1> blockOfA, blockOfB;
  asc::TBuf<TPosition::CO1> tileOfC;
  const void *addressOfA = nullptr, *addressOfB = nullptr;
  uint64_t userInfo = 0, userData = 0;
};

} // namespace detail
} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_MATMUL_CALLBACKS_H
