// Ops give what the vendor's reference lists for zeros, extremes, infinities
// and NaN, with saturation off.
//
// RUN: %asc_cxx -O1 %s -o %t && %t
// RUN: %asc_checked %s -o %t.checked && %t.checked
// RUN: %asc_device %s -o %t.device && %on_device %t.device

#include "Inputs/Expect.h"

#include <asc_builtins.h>

#include <cmath>
#include <limits>
#include <string>

using asc::half;

// A letter stands for a value: Infinity, the type's Maximum, Unity or Zero, or
// in lower case for the opposite, which for integers is the minimum. `n` is
// NaN, and `.` any other number. A row has a result for each of kInputs, and a
// table has a row for each as the first source.
constexpr char kInputs[] = "imzZMIn";
constexpr int kKinds = 7;
constexpr int kCount = 64; // All pairs of inputs, in whole blocks.

using Table = const char *;
constexpr Table kSum =
    "iiiiinn iimmZIn imzZMIn imZZMIn iZMMIIn nIIIIIn nnnnnnn";
constexpr Table kDiff =
    "niiiiin IZmmiin IMZzmin IMZZmin IIMMZin IIIIInn nnnnnnn";
constexpr Table kProd =
    "IInniin IIZziin nZZzznn nzzZZnn iizZIIn iinnIIn nnnnnnn";
constexpr Table kQuot =
    "nIIiinn ZUIiuzn ZZnnzzn zznnZZn zuiIUZn niiIInn nnnnnnn";
constexpr Table kMax =
    "imzZMIn mmzZMIn zzzZMIn ZZZZMIn MMMMMIn IIIIIIn nnnnnnn";
constexpr Table kMin =
    "iiiiiin immmmmn imzzzzn imzZZZn imzZMMn imzZMIn nnnnnnn";
constexpr Table kLeak =
    "IInniin IIZziin nZZzznn ZZZZZZZ MMMMMMM IIIIIII nnnnnnn";
constexpr Table kRelu = "ZZZZMIn";
constexpr Table kFloatToHalf = "iizZIIn";
constexpr Table kToSigned = "mmZZMMZ";
constexpr Table kToUnsigned = "ZZZZMMZ";

static char at(Table row, char x) { return row[std::string(kInputs).find(x)]; }
static char at(Table table, char x, char y) {
  return at(table + (kKinds + 1) * std::string(kInputs).find(x), y);
}

template <typename T>
constexpr bool kIsFloat = !std::is_integral_v<T>;

template <typename T>
T valueOf(char letter) {
  const double most =
      std::is_same_v<T, half> ? 65504 : double(std::numeric_limits<T>::max());
  switch (letter) {
  case 'I':
    return kIsFloat<T> ? INFINITY : most;
  case 'M':
    return most;
  case 'U':
    return 1;
  case 'Z':
    return 0;
  case 'n':
    return kIsFloat<T> ? NAN : 0;
  }
  const double opposite = -double(valueOf<T>(std::toupper(letter)));
  return kIsFloat<T> || opposite == 0 ? opposite : opposite - 1;
}

template <typename T>
char letterOf(T value) {
  if (std::isnan(double(value)))
    return 'n';
  for (const char letter : std::string(kIsFloat<T> ? "IiMmUuZz" : "MZm")) {
    const double known = valueOf<T>(letter);
    if (known == value && std::signbit(known) == std::signbit(double(value)))
      return letter;
  }
  return '.';
}

template <typename T, typename From, typename Op>
[[asc::kernel]] void apply(T *result, const From *x, const From *y,
                           From scalar) {
  const asc::LocalTensorAuto<T> dst(kCount);
  const asc::LocalTensorAuto<From> a(kCount), b(kCount);
  asc::data_copy(dst, asc::GlobalTensor(result), kCount);
  asc::data_copy(a, asc::GlobalTensor(x), kCount);
  asc::data_copy(b, asc::GlobalTensor(y), kCount);
  Op::call(dst, a, b, scalar);
  asc::data_copy(asc::GlobalTensor(result), dst, kCount);
}

/// `expect(a, b, d)` gives the letter for two sources and what `dst` held.
template <typename Op, typename T, typename From = T, typename Expect>
void check(Expect expect) {
  for (const char b : std::string(kInputs)) {
    T result[kCount];
    From x[kCount], y[kCount];
    const auto first = [](int i) { return kInputs[i % kKinds]; };
    const auto old = [](int i) { return kInputs[i / kKinds % kKinds]; };
    for (int i = 0; i < kCount; ++i) {
      x[i] = valueOf<From>(first(i));
      y[i] = valueOf<From>(b);
      result[i] = valueOf<T>(std::is_unsigned_v<T> ? 'Z' : old(i));
    }
    asc::launch(apply<T, From, Op>, 1, result, x, y, y[0]);
    for (int i = 0; i < kCount; ++i) {
      const char expected = expect(first(i), b, old(i));
      if (letterOf(result[i]) != expected)
        std::fprintf(stderr,
                     "%s(%c, %c) into %c of %zu bytes gives %c, not %c\n",
                     Op::kName, first(i), b, old(i), sizeof(T),
                     letterOf(result[i]), expected);
      EXPECT(letterOf(result[i]) == expected);
    }
  }
}

