//===- Elementwise.h - Ops that map lanes to lanes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A new one takes a line of ORACLE_FUNCTION here and a line of checkTypes in a
// test.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_ELEMENTWISE_H
#define ORACLE_ELEMENTWISE_H

#include "Suite.h"
#include "Sweep.h"

namespace oracle {

/// What a result may depend on besides its sources.
struct Lane {
  const Call &call;
  const Format &to, &from;
  /// What `dst` held.
  Real old;
};

/// Pairs `asc::builtin` with its value, an expression in the Reals `a` and `b`
/// and the Lane `lane`, from which the result may be `ulps` away.
#define ORACLE_FUNCTION(Name, builtin, expression, ulps)                       \
  struct Name {                                                                \
    static constexpr const char *kName = #builtin;                             \
    static constexpr int kUlps = ulps;                                         \
    static Real value(Real a, [[maybe_unused]] Real b,                         \
                      [[maybe_unused]] const Lane &lane) {                     \
      return expression;                                                       \
    }                                                                          \
    template <typename... Args>                                                \
    static void call(const Args &...args) {                                    \
      asc::builtin(args...);                                                   \
    }                                                                          \
  }

inline Real relu(Real value) { return maximum(value, 0); }

inline Real product(Real a, Real b, const Lane &lane) {
  return lane.to.round(a * b);
}

/// The steps on integers by which Arm defines FRECPE.
inline Real estimateReciprocal(Real value) {
  if (value == 0 || !std::isfinite(value))
    return 1 / value;
  int exponent = 0;
  const int index = std::frexp(std::fabs(value), &exponent) * 512;
  const int entry = ((1 << 19) / (2 * index + 1) + 1) / 2;
  return std::copysign(std::ldexp(Real(entry), -8 - exponent), value);
}

/// Likewise FRSQRTE.
inline Real estimateRsqrt(Real value) {
  if (value <= 0 || !std::isfinite(value))
    return 1 / std::sqrt(value);
  int exponent = 0;
  const int index = std::frexp(value, &exponent) * 256;
  const int odd = exponent & 1;
  const int64_t middle = (2 * index + 1) * (2 - odd);
  int64_t twice = 512;
  while (middle * (twice + 1) * (twice + 1) < 1 << 28)
    ++twice;
  const int64_t rounded = (twice + 1) / 2;
  return std::ldexp(Real(rounded), -8 - (exponent + odd) / 2);
}

ORACLE_FUNCTION(Add, add, a + b, 0);
ORACLE_FUNCTION(Sub, sub, a - b, 0);
ORACLE_FUNCTION(Mul, mul, (a * b), 0);
ORACLE_FUNCTION(Div, div, a / b, 0);
ORACLE_FUNCTION(Max, max, maximum(a, b), 0);
ORACLE_FUNCTION(Min, min, minimum(a, b), 0);
ORACLE_FUNCTION(Adds, adds, a + b, 0);
ORACLE_FUNCTION(Subs, subs, a - b, 0);
ORACLE_FUNCTION(Muls, muls, (a * b), 0);
ORACLE_FUNCTION(Maxs, maxs, maximum(a, b), 0);
ORACLE_FUNCTION(Mins, mins, minimum(a, b), 0);
ORACLE_FUNCTION(Abs, abs, std::fabs(a), 0);
ORACLE_FUNCTION(Relu, relu, relu(a), 0);
ORACLE_FUNCTION(Sqrt, sqrt, std::sqrt(a), 0);
ORACLE_FUNCTION(Exp, exp, std::exp(static_cast<double>(a)), 2);
ORACLE_FUNCTION(Ln, ln, std::log(static_cast<double>(a)), 2);
ORACLE_FUNCTION(Reciprocal, reciprocal, estimateReciprocal(a), 0);
ORACLE_FUNCTION(Rsqrt, rsqrt, estimateRsqrt(a), 0);
ORACLE_FUNCTION(LeakyRelu, leaky_relu, (std::signbit(a) ? a * b : a), 0);
ORACLE_FUNCTION(AddRelu, add_relu, relu(lane.to.round(a + b)), 0);
ORACLE_FUNCTION(SubRelu, sub_relu, relu(lane.to.round(a - b)), 0);
ORACLE_FUNCTION(Axpy, axpy, product(a, b, lane) + lane.old, 0);
ORACLE_FUNCTION(MulAddDst, mul_add_dst, product(a, b, lane) + lane.old, 0);
ORACLE_FUNCTION(FusedMulAdd, fused_mul_add, product(a, lane.old, lane) + b, 0);
ORACLE_FUNCTION(FusedMulAddRelu, fused_mul_add_relu,
                relu(FusedMulAdd::value(a, b, lane)), 0);
ORACLE_FUNCTION(And, bitwise_and, lane.to.encode(a) & lane.to.encode(b), 0);
ORACLE_FUNCTION(Or, bitwise_or, lane.to.encode(a) | lane.to.encode(b), 0);
ORACLE_FUNCTION(Not, bitwise_not, -1 - a, 0);

/// What follows `dst` and the first source in a call.
enum class Second { None, Scalar, Tensor };

constexpr Strides stridesOf(Second second) {
  return second == Second::Tensor ? Strides::Binary : Strides::Unary;
}

/// `last` is the last form that the builtin has.
inline void drawElementwise(Case &drawn, const Format &to, const Format &from,
                            Second second, Form last) {
  Call &call = drawn.call;
  drawn.drawForm(lanesOf(to, from), Form::Count, last);
  const Walk walk = previewCall(call, lanesOf(to, from), stridesOf(second));
  call.scalar = drawn.drawElement(from);
  if (second == Second::Tensor)
    drawn.drawSources(from, walk);
  else
    drawn.drawSource(call.src0, from, walk);

  if (&to != &from)
    drawn.drawDestination(to, walk);
  else if (second == Second::Tensor)
    drawn.drawDestination(to, walk, {call.src0, call.src1});
  else
    drawn.drawDestination(to, walk, {call.src0});
  drawn.fillLanes(call.dst, to, walk);
}

inline void modelElementwise(const Call &call, Machine &machine,
                             const Format &to, const Format &from,
                             Second second,
                             Real (*value)(Real, Real, const Lane &),
                             int ulps) {
  const Walk walk =
      beginCall(machine.state, call, lanesOf(to, from), stridesOf(second));
  walk.forEach([&](int64_t repeat, int64_t lane) {
    const auto load = [&](const Operand &operand, const Format &format) {
      return machine.load(walk.locate(operand, format, repeat, lane), format);
    };
    const Real b = second == Second::Tensor ? load(call.src1, from)
                                            : from.decode(call.scalar);
    const Real result =
        value(load(call.src0, from), b, {call, to, from, load(call.dst, to)});
    machine.storeNear(walk.locate(call.dst, to, repeat, lane), to, result,
                      ulps);
  });
}

/// An op that gives `T` from sources of `From`, in the forms up to `last`.
template <Second second, typename Function, typename T, typename From = T,
          Form last = second == Second::None ? Form::BitsAsIs : Form::CountAsIs>
struct Elementwise {
  static std::string name() {
    return std::is_same_v<T, From> ? nameOf<T>(Function::kName)
                                   : nameOf<T, From>(Function::kName);
  }

