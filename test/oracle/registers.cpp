// The setters of MASK, the mode and CMPMASK change just what they should.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Suite.h"

using namespace oracle;
using asc::half;

template <typename T>
struct SetMask {
  enum Setter { kHalves, kLanes, kCount, kReset, kCounter, kNormal, kInit };
  static constexpr int64_t kRepeatLanes = lanesOf(kFormat<T>);

  static std::string name() { return nameOf<T>("mask setters"); }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawForm(kRepeatLanes, Form::Bits, Form::Bits);
    call.overload = static_cast<int>(drawn.random.between(kHalves, kInit));
    if (call.overload == kCount)
      call.count = drawn.drawCount(kRepeatLanes);
  }

  static void issue(const Call &call, uint8_t *) {
    switch (call.overload) {
    case kHalves:
      return asc::set_vector_mask<T>(call.bits[1], call.bits[0],
                                     asc::MaskMode::NORMAL);
    case kLanes:
      return asc::set_vector_mask<T>(call.count, asc::MaskMode::NORMAL);
    case kCount:
      return asc::set_vector_mask<T>(call.count, asc::MaskMode::COUNTER);
    case kReset:
      return asc::reset_mask();
    case kCounter:
      return asc::set_mask_count();
    case kNormal:
      return asc::set_mask_norm();
    case kInit:
      return asc::init_soc_state();
    }
  }

  static void model(const Call &call, Machine &machine) {
    State &state = machine.state;
    switch (call.overload) {
    case kHalves:
      return setMask(state, call.bits[0], call.bits[1]);
    case kLanes:
      return setLeadingLanes(state, call.count);
    case kCount:
      return setMask(state, call.count, 0);
    case kReset:
      return setLeadingLanes(state, 128);
    case kCounter:
    case kNormal:
      state.counter = call.overload == kCounter;
      return;
    case kInit:
      state.counter = false;
      return setLeadingLanes(state, 128);
    }
  }
};

/// Moves 16 bytes into CMPMASK if `load`, else out of it.
template <typename T, bool load>
struct MoveCmpMask {
  static std::string name() {
    return nameOf<T>(load ? "set_cmp_mask" : "get_cmp_mask");
  }

  static void draw(Case &drawn) {
    drawn.drawState(128, drawn.random.oneIn(3));
    drawn.place(drawn.call.extra, 16, drawn.random.pick({0, 16}));
  }

  static void issue(const Call &call, uint8_t *) {
    if constexpr (load)
      asc::set_cmp_mask(local<T>(call.extra));
    else
      asc::get_cmp_mask(local<T>(call.extra));
  }

  static void model(const Call &call, Machine &machine) {
    for (int word = 0; word < 2; ++word) {
      const int64_t address = 8 * call.extra.offset + 64 * word;
      if (load)
        machine.state.cmpMask[word] = machine.loadBits(address, 64);
      else
        machine.storeBits(address, 64, machine.state.cmpMask[word]);
    }
  }
};

int main() {
  Suite suite;
  suite.check<SetMask<half>, SetMask<float>>();
  suite.check<MoveCmpMask<uint8_t, true>, MoveCmpMask<half, true>,
              MoveCmpMask<float, true>, MoveCmpMask<uint64_t, true>>();
  suite.check<MoveCmpMask<uint8_t, false>, MoveCmpMask<half, false>,
              MoveCmpMask<uint32_t, false>>();
  return suite.finish();
}
