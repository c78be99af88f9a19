//===- Select.h - The eight forms of select -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_SELECT_H
#define ORACLE_SELECT_H

#include "Suite.h"

namespace oracle {

/// In the order of the device's SelMode.
enum SelectMode { kSameBits, kTensorScalar, kTensorTensor };

/// `Call::flag` picks the forms without a mask argument, which take their
/// selector bits, scalar or selector address from CMPMASK.
template <typename T, typename Selector>
struct Select {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kData);

  static std::string name() { return nameOf<T, Selector>("select"); }

  static Walk begin(State &state, Call call) {
    if (call.flag)
      call.form = Form::BitsAsIs;
    // With a mask argument, `select` ignores `is_set_mask`.
    else if (call.form == Form::ContiguousAsIs)
      call.form = Form::Contiguous;
    else if (call.form == Form::BitsAsIs)
      call.form = Form::Bits;
    return beginCall(state, call, kLanes, Strides::Binary);
  }

  static bool isLegal(const Call &call) {
    if (!call.before.counter || call.flag || call.form == Form::Count)
      return true;
    return call.mode == kSameBits && call.form != Form::ContiguousAsIs;
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    call.mode = static_cast<int>(drawn.random.between(0, 2));
    call.flag = drawn.random.oneIn(4);
    do
      drawn.drawForm(kLanes);
    while (!isLegal(call));
    call.scalar = drawn.drawElement(kData);

    State state = call.before;
    const Walk walk = begin(state, call);
    // The selector keeps the noise that memory starts with.
    drawn.place(call.extra,
                call.mode == kSameBits ? 16 : walk.repeats * kLanes / 8);
    if (call.mode == kTensorScalar) {
      drawn.drawSource(call.src0, kData, walk);
      drawn.drawDestination(kData, walk, {call.src0});
    } else {
      drawn.drawSources(kData, walk);
      drawn.drawDestination(kData, walk, {call.src0, call.src1});
    }
    if (call.flag && call.mode != kSameBits)
      std::fill_n(call.before.cmpMask, 2, replicatedWord(call));
  }

  static void issue(const Call &call, uint8_t *) {
    const auto dst = local<T>(call.dst);
    const auto src0 = local<T>(call.src0), src1 = local<T>(call.src1);
    const auto selector = local<Selector>(call.extra);
    const auto mode = static_cast<asc::SelMode>(call.mode);
    const auto params = binaryParams(call);
    const auto withScalar = [&](const auto &...tail) {
      asc::select(dst, selector, src0, fromBits<T>(call.scalar), mode, tail...);
    };
    const auto withTensor = [&](const auto &...tail) {
      asc::select(dst, selector, src0, src1, mode, tail...);
    };
    if (!call.flag && call.mode == kTensorScalar)
      inForm(call, withScalar, params);
    else if (!call.flag)
      inForm(call, withTensor, params);
    else if (call.mode == kTensorScalar)
      asc::select(dst, selector, src0, call.repeats, params);
    else if (call.mode == kSameBits)
      asc::select(dst, src0, src1, call.repeats, params,
                  asc::SelMode::VSEL_CMPMASK_SPR);
    else
      asc::select(dst, src0, src1, call.repeats, params,
                  asc::SelMode::VSEL_TENSOR_TENSOR_MODE);
  }

  static void model(const Call &call, Machine &machine) {
    if (!call.flag)
      loadCmpMask(call, machine);
    const Walk walk = begin(machine.state, call);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const auto at = [&](const Operand &operand) {
        return walk.locate(operand, kData, repeat, lane);
      };
      const bool first =
          call.mode == kSameBits
              ? testBit(machine.state.cmpMask, lane)
              : machine.loadBits(8 * call.extra.offset + repeat * kLanes + lane,
                                 1);
      const uint64_t element =
          !first && call.mode == kTensorScalar
              ? call.scalar
              : machine.loadBits(at(first ? call.src0 : call.src1), kData.bits);
      machine.storeBits(at(call.dst), kData.bits, element);
    });
  }

private:
  /// The width of the scalar or the address that CMPMASK holds copies of.
  static int replicatedBits(const Call &call) {
    return call.mode == kTensorScalar ? kData.bits : 32;
  }

  static uint64_t replicatedWord(const Call &call) {
    const uint64_t value =
        call.mode == kTensorScalar ? call.scalar : call.extra.offset;
    return value * (lowBits(64) / lowBits(replicatedBits(call)));
  }

  static void loadCmpMask(const Call &call, Machine &machine) {
    int64_t source = 8 * call.extra.offset;
    if (call.mode != kSameBits) {
      source = 8 * kScratchOffset;
      for (int bit = 0; bit < 32 * replicatedBits(call); bit += 64)
        machine.storeBits(source + bit, 64, replicatedWord(call));
    }
    machine.state.cmpMask[0] = machine.loadBits(source, 64);
    machine.state.cmpMask[1] = machine.loadBits(source + 64, 64);
  }
};

} // namespace oracle

#endif // ORACLE_SELECT_H