  static void draw(Case &drawn) {
    drawElementwise(drawn, kFormat<T>, kFormat<From>, second, last);
  }

  static constexpr int64_t kSweepCases = kSweepChunks;
  static void drawSweep(Case &drawn) {
    static_assert(second == Second::None);
    drawSweepChunk(drawn, kFormat<T>, kFormat<From>);
  }

  static void issue(const Call &call, uint8_t *) {
    const auto dst = local<T>(call.dst);
    const auto src = local<From>(call.src0);
    const auto builtin = [&](const auto &...tail) {
      if constexpr (second == Second::None)
        Function::call(dst, src, tail...);
      else if constexpr (second == Second::Scalar)
        Function::call(dst, src, fromBits<From>(call.scalar), tail...);
      else
        Function::call(dst, src, local<From>(call.src1), tail...);
    };
    if constexpr (last == Form::CountAsIs)
      if (call.form == Form::CountAsIs)
        return builtin(call.count, false);
    if constexpr (second != Second::Tensor)
      inForm(call, builtin, unaryParams(call));
    else if constexpr (last != Form::Bits)
      inForm(call, builtin, binaryParams(call));
    else if (call.form == Form::Count)
      builtin(call.count);
    else if (call.form == Form::Contiguous)
      builtin(call.count, call.repeats, binaryParams(call));
    else
      builtin(call.bits, call.repeats, binaryParams(call));
  }

  static void model(const Call &call, Machine &machine) {
    modelElementwise(call, machine, kFormat<T>, kFormat<From>, second,
                     Function::value, Function::kUlps);
  }
};

template <typename Function, typename T>
using Unary = Elementwise<Second::None, Function, T>;
template <typename Function, typename T>
using WithScalar = Elementwise<Second::Scalar, Function, T>;
template <typename Function, typename T>
using Binary = Elementwise<Second::Tensor, Function, T>;

template <template <typename, typename> class Shape, typename Function,
          typename... Types>
void checkTypes(Suite &suite) {
  suite.check<Shape<Function, Types>...>();
}

} // namespace oracle

#endif // ORACLE_ELEMENTWISE_H
