// Quantising int16_t to 8 bits agrees with the oracle.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Suite.h"

using namespace oracle;

constexpr int64_t kLanes = lanesOf(kInt16);
constexpr int64_t kPerBlock = kLanes / 8;

/// The arguments of `set_deq_scale`, which a case keeps in global memory.
struct Setting {
  uint32_t scaleBits;
  int16_t offset;
  bool isSigned;
};

static Setting readSetting(const uint8_t *memory, const Call &call,
                           int64_t index) {
  Setting setting;
  __builtin_memcpy(&setting,
                   memory + call.src1.offset + index * sizeof(Setting),
                   sizeof(Setting));
  return setting;
}

static void drawSettings(Case &drawn) {
  Random &random = drawn.random;
  drawn.placeGlobal(drawn.call.src1, kPerBlock * sizeof(Setting),
                    alignof(Setting));
  for (int64_t i = 0; i < kPerBlock; ++i) {
    // Most scales would clamp every result.
    const uint64_t scale = random.oneIn(4)
                               ? drawn.drawElement(kFloat)
                               : kFloat.encode(Real(random.between(-64, 64)) /
                                               random.pick({2, 64, 999, 9999}));
    const Setting setting{
        uint32_t(scale),
        int16_t(random.oneIn(4) ? random.next() : random.between(-256, 255)),
        random.oneIn(2)};
    __builtin_memcpy(
        &drawn.memory[drawn.call.src1.offset + i * sizeof(Setting)], &setting,
        sizeof(Setting));
  }
}

static uint64_t quantise(Real value, const Setting &setting) {
  constexpr Format kInt9{"int9", 9, true};
  const Real scale = kFloat.decode(setting.scaleBits & ~lowBits(13));
  const Real whole =
      kInt9.decode(kInt9.convert(kFloat.round(value * scale), Rounding::Rint));
  const Real offset = kInt9.decode(setting.offset & lowBits(9));
  return (setting.isSigned ? kInt8 : kUInt8)
      .convert(whole + offset, Rounding::Rint);
}

template <typename T, bool perLane, bool upper>
struct CastDeq {
  static std::string name() {
    return nameOf<T>("cast_deq") + (perLane ? " by table" : "") +
           (upper ? " upper" : "");
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawForm(kLanes);
    const Walk walk = previewCall(call, kLanes, Strides::Unary);
    drawn.drawSource(call.src0, kInt16, walk);
    drawn.drawDestination(kInt16, walk, {call.src0});
    drawn.place(call.extra, kPerBlock * sizeof(uint64_t));
    drawSettings(drawn);
  }

  static void issue(const Call &call, uint8_t *memory) {
    asc::VdeqInfo info;
    for (int64_t i = 0; i < kPerBlock; ++i) {
      const Setting setting = readSetting(memory, call, i);
      info.scale[i] = fromBits<float>(setting.scaleBits);
      info.offset[i] = setting.offset;
      info.sign_mode[i] = setting.isSigned;
    }
    if (perLane)
      asc::set_deq_scale(local<uint64_t>(call.extra), info);
    else
      asc::set_deq_scale(info.scale[0], info.offset[0], info.sign_mode[0]);

    const auto dst = local<T>(call.dst);
    const auto src = local<int16_t>(call.src0);
    if (call.form == Form::Count)
      return asc::cast_deq(dst, src, call.count, perLane, upper);
    inMaskForm(call, [&](const auto &mask, bool isSetMask = true) {
      asc::cast_deq(dst, src, mask, call.repeats, unaryParams(call), isSetMask,
                    perLane, upper);
    });
  }

  static void model(const Call &call, Machine &machine) {
    const auto setting = [&](int64_t lane) {
      return readSetting(machine.memory.data(), call,
                         perLane ? lane % kPerBlock : 0);
    };
    for (int64_t i = 0; perLane && i < kPerBlock; ++i)
      machine.storeBits(8 * call.extra.offset + 64 * i, 64,
                        setting(i).scaleBits |
                            (setting(i).offset & lowBits(9)) << 37 |
                            uint64_t{setting(i).isSigned} << 46);

    // In place, a block is read before any of it is written.
    const Machine before = machine;
    const Walk walk = beginCall(machine.state, call, kLanes, Strides::Unary);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const Real value =
          before.load(walk.locate(call.src0, kInt16, repeat, lane), kInt16);
      const int64_t inBlock = lane % kPerBlock;
      const int64_t block =
          walk.locate(call.dst, kInt16, repeat, lane - inBlock);
      machine.storeBits(block + 8 * (inBlock + upper * kPerBlock), 8,
                        quantise(value, setting(lane)));
    });
  }
};

int main() {
  Suite suite;
  suite.check<CastDeq<int8_t, false, false>, CastDeq<uint8_t, false, true>,
              CastDeq<uint8_t, true, false>, CastDeq<int8_t, true, true>>();
  return suite.finish();
}