/// A struct `op::name` that calls the builtin with these sources.
#define OP(name, ...)                                                          \
  struct name {                                                                \
    static constexpr const char *kName = #name;                                \
    template <typename Dst, typename Src, typename Scalar>                     \
    static void call(const Dst &dst, const Src &a,                             \
                     [[maybe_unused]] const Src &b,                            \
                     [[maybe_unused]] Scalar s) {                              \
      asc::name(dst, __VA_ARGS__, kCount);                                     \
    }                                                                          \
  }

// clang-format off
namespace op {
OP(abs, a); OP(exp, a); OP(ln, a); OP(reciprocal, a); OP(relu, a);
OP(rsqrt, a); OP(sqrt, a); OP(cast_deq, a);
OP(add, a, b); OP(sub, a, b); OP(mul, a, b); OP(div, a, b); OP(max, a, b);
OP(min, a, b); OP(add_relu, a, b); OP(sub_relu, a, b); OP(mul_add_dst, a, b);
OP(fused_mul_add, a, b); OP(fused_mul_add_relu, a, b); OP(mul_cast, a, b);
OP(add_relu_cast, a, b); OP(sub_relu_cast, a, b);
OP(adds, a, s); OP(muls, a, s); OP(maxs, a, s); OP(mins, a, s);
OP(leaky_relu, a, s); OP(axpy, a, s);
} // namespace op
// clang-format on

static auto unary(Table row) {
  return [=](char a, char, char) { return at(row, a); };
}

/// A table, then each of the rows in turn.
template <typename... Rows>
auto binary(Table table, Rows... rows) {
  return [=](char a, char b, char) {
    char result = at(table, a, b);
    ((result = at(rows, result)), ...);
    return result;
  };
}

template <typename T>
void checkFloat() {
  check<op::abs, T>(unary("IMZZMIn"));
  check<op::exp, T>(unary("ZZUUIIn"));
  check<op::ln, T>(unary("nnii.In"));
  check<op::reciprocal, T>(unary("z.iI.Zn"));
  check<op::relu, T>(unary(kRelu));
  check<op::rsqrt, T>(unary("nniI.Zn"));
  check<op::sqrt, T>(unary("nnzZ.In"));

  check<op::add, T>(binary(kSum));
  check<op::adds, T>(binary(kSum));
  check<op::sub, T>(binary(kDiff));
  check<op::mul, T>(binary(kProd));
  check<op::muls, T>(binary(kProd));
  check<op::div, T>(binary(kQuot));
  check<op::max, T>(binary(kMax));
  check<op::maxs, T>(binary(kMax));
  check<op::min, T>(binary(kMin));
  check<op::mins, T>(binary(kMin));
  check<op::leaky_relu, T>(binary(kLeak));
  check<op::add_relu, T>(binary(kSum, kRelu));
  check<op::sub_relu, T>(binary(kDiff, kRelu));

  // The product overflows on its own, as it would not in a true fused op.
  const auto multiplyAdd = [](char a, char b, char c) {
    return at(kSum, at(kProd, a, b), c);
  };
  check<op::axpy, T>(multiplyAdd);
  check<op::mul_add_dst, T>(multiplyAdd);
  check<op::fused_mul_add, T>(
      [&](char a, char b, char d) { return multiplyAdd(a, d, b); });
  check<op::fused_mul_add_relu, T>(
      [&](char a, char b, char d) { return at(kRelu, multiplyAdd(a, d, b)); });
}

/// The inputs `i` and `I` of an integer are its extremes, and `n` is 0.
static void checkIntegers() {
  check<op::relu, int32_t>(unary("ZZZZMMZ"));
  check<op::cast_deq, half, int32_t>(unary("iiZZIIZ"));
  // These clamp where `add` and `sub` wrap.
  check<op::add_relu_cast, int8_t, int16_t>(
      binary("ZZZZZZZ ZZZZZZZ ZZZZMMZ ZZZZMMZ ZZMMMMM ZZMMMMM ZZZZMMZ"));
  check<op::sub_relu_cast, int8_t, int16_t>(
      binary("ZZZZZZZ ZZZZZZZ MMZZZZZ MMZZZZZ MMMMZZM MMMMZZM MMZZZZZ"));
}

int main() {
  checkFloat<half>();
  checkFloat<float>();
  checkIntegers();
  check<op::add_relu_cast, half, float>(binary(kSum, kRelu, kFloatToHalf));
  check<op::sub_relu_cast, half, float>(binary(kDiff, kRelu, kFloatToHalf));
  check<op::add_relu_cast, int8_t, half>(binary(kSum, kRelu, kToSigned));
  check<op::sub_relu_cast, int8_t, half>(binary(kDiff, kRelu, kToSigned));
  check<op::mul_cast, int8_t, half>(binary(kProd, kToSigned));
  check<op::mul_cast, uint8_t, half>(binary(kProd, kToUnsigned));
}
