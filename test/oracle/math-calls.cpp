// The `adv` math calls take any count and any scratch, work in place, and write
// nothing else. Those with a fixed result agree with the oracle bit for bit.
//
// RUN: %asc_cxx -O1 -Wall -Wextra -Wpedantic -Werror %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Accuracy.h"

#include <cstring>

using namespace oracle;
using asc::half;
using asc::LocalTensor;

constexpr int64_t kMost = 2560;
constexpr int64_t kRegion = 4 * kMost + 32;
/// `dst`, two sources and the scratch, each of `kRegion` bytes.
constexpr int64_t kImage = 4 * kRegion;

struct Layout {
  int64_t dst, count, scratchBytes;
};

template <typename Call, typename To, typename From>
[[asc::kernel]] void call(uint8_t *image, Layout at, From scalar) {
  constexpr auto ub = asc::TPosition::VECCALC;
  const LocalTensor<uint8_t> all(ub, 0, kImage);
  asc::data_copy(all, asc::GlobalTensor(image), kImage);
  // The mask state that a call finds must not matter.
  asc::set_mask_count();
  Call::run(LocalTensor<To>(ub, at.dst, at.count),
            LocalTensor<From>(ub, kRegion, at.count),
            LocalTensor<From>(ub, 2 * kRegion, at.count), scalar,
            LocalTensor<uint8_t>(ub, 3 * kRegion, at.scratchBytes));
  // The scratch is garbage, which must not leave the core.
  asc::duplicate(all[3 * kRegion].reinterpret_as<int16_t>(), 0,
                 at.scratchBytes / 2);
  asc::data_copy(asc::GlobalTensor(image), all, kImage);
}

/// Defines `NAME` as a call, and as a model of one element.
#define CALL(NAME, CALL, MODEL)                                                \
  struct NAME {                                                                \
    static constexpr const char *kName = #NAME;                                \
    template <typename Dst, typename Src, typename T>                          \
    static void run(Dst dst, Src x, [[maybe_unused]] Src y,                    \
                    [[maybe_unused]] T scalar, LocalTensor<uint8_t> scratch) { \
      asc::adv::CALL;                                                          \
    }                                                                          \
    static Real model([[maybe_unused]] Real old, Real x,                       \
                      [[maybe_unused]] Real y, [[maybe_unused]] Real scalar) { \
      return MODEL;                                                            \
    }                                                                          \
  }

static Real integerPower(Real x, Real y) {
  if (y < 0 && std::fabs(x) != 1)
    return 0;
  uint32_t result = 1, square = static_cast<int32_t>(x);
  for (auto rest = static_cast<int64_t>(std::fabs(y)); rest != 0; rest /= 2) {
    result *= rest % 2 ? square : 1;
    square *= square;
  }
  return result;
}

static Real quantised(Real x, Real scale) {
  const Real product = kHalf.round(kHalf.round(x) * kHalf.round(scale));
  return kInt8.decode(
      kInt8.convert(kHalf.round(product + 2.5L), Rounding::Rint));
}

CALL(Frac, frac(dst, x, scratch), x - (std::trunc(x) + 0));
CALL(Xor, bitwise_xor(dst, x, y, scratch), int64_t(x) ^ int64_t(y));
CALL(Power, power(dst, x, y, scratch), integerPower(x, y));
CALL(Axpy, axpy(dst, x, scalar, scratch),
     kFloat.round(old + kFloat.round(x * scalar)));
CALL(Quant, quant(dst, x, scalar, 2.5, scratch), quantised(x, scalar));
// These have no fixed result, so one call on the most elements is their model.
CALL(Tanh, tanh(dst, x, scratch), x);
CALL(RealPower, power(dst, x, y, x.get_size(), scratch, true), x);
CALL(Exp, exp(dst, x, x.get_size(), 3, scratch), x);

using Image = std::vector<uint8_t>;

static uint64_t load(const Image &image, int64_t offset, const Format &format,
                     int64_t index) {
  uint64_t bits = 0;
  std::memcpy(&bits, &image[offset + index * format.bytes()], format.bytes());
  return bits;
}

template <typename Call, typename To, typename From = To>
bool check(const Format &to, const Format &from, int64_t leastScratch,
           bool hasModel = true) {
  Random random(1);
  for (int index = 0; index < 60; ++index) {
    Image before(kImage);
    const auto palette = index % 2 ? Palette::Moderate : Palette::Mixed;
    for (int64_t offset = 0; offset < kImage;) {
      const Format &format = offset < kRegion ? to : from;
      const uint64_t bits = random.element(format, palette);
      std::memcpy(&before[offset], &bits, format.bytes());
      offset += format.bytes();
    }
    const Real scalar = from.decode(random.element(from, Palette::Moderate));
    const auto run = [&](Layout at) {
      Image image = before;
      asc::launch(call<Call, To, From>, 1, image.data(), at,
                  static_cast<From>(static_cast<float>(scalar)));
      return image;
    };

    const bool mayAlias = to.bits <= from.bits;
    const Layout at = {
        mayAlias ? random.pick<int64_t>({0, kRegion, 2 * kRegion}) : 0,
        random.pick<int64_t>({0, 1, 64, random.between(1, 200),
                              random.between(1, kMost), kMost}),
        random.pick(
            {leastScratch, random.between(leastScratch, kRegion - 32)})};
    const Image after = run(at);
    const Image whole = hasModel ? Image() : run({0, kMost, kRegion});

    Image expected = before;
    for (int64_t i = 0; i < at.count; ++i) {
      uint64_t bits =
          hasModel
              ? to.encode(Call::model(
                    to.decode(load(before, at.dst, to, i)),
                    from.decode(load(before, kRegion, from, i)),
                    from.decode(load(before, 2 * kRegion, from, i)), scalar))
              : load(whole, 0, to, i);
      const uint64_t actual = load(after, at.dst, to, i);
      if (std::isnan(to.decode(bits)) && std::isnan(to.decode(actual)))
        bits = actual;
      std::memcpy(&expected[at.dst + i * to.bytes()], &bits, to.bytes());
    }
    std::copy_n(&after[3 * kRegion], at.scratchBytes, &expected[3 * kRegion]);
    if (after != expected) {
      const auto byte =
          std::mismatch(after.begin(), after.end(), expected.begin()).first;
      std::printf("%s of %s: case %d differs at byte %td\n", Call::kName,
                  from.name, index, byte - after.begin());
      return false;
    }
  }
  return true;
}

int main() {
  bool ok = check<Frac, half>(kHalf, kHalf, 512);
  ok &= check<Xor, int16_t>(kInt16, kInt16, 256);
  ok &= check<Xor, uint16_t>(kUInt16, kUInt16, 256);
  ok &= check<Power, int32_t>(kInt32, kInt32, 1024);
  ok &= check<Axpy, half>(kHalf, kHalf, 512);
  ok &= check<Axpy, float>(kFloat, kFloat, 256);
  ok &= check<Axpy, float, half>(kFloat, kHalf, 256);
  ok &= check<Quant, int8_t, half>(kInt8, kHalf, 256);
  ok &= check<Quant, int8_t, float>(kInt8, kFloat, 256);
  ok &= check<Tanh, half>(kHalf, kHalf, 1280, false);
  ok &= check<RealPower, float>(kFloat, kFloat, 4096, false);
  ok &= check<Exp, half>(kHalf, kHalf, 768, false);
  return !ok;
}
