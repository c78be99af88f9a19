//===- Device.h - The kernel that makes one call --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It loads all of UB and the registers, lets an op issue its builtin, and hands
// UB and the registers back.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_DEVICE_H
#define ORACLE_DEVICE_H

#include "Call.h"
#include "Checked.h"
#include "Numbers.h"

#include <asc_builtins.h>

namespace oracle {

// clang-format off
template <typename T> struct FormatOf;
template <const Format &format> struct Is { static constexpr const Format &value = format; };
template <> struct FormatOf<asc::int4b_t> : Is<kInt4> {};
template <> struct FormatOf<int8_t> : Is<kInt8> {};
template <> struct FormatOf<uint8_t> : Is<kUInt8> {};
template <> struct FormatOf<int16_t> : Is<kInt16> {};
template <> struct FormatOf<uint16_t> : Is<kUInt16> {};
template <> struct FormatOf<int32_t> : Is<kInt32> {};
template <> struct FormatOf<uint32_t> : Is<kUInt32> {};
template <> struct FormatOf<int64_t> : Is<kInt64> {};
template <> struct FormatOf<uint64_t> : Is<kUInt64> {};
template <> struct FormatOf<asc::half> : Is<kHalf> {};
template <> struct FormatOf<asc::bfloat16> : Is<kBFloat16> {};
template <> struct FormatOf<float> : Is<kFloat> {};
// clang-format on

template <typename T>
inline constexpr const Format &kFormat = FormatOf<T>::value;

template <typename T>
T fromBits(uint64_t bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof(T));
  return value;
}

template <typename T>
asc::LocalTensor<T> local(const Operand &operand) {
  return asc::LocalTensor<uint8_t>(asc::TPosition::VECCALC, operand.offset,
                                   operand.bytes)
      .template reinterpret_as<T>();
}

template <typename T>
asc::GlobalTensor<T> global(uint8_t *memory, const Operand &operand) {
  return asc::GlobalTensor<T>(reinterpret_cast<T *>(memory + operand.offset),
                              divideUp(operand.bytes, sizeof(T)));
}

inline asc::UnaryRepeatParams unaryParams(const Call &call) {
  return {call.dst.blockStride, call.src0.blockStride, call.dst.repeatStride,
          call.src0.repeatStride};
}

inline asc::BinaryRepeatParams binaryParams(const Call &call) {
  return {call.dst.blockStride,   call.src0.blockStride,
          call.src1.blockStride,  call.dst.repeatStride,
          call.src0.repeatStride, call.src1.repeatStride};
}

/// Calls `builtin(mask, rest..., [is_set_mask])` in the call's mask form.
template <typename Builtin, typename... Rest>
void inMaskForm(const Call &call, Builtin builtin, const Rest &...rest) {
  if (call.form == Form::Contiguous)
    builtin(call.count, rest...);
  else if (call.form == Form::Bits)
    builtin(call.bits, rest...);
  else if (call.form == Form::ContiguousAsIs)
    builtin(call.count, rest..., false);
  else if (call.form == Form::BitsAsIs)
    builtin(call.bits, rest..., false);
}

/// Calls `builtin` with the trailing arguments of the call's form.
template <typename Builtin, typename... Params>
void inForm(const Call &call, Builtin builtin, const Params &...params) {
  if (call.form == Form::Count)
    builtin(call.count);
  else
    inMaskForm(call, builtin, call.repeats, params...);
}

/// No builtin reads MASK or the mode, so a masked `duplicate` shows them. It
/// can show only one, as it must overwrite the other to do so.
enum class Probe { Mask, Mode };

/// As a bit mask this enables two lanes, and as a count five.
inline constexpr uint64_t kModeProbeMask = 5;

struct Readings {
  uint16_t lanes[128];
  /// CMPMASK, and the rest of its block.
  uint64_t cmpMask[4];
};

inline void loadRegisters(const Call &call) {
  const auto cmpMask = local<uint64_t>({});
  cmpMask.set_value(0, call.before.cmpMask[0]);
  cmpMask.set_value(1, call.before.cmpMask[1]);
  asc::set_cmp_mask(cmpMask);
  if (call.freshMask)
    return;
  asc::set_vector_mask<asc::half>(call.before.mask[1], call.before.mask[0],
                                  asc::MaskMode::NORMAL);
  if (call.before.counter)
    asc::set_mask_count();
}

/// `readings` must be all zeros.
inline void readRegisters(Probe probe, Readings *readings) {
  constexpr int64_t kBytes = sizeof(Readings);
  const auto buffer = local<uint8_t>({0, kBytes});
  const asc::GlobalTensor out(reinterpret_cast<uint8_t *>(readings), kBytes);
  asc::data_copy(buffer, out, kBytes);
  if (probe == Probe::Mask)
    asc::set_mask_norm();
  else
    asc::set_vector_mask<uint16_t>(0, kModeProbeMask, asc::MaskMode::NORMAL);
  asc::duplicate(buffer.reinterpret_as<uint16_t>(), 1, 0, 1, 1, 8, false);
  asc::get_cmp_mask(buffer[sizeof(Readings::lanes)]);
  asc::data_copy(out, buffer, kBytes);
}

/// An op may specialise this to replace the call by a constant.
template <typename Op>
struct CallSource {
  static const Call &get(const Call &argument) { return argument; }
};

template <typename Op>
[[asc::kernel]] void runOnCore(Call argument, uint8_t *memory, Probe probe,
                               Readings *readings, const Operand *garbage,
                               int64_t garbageCount) {
  const Call &call = CallSource<Op>::get(argument);
  const Operand whole{0, kUbBytes};
  loadRegisters(call);
  asc::data_copy(local<uint8_t>(whole), global<uint8_t>(memory, whole),
                 kUbBytes);
  Op::issue(call, memory);
  if constexpr (kChecked)
    for (int64_t i = 0; i < garbageCount; ++i)
      for (int64_t at = 0; at < garbage[i].bytes; ++at)
        local<uint8_t>(whole).set_value(garbage[i].offset + at, 0);
  asc::data_copy(global<uint8_t>(memory, whole), local<uint8_t>(whole),
                 kUbBytes);
  readRegisters(probe, readings);
}

} // namespace oracle

#endif // ORACLE_DEVICE_H
